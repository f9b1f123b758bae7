"""The language server. Nothing outside this package knows of LSP."""

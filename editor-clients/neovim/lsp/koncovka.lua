---@type vim.lsp.Config
return {
  cmd = { 'koncovka', 'serve' },
  filetypes = { 'text', 'markdown', 'tex', 'plaintex', 'html', 'gitcommit' },
  -- No root: one server finds each file's koncovka.toml itself, and loads the model only once.
}

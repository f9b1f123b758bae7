"""An open document: its text, and the findings last stored for it."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from koncovka.checker import Checker
from koncovka.findings import Finding
from koncovka.formats import Format
from koncovka.lines import Lines
from koncovka.lsp.changes import Change


@dataclass
class Document:
    uri: str
    folder: Path | None
    format: Format
    version: int
    lines: Lines
    typed_word_end: int | None = None
    checker: Checker | None = None
    task: asyncio.Task[None] | None = None
    _checked: tuple[Lines | None, list[Finding]] = field(default_factory=lambda: (None, []))

    def edit(self, text: str, version: int) -> None:
        self.typed_word_end = Change.between(self.lines.text, text).typed_word_end(text)
        self.lines, self.version = Lines(text), version

    def store(self, findings: list[Finding]) -> None:
        self._checked = self.lines, findings

    @property
    def is_checked(self) -> bool:
        return self._checked[0] is not None

    @property
    def findings(self) -> list[Finding]:
        """Right for the current text, even while its check is still running."""
        lines, findings = self._checked
        if lines is None or lines.text == self.lines.text:
            return findings
        return list(Change.between(lines.text, self.lines.text).carried_over(findings))

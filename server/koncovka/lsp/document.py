"""An open document: its text, and the findings last stored for it."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from koncovka.changes import Change
from koncovka.checker import Checker
from koncovka.draft import Draft
from koncovka.findings import Finding


@dataclass
class Document:
    uri: str
    folder: Path | None
    version: int
    draft: Draft
    typed_word_end: int | None = None
    checker: Checker | None = None
    task: asyncio.Task[None] | None = None
    _checked: tuple[Draft | None, list[Finding]] = field(default_factory=lambda: (None, []))

    def edit(self, text: str, version: int) -> None:
        self.typed_word_end = Change.between(self.draft.text, text).typed_word_end(text)
        self.draft, self.version = self.draft.edited(text), version

    def store(self, findings: list[Finding]) -> None:
        self._checked = self.draft, findings

    @property
    def is_checked(self) -> bool:
        return self._checked[0] is not None

    @property
    def findings(self) -> list[Finding]:
        """Right for the current text, even while its check is still running."""
        draft, findings = self._checked
        if draft is None or draft.text == self.draft.text:
            return findings
        return list(Change.between(draft.text, self.draft.text).carried_over(findings))

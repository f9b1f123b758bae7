"""Findings as diagnostics and code actions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lsprotocol import types

from koncovka.checker import ignored_by
from koncovka.findings import Edit, Finding, applied
from koncovka.ignores import ANYWHERE, Ignore
from koncovka.lsp.document import Document
from koncovka.lsp.positions import Positions
from koncovka.messages import Catalogue

IGNORE, UNIGNORE = "koncovka.ignore", "koncovka.unignore"
FIX_ALL = "source.fixAll.koncovka"
QUICK_FIX = "quickfix"
Json = dict[str, Any]
_MOST_FINDINGS = 10  # of a selection; more would only bury the menu


def diagnostic(finding: Finding, positions: Positions) -> Json:
    return {
        "range": positions.range(finding.start, finding.end),
        "severity": types.DiagnosticSeverity.Warning.value,
        "code": finding.code,
        "source": "koncovka",
        "message": finding.message,
    }


class Actions:
    def __init__(
        self, document: Document, positions: Positions, ignored: frozenset[Ignore], names: Catalogue
    ) -> None:
        self._document = document
        self._findings = document.findings
        self._positions = positions
        self._ignored = ignored
        self._names = names

    def within(self, start: int, end: int, only: Sequence[str] | None) -> Iterator[Json]:
        def wanted(kind: str) -> bool:
            return not only or any(f"{kind}.".startswith(f"{prefix}.") for prefix in only)

        touched = [f for f in self._findings if f.start <= end and start <= f.end]
        for finding in touched[:_MOST_FINDINGS] if wanted(QUICK_FIX) else ():
            yield from self._for_finding(finding)
        if wanted(FIX_ALL) and (only or touched):
            fixes = [
                f.fix for f in self._findings if f.certain and not ignored_by(f, self._ignored)
            ]
            if fixes:
                yield self._edit(self._names.text("action", "fix_all"), fixes) | {"kind": FIX_ALL}

    def _for_finding(self, finding: Finding) -> Iterator[Json]:
        word = finding.plain_word
        if entries := ignored_by(finding, self._ignored):
            yield from (self._command("unignore", UNIGNORE, word, e.neighbour) for e in entries)
            return
        about = {"diagnostics": [diagnostic(finding, self._positions)]}
        for rank, (text, label) in enumerate(zip(finding.suggestions, finding.labels, strict=True)):
            edit = Edit(finding.start, finding.end, text)
            title = f"{text} ({label})" if label else text
            yield self._edit(title, [edit]) | about | {"isPreferred": rank == 0}
            if rank == 0 and finding.phrase and not self._touches_ignored(finding.phrase):
                yield self._edit(self._phrase_title(finding.phrase), finding.phrase) | about
        yield self._command("ignore_finding", IGNORE, word, finding.neighbour) | about
        yield self._command("ignore_word", IGNORE, word, ANYWHERE) | about

    def _touches_ignored(self, edits: list[Edit]) -> bool:
        starts = {edit.start for edit in edits}
        return any(f.start in starts and ignored_by(f, self._ignored) for f in self._findings)

    def _phrase_title(self, edits: list[Edit]) -> str:
        text = self._document.draft.text
        start, end = edits[0].start, edits[-1].end
        fixed = applied(text[start:end], (Edit(a - start, b - start, new) for a, b, new in edits))
        return self._names.text("action", "phrase", fix=" ".join(fixed.split()))

    def _edit(self, title: str, edits: Iterable[Edit]) -> Json:
        changes = [{"range": self._positions.range(a, b), "newText": text} for a, b, text in edits]
        return {
            "title": title,
            "kind": QUICK_FIX,
            "edit": {"changes": {self._document.uri: changes}},
        }

    def _command(self, key: str, command: str, word: str, neighbour: str) -> Json:
        title = self._names.text("action", key, word=word)
        call = {"title": title, "command": command, "arguments": [word, neighbour]}
        return {"title": title, "kind": QUICK_FIX, "command": call}

"""Findings and tables as the terminal, other programs and GitHub want them."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from koncovka.findings import Finding
from koncovka.lines import Lines
from koncovka.tables import Grid

_REACH = 60  # characters of the line on either side of the word
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_BOLD, _DIM, _RED, _GREEN = "1", "2", "1;31", "32"


def printable(text: str) -> str:
    """A file's text or name must not steer the terminal."""
    return _CONTROL.sub(" ", text)


def for_people(path: str, lines: Lines, findings: Sequence[Finding], hints: bool) -> Iterator[str]:
    colour = _shows_colour()

    def styled(text: str, style: str) -> str:
        return f"\x1b[{style}m{printable(text)}\x1b[0m" if colour else printable(text)

    for finding in findings:
        start, end = lines.span(finding.line - 1)
        left, right = max(start, finding.start - _REACH), min(end, finding.end + _REACH)
        before = "…" * (left > start) + lines.text[left : finding.start]
        after = lines.text[finding.end : right] + "…" * (right < end)
        place = styled(f"{path}:{finding.line}:{finding.column}:", _BOLD)
        yield f"{place} {printable(finding.message)} {styled(f'[{finding.code}]', _DIM)}"
        yield f"  {printable(before)}{styled(finding.word, _RED)}{printable(after)}"
        pairs = zip(finding.suggestions, finding.labels, strict=True)
        forms = [styled(text, _GREEN) + f" ({label})" * bool(label) for text, label in pairs]
        underline = " " * _width(before) + styled("^" * _width(finding.word), _RED)
        yield f"  {underline} {'' if hints else ', '.join(forms)}".rstrip()


def for_programs(path: str, finding: Finding) -> dict[str, Any]:
    fields = msgspec.structs.asdict(finding)
    return {"path": path, **fields, "phrase": [edit._asdict() for edit in finding.phrase]}


def for_github(path: str, finding: Finding) -> str:
    def escaped(text: str, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in text)

    file, last_column = escaped(path, "%\r\n:,"), finding.column + len(finding.word) - 1
    place = f"file={file},line={finding.line},col={finding.column},endColumn={last_column}"
    return f"::warning {place},title=koncovka {finding.code}::" + escaped(finding.message, "%\r\n")


def table(title: str, grid: Grid) -> Iterator[str]:
    rows = [["", *grid.columns], *([name, *cells] for name, cells in grid.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield printable(title)
    for row in filter(any, rows):
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _shows_colour() -> bool:
    # The old console of Windows would print the codes themselves.
    able = sys.platform != "win32" or bool({"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys())
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return able and wanted and sys.stdout.isatty()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)

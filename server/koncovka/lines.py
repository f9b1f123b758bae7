"""Offsets to lines and back. Lines end at LF, CRLF or CR, as in LSP, and at nothing else."""

import re
from bisect import bisect_right
from functools import cached_property

LINE_BREAK = re.compile(r"\r\n?|\n")


class Lines:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _starts(self) -> list[int]:
        breaks = (
            LINE_BREAK.finditer(self.text) if "\r" in self.text else re.finditer("\n", self.text)
        )
        return [0, *(match.end() for match in breaks)]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line, from 0, and the offset at which it starts."""
        line = bisect_right(self._starts, offset) - 1
        return line, self._starts[line]

    def span(self, line: int) -> tuple[int, int]:
        """A line without its break. Lines past the last are empty, at the end of the text."""
        starts = self._starts
        if line + 1 >= len(starts):
            return starts[line] if line < len(starts) else len(self.text), len(self.text)
        end = starts[line + 1]
        return starts[line], end - 1 - self.text.endswith("\r\n", 0, end)

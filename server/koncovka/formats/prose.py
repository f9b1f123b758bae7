"""Collects what a parser finds into passages."""

import re

from koncovka.formats.limits import MAX_PASSAGES, past
from koncovka.formats.passage import OPAQUE, Passage, Piece
from koncovka.formats.source import Source

_SWITCH = re.compile(r"\s*koncovka:\s*(on|off)\b.*", re.IGNORECASE | re.DOTALL)
_CONTENT = re.compile(rf"[^\s{OPAQUE}]")


class Prose:
    def __init__(self, source: Source) -> None:
        self.pieces: list[Piece] = []
        """The unfinished passage."""
        self.hidden = False
        """Whether the parser is inside code or another language."""
        self._switched_off = False
        self._source = source
        self._passages: list[Passage] = []

    def add(self, text: str, start: int, end: int) -> None:
        if text and not (self.hidden or self._switched_off):
            self.pieces.append((text, start, end))

    def comment(self, body: str, start: int, end: int) -> None:
        """Obeys `koncovka: off` and `koncovka: on`."""
        if switch := _SWITCH.fullmatch(body):
            if self.pieces:
                self.add(OPAQUE, start, end)
            self._switched_off = switch[1].lower() == "off"

    def end_passage(self) -> None:
        if not (pieces := self.pieces):
            return
        self.pieces = []
        joined = "".join([piece[0] for piece in pieces]).replace("\n", " ")
        if _CONTENT.search(joined):
            if len(self._passages) == MAX_PASSAGES:
                raise past(MAX_PASSAGES, "paragraphs")
            text = joined.lstrip(" \t")
            indent = len(joined) - len(text)
            self._passages.append(Passage(text.rstrip(" \t"), self._source, pieces, indent))

    def suspend(self) -> list[Piece]:
        """Sets the unfinished passage aside, so that its sentence can go on after a note."""
        pieces, self.pieces = self.pieces, []
        return pieces

    def resume(self, pieces: list[Piece]) -> None:
        self.end_passage()
        self.pieces = pieces

    def discard(self) -> None:
        self.pieces = []
        self._passages = []

    def finish(self) -> list[Passage]:
        self.end_passage()
        return self._passages

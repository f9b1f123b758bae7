"""Offsets to editor positions and back, in the negotiated units."""

from koncovka.lines import Lines

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
# Plain dictionaries: a long document has hundreds, and lsprotocol is slow to serialise its types.
Position = dict[str, int]
Range = dict[str, Position]


class Positions:
    def __init__(self, lines: Lines, encoding: str) -> None:
        self._lines = lines
        self._codec, self._unit = _CODECS[encoding]
        self._last = (0, 0, 0)  # line start, offset, units: a long line is not measured again

    def at(self, offset: int) -> Position:
        line, line_start = self._lines.locate(offset)
        known_line, start, units = self._last
        if known_line != line_start or start > offset:
            start, units = line_start, 0
        units += len(self._encoded(start, offset)) // self._unit
        self._last = line_start, offset, units
        return {"line": line, "character": units}

    def range(self, start: int, end: int) -> Range:
        return {"start": self.at(start), "end": self.at(end)}

    def offset(self, line: int, character: int) -> int:
        """A position past the line's end stops before the line break."""
        start, end = self._lines.span(line)
        head = self._encoded(start, min(end, start + character))[: character * self._unit]
        return start + len(head.decode(self._codec, "ignore"))

    def _encoded(self, start: int, end: int) -> bytes:
        return self._lines.text[start:end].encode(self._codec, "replace")

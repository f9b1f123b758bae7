"""A stretch of prose that knows where each of its characters came from."""

from bisect import bisect_right
from itertools import accumulate

from koncovka.formats.rewrite import rewrite
from koncovka.formats.source import Source

OPAQUE = "\ufffc"
"""Stands in the prose for code, math, a citation or anything else that is not checked."""

Piece = tuple[str, int, int]
"""Prose and its range in the parser's offsets. Markup lies in the gaps between pieces."""


class Passage:
    """A paragraph, heading, list item or the like. No sentence crosses passages."""

    __slots__ = ("_indent", "_piece_starts", "_pieces", "_shift", "_source", "text")

    def __init__(
        self, text: str, source: Source, pieces: list[Piece], indent: int, shift: int = 0
    ) -> None:
        """`text` is the pieces joined, less the first `indent` characters."""
        self.text = text
        self._source = source
        self._pieces = pieces
        self._indent = indent
        self._shift = shift
        self._piece_starts: list[int] = []

    def __repr__(self) -> str:
        return f"Passage({self.text!r})"

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The code-point offsets in the source of a non-empty range of `text`."""
        if not 0 <= start < end <= len(self.text):
            raise ValueError(f"{start}:{end} is not a range in {len(self.text)} characters")
        return self._origin(start)[0] + self._shift, self._origin(end - 1)[1] + self._shift

    @property
    def extent(self) -> tuple[int, int]:
        return self.span(0, len(self.text))

    def index_at(self, offset: int) -> int:
        """The last character of `text` that begins at or before an offset in the source, or -1."""
        return bisect_right(range(len(self.text)), offset, key=lambda i: self.span(i, i + 1)[0]) - 1

    def copies(self, offset: int) -> bool:
        """Whether the source's character stands in `text` by itself."""
        index = self.index_at(offset)
        return index >= 0 and self.span(index, index + 1) == (offset, offset + 1)

    def shifted(self, by: int) -> "Passage":
        """The same passage, further along in a source that has changed before it."""
        return Passage(self.text, self._source, self._pieces, self._indent, self._shift + by)

    def rewrite(self, start: int, end: int, replacement: str) -> str:
        """What to put in place of `span(start, end)` so that the prose reads `replacement`."""
        source_start, source_end = (at - self._shift for at in self.span(start, end))
        prose = self.text[start:end]
        if replacement.isalpha() and self._source.original[source_start:source_end] == prose:
            return replacement
        origins = [self._origin(index) for index in range(start, end)]
        return rewrite(self._source, prose, origins, replacement)

    def _origin(self, index: int) -> tuple[int, int]:
        if not self._piece_starts:
            lengths = (len(text) for text, _, _ in self._pieces)
            self._piece_starts = list(accumulate(lengths, initial=-self._indent))
        piece = bisect_right(self._piece_starts, index) - 1
        text, start, end = self._pieces[piece]
        start, end = self._source.text_offset(start), self._source.text_offset(end)
        # Copied text maps letter by letter; an entity or a macro only as a whole.
        if end - start == len(text):
            start += index - self._piece_starts[piece]
            end = start + 1
        return self._source.original_offset(start), self._source.original_offset(end)

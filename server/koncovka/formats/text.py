"""Plain text: blank lines and list markers divide it."""

import re

from koncovka.formats.passage import Passage
from koncovka.formats.prose import Prose
from koncovka.formats.source import Source

# A wrapped line may begin with a date, which only looks like a numbered item.
_REST_OF_DATE = (
    r"[^\S\n]+(?:\d+\.|(?:ledna|února|března|dubna|května|června|července|srpna|září|října"
    r"|listopadu|prosince)\b)"
)
LIST_MARKER = re.compile(
    rf"[^\S\n]*+(?:[-*+•◦‣▪●–—]|(?:\d{{1,3}}\.){{1,6}}+(?!{_REST_OF_DATE})|\(?(?:\d{{1,3}}|[a-z])\))"
    r"[^\S\n]++"
)
_DIVIDER = re.compile(rf"\n(?:[^\S\n]*+(?=\n)|{LIST_MARKER.pattern})")


def read(original: str) -> list[Passage]:
    source = Source(original)
    text, prose = source.text, Prose(source)
    start = marker.end() if (marker := LIST_MARKER.match(text)) else 0
    for divider in _DIVIDER.finditer(text):
        prose.add(text[start : divider.start()], start, divider.start())
        prose.end_passage()
        start = divider.end()
    prose.add(text[start:], start, len(text))
    return prose.finish()

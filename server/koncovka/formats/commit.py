"""Git commit messages: a subject line, then plain text among Git's comments."""

import re

from koncovka.formats.passage import OPAQUE, Passage
from koncovka.formats.prose import Prose
from koncovka.formats.source import Source
from koncovka.formats.text import LIST_MARKER

_LINE = re.compile(r".+\n?|\n")
_SCISSORS = re.compile(r"\S -{8,} >8 -{8,}")
_TRAILER = re.compile(r"(?:[A-Za-z]++(?:-[A-Za-z]++)++|Fixes|Closes|Refs|Link|Cc): ")
_CODE_OR_TEXT = re.compile(r"(`++[^`\n]++`++)|`++|[^`]++")


def read(original: str) -> list[Passage]:
    source = Source(original)
    text, prose = source.text, Prose(source)
    in_body = False
    for line in _LINE.finditer(text):
        if _SCISSORS.match(line[0]):
            break
        if line[0].startswith("#"):
            continue
        if line[0].isspace() or (in_body and _TRAILER.match(line[0])):
            prose.end_passage()
            continue
        start = line.start()
        if marker := LIST_MARKER.match(text, start):
            prose.end_passage()
            start = marker.end()
        for part in _CODE_OR_TEXT.finditer(text, start, line.end()):
            prose.add(OPAQUE if part[1] else part[0], *part.span())
        if not in_body:
            prose.end_passage()
            in_body = True
    return prose.finish()

"""What the checker reports: plain data, with offsets into the text that it was given."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from koncovka.calibration import Code


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Finding(msgspec.Struct, frozen=True):
    start: int
    end: int
    line: int
    column: int
    word: str
    code: Code
    message: str
    suggestions: list[str]  # best first; each replaces exactly start:end
    labels: list[str]  # what sets each suggestion apart from the others
    confidence: float
    certain: bool
    phrase: list[Edit]  # all that the word's phrase needs, where that is more than this word
    plain_word: str  # without markup
    neighbour: str

    @property
    def fix(self) -> Edit:
        return Edit(self.start, self.end, self.suggestions[0])


def applied(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])

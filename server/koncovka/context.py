"""What one sentence leaves open and its paragraph settles: tense and the writer's gender."""

from collections.abc import Sequence
from typing import NamedTuple

from koncovka.cells import where
from koncovka.features import Word

GENDERS = ("", "masculine", "feminine")
TENSES = ("", "past", "present")
_FIRST_PERSON = {"jsem", "nejsem", "bych", "abych", "kdybych", "budu"}
_PAST = where(group="past")
_NOT_PAST = where(group=("present", "future"))
_CONDITIONAL = where(group="conditional")
_PARTICIPLE = where(group=("past", "short"))
_PREDICATE = where(group="agreeing", case="1")
_MASCULINE = where(gender="M", number="S")
_FEMININE = where(gender="F", number="S")
REACH = 3  # how many sentences ahead a context may come from
_NEIGHBOURS = (-1, -2, 1, -3, 2, -4, -5, REACH, -6)


class Context(NamedTuple):
    gender: str = ""
    tense: str = ""

    @property
    def factor(self) -> str:
        return f"{self.gender}/{self.tense}"


CONTEXTS = tuple(Context(gender, tense) for gender in GENDERS for tense in TENSES)


def shown_by(words: Sequence[Word]) -> Context:
    """What a sentence shows of itself, going by each word's likeliest reading."""
    cells = [w.likeliest_cells for w in words]
    every = 0
    for word_cells in cells:
        every |= word_cells
    past = every & _PAST and not every & _CONDITIONAL
    tense = "past" if past else "present" if every & _NOT_PAST else ""
    for index, word in enumerate(words):
        if word.text.lower() in _FIRST_PERSON:
            near = [index + step for step in (-1, 1, 2, 3, -2, 4)]
            clues = [cells[i] & _PARTICIPLE for i in near if 0 <= i < len(cells)]
            clues += [c & _PREDICATE for c in cells[index + 1 : index + 3]]
            clue = next(filter(None, clues), 0)
            if bool(clue & _MASCULINE) != bool(clue & _FEMININE):
                return Context("masculine" if clue & _MASCULINE else "feminine", tense)
    return Context("", tense)


def surrounding(shown: Sequence[Context], index: int, gender: str = "") -> Context:
    """A sentence's context, from the nearest other sentences of its paragraph."""
    tense = ""
    for step in _NEIGHBOURS:
        if 0 <= index + step < len(shown):
            near = shown[index + step]
            gender, tense = gender or near.gender, tense or near.tense
    return Context(gender, tense)

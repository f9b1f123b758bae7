"""Each word's lemma and tag in its sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from koncovka.cells import CELLS, Cell, members
from koncovka.features import Word
from koncovka.morphology import Lexeme, Morphology, Reading
from koncovka.network import Chances
from koncovka.patterns import Slot
from koncovka.tagsets import prague_tag, resolved

_ANY_CELL_ODDS = 0.02  # that a word is in a cell which none of its readings has


class Parse(NamedTuple):
    """A word in its likeliest cell. A word outside the vocabulary has no lexeme."""

    text: str
    cell: Cell
    lexeme: Lexeme | None
    slot: Slot | None


def parse(words: Sequence[Word], chances: Chances) -> list[Parse]:
    by_cell = chances.sum(axis=1)
    parses = []
    for word, row, free in zip(words, by_cell, by_cell.argmax(axis=1).tolist(), strict=True):
        reading = _reading_in(word, free)
        if not reading:
            cells = [cell for r in word.readings if r.form for cell in members(r.cells)]
            own = max(cells, key=row.__getitem__, default=free)
            if row[own] >= _ANY_CELL_ODDS * row[free]:
                free, reading = own, _reading_in(word, own)
        lexeme = reading.lexeme if reading else None
        parses.append(Parse(word.text, CELLS[free], lexeme, reading and _slot(reading, free)))
    return parses


def tagged(word: Word, parsed: Parse, morphology: Morphology) -> tuple[str, str]:
    """The lemma and the Prague tag."""
    lexeme, slot = parsed.lexeme, parsed.slot
    if lexeme and slot and lexeme.kind.part_of_speech not in "BF":
        return lexeme.plain_lemma, resolved(lexeme.tag(slot), parsed.cell)
    lemma = word.text
    if word.readings and not word.readings[0].form:
        lemma = word.readings[0].lexeme.plain_lemma
    elif not lexeme and lemma.isalpha() and not lemma.isupper():
        lemma = morphology.guessed_lemma(lemma, CELLS.index(parsed.cell))
    return lemma, prague_tag(parsed.cell)


def _reading_in(word: Word, cell: int) -> Reading | None:
    return next(
        (reading for reading in word.readings if reading.form and reading.cells >> cell & 1), None
    )


def _slot(reading: Reading, cell: int) -> Slot:
    forms = (
        f for f in reading.lexeme.forms() if f.text == reading.form and f.slot.cells >> cell & 1
    )
    return max(forms, key=lambda form: form.frequency).slot

"""Each word's lemma and tag in its sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from koncovka.accents import skeleton
from koncovka.cells import CELLS, Cell, members
from koncovka.features import Word
from koncovka.model_folder import Model
from koncovka.morphology import Lexeme, Reading
from koncovka.network import Chances
from koncovka.patterns import Slot
from koncovka.tagsets import prague_tag, refiled, resolved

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
        parses.append(Parse(word.text, CELLS[free], lexeme, reading and slot_of(reading, free)))
    return parses


def tagged(word: Word, parsed: Parse, model: Model) -> tuple[str, str]:
    """The lemma and the Prague tag."""
    lexeme, slot, cell = parsed.lexeme, parsed.slot, parsed.cell
    lemma, tag = word.text, prague_tag(cell)
    if lexeme and slot and lexeme.kind.part_of_speech not in "BF":
        lemma, tag = lexeme.plain_lemma, resolved(lexeme.tag(slot), cell)
    elif word.readings and not word.readings[0].form:
        lemma = word.readings[0].lexeme.plain_lemma
    elif not lexeme and lemma.isalpha() and not lemma.isupper():
        lemma = model.morphology.guessed_lemma(lemma, cell)
    if cell.group == "other" and word.text.isalnum():
        tag = prague_tag(Cell("noun"))  # as PDT files foreign words
    key = filing_key(lexeme, slot) if lexeme and slot else ""
    tag = refiled(tag, model.usage.filing[key]) if key in model.usage.filing else tag
    return "být" if tag[:2] == "Vc" else lemma, tag


def filing_key(lexeme: Lexeme, slot: Slot) -> str:
    return f"{lexeme.lemma} {slot.tag[:2]}"


def _reading_in(word: Word, cell: int) -> Reading | None:
    return next(
        (reading for reading in word.readings if reading.form and reading.cells >> cell & 1), None
    )


def slot_of(reading: Reading, cell: int) -> Slot:
    lexeme = reading.lexeme
    ending, slots = reading.form[len(lexeme.stem) :], lexeme.pattern.slots
    spellings = lexeme.pattern.spellings[skeleton(ending)]
    fitting = [
        i for s in spellings if s.ending == ending for i in s.slots if slots[i].cells >> cell & 1
    ]
    return slots[max(fitting, key=lexeme.count_levels.__getitem__)]

"""From the network's cells to the forms that fill them."""

import os
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from koncovka.accents import skeleton
from koncovka.cells import CELLS, Action, Cell, members
from koncovka.features import Word
from koncovka.morphology import COUNT_SCALE, Form, Lexeme, Reading
from koncovka.patterns import Pattern

_NEGLIGIBLE_LEXEME = 0.002
_BARE_ODDS = 3.0  # writers leave a word in its dictionary form sooner than in any other
_NEGLIGIBLE_TRACE = 0.1  # an invented word resembles many
_VARIANT_SHARPNESS = 2.5
_SHORTEST_LOAN = 6
_LEAST_CHANCE = 0.003
_COUNTS = np.array(COUNT_SCALE)


class Choice(NamedTuple):
    text: str  # lower case
    chance: float
    cell: Cell
    lexeme: Lexeme
    form: Form

    def in_place_of(self, word: Word) -> str:
        """With the written word's capitals; a name gets its own if no common word is like it."""
        only_names = word.text.islower() and all(r.lexeme.lemma.istitle() for r in word.readings)
        return self.text.capitalize() if only_names else cased_like(word.text, self.text)


def cased_like(model: str, lowercase: str) -> str:
    if len(model) > 1 and model.isupper():
        return lowercase.upper()
    if model.islower():
        return lowercase
    # Letter by letter, for "McDonald" and "iPhone".
    capitals = {index for index, letter in enumerate(model) if letter.isupper()}
    shared = len(os.path.commonprefix([skeleton(model.lower()), skeleton(lowercase)])) or 1
    head = (c.upper() if i in capitals else c for i, c in enumerate(lowercase[:shared]))
    return "".join(head) + lowercase[shared:]


class _Rows(NamedTuple):
    """A pattern's standard slots, with a row for each of their cells."""

    endings: list[str]
    ending: NDArray[np.intp]
    slot: NDArray[np.intp]
    cell: NDArray[np.intp]
    cells_in_slot: NDArray[np.intp]


@lru_cache(maxsize=1000)
def _rows_of(pattern: Pattern) -> _Rows:
    endings: dict[str, int] = {}
    rows = [
        (endings.setdefault(slot.ending, len(endings)), number, cell, slot.cells.bit_count())
        for number, slot in enumerate(pattern.slots)
        if slot.standard
        for cell in members(slot.cells)
    ]
    return _Rows(list(endings), *np.array(rows, dtype=np.intp).reshape(-1, 4).T)


class Speller:
    """The standard forms that one written word may be changed to, each with its answers."""

    def __init__(self, written: str, readings: list[Reading], marked: bool) -> None:
        lower = written.lower()
        self._marked = marked
        lexeme_odds = _lexeme_odds(readings, lower)
        self._lexemes = list(lexeme_odds)
        texts: dict[str, int] = {}
        parts = []
        for owner, (lexeme, odds) in enumerate(lexeme_odds.items()):
            rows = _rows_of(lexeme.pattern)
            forms = [lexeme.stem + ending for ending in rows.endings]
            # The forms that differ in accents at most are the word's readings.
            near = {r.form: r.odds for r in readings if r.lexeme is lexeme and r.form}
            near = {} if marked else near | {lower: 0}
            actions = [Action.RESPELL if form in near else Action.INFLECT for form in forms]
            numbers = [texts.setdefault(form, len(texts)) for form in forms]
            frequencies = _COUNTS[list(lexeme.count_levels)][rows.slot] / rows.cells_in_slot
            parts.append(
                (
                    np.full_like(rows.slot, owner),
                    rows.slot,
                    np.array(numbers, np.intp)[rows.ending],
                    np.array(actions, np.intp)[rows.ending] * len(CELLS) * (not marked) + rows.cell,
                    np.array([near.get(form, odds) for form in forms])[rows.ending] * frequencies,
                )
            )
        self._owners, self._slots, self._texts, self._answers, weights = map(
            np.concatenate, zip(*parts, strict=True)
        )
        # Variants of one cell would split its chance, and so lose to a less likely cell.
        sharpened = weights ** (1 if marked else _VARIANT_SHARPNESS)
        self._shares = sharpened / (np.bincount(self._answers, sharpened)[self._answers] + 1e-300)

    def choices(self, chances: NDArray[np.float32]) -> list[Choice]:
        """Best first. With the chance that an unmarked word is right as it is, they sum to 1."""
        by_answer = chances.sum(axis=0) if self._marked else chances.ravel()
        by_row = by_answer[self._answers] * self._shares
        by_text = np.bincount(self._texts, by_row)
        total = by_text.sum() + (0 if self._marked else chances[Action.KEEP].sum()) + 1e-30
        choices = []
        for text in np.argsort(-by_text, kind="stable").tolist():
            if (chance := float(by_text[text] / total)) < _LEAST_CHANCE:
                break
            row = np.where(self._texts == text, by_row, -1).argmax()
            lexeme, cell = self._lexemes[self._owners[row]], CELLS[self._answers[row] % len(CELLS)]
            form = lexeme.form(self._slots[row])
            choices.append(Choice(form.text, chance, cell, lexeme, form))
        return choices


def _are_variants(one: Lexeme, other: Lexeme) -> bool:
    """Loans such as "axiom" and "axióm". Short words that differ so are two: "pas", "pás"."""
    lemmas = one.lemma.lower(), other.lemma.lower()
    long_loan = one.pattern is other.pattern and len(one.stem) >= _SHORTEST_LOAN
    alike = one.kind == other.kind and skeleton(lemmas[0]) == skeleton(lemmas[1])
    return alike and (long_loan or "ó" in "".join(lemmas))


def _lexeme_odds(readings: list[Reading], lower: str) -> dict[Lexeme, float]:
    """The odds of writing the word so, for each lexeme that may be behind it."""
    odds: defaultdict[Lexeme, float] = defaultdict(float)
    best = 0.0
    for reading in readings:
        best = max(best, reading.weight)
        if reading.weight >= best * (_NEGLIGIBLE_LEXEME if reading.form else _NEGLIGIBLE_TRACE):
            own = reading.odds * (_BARE_ODDS if reading.is_lemma else 1)
            odds[reading.lexeme] = max(odds[reading.lexeme], own)
    # A very rare spelling is a variant ("axióm"), unless it only lacks accents ("system").
    as_written = [r.lexeme for r in readings if r.form == lower]
    as_written = [lexeme for lexeme in as_written if lexeme in odds or not lower.isascii()]
    return dict.fromkeys(as_written, 0.0) | {
        lexeme: own
        for lexeme, own in odds.items()
        if lexeme in as_written or not any(_are_variants(lexeme, w) for w in as_written)
    }

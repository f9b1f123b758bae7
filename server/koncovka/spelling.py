"""From the network's cells to the forms that fill them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from koncovka.accents import skeleton
from koncovka.cells import CELLS, Action, Cell, members
from koncovka.features import Word
from koncovka.morphology import Form, Lexeme, Reading

_NEGLIGIBLE_LEXEME = 0.002
_BARE_ODDS = 3.0  # writers leave a word in its dictionary form sooner than in any other
_NEGLIGIBLE_TRACE = 0.1  # an invented word resembles many
_VARIANT_SHARPNESS = 2.5
_SHORTEST_LOAN = 6
_LEAST_CHANCE = 0.003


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
    return lowercase.capitalize() if model[:1].isupper() else lowercase


class Speller:
    """The standard forms that one written word may be changed to, each with its answers."""

    def __init__(self, written: str, readings: list[Reading], marked: bool) -> None:
        lower = written.lower()
        blind = skeleton(lower)
        self._marked = marked
        self._rows: list[tuple[Lexeme, Form, int]] = []
        texts: dict[str, int] = {}
        answers, weights, text_numbers = [], [], []
        as_written = [reading.lexeme for reading in readings if reading.form == lower]
        for lexeme, odds in _lexeme_odds(readings).items():
            if lexeme not in as_written and any(_are_variants(lexeme, w) for w in as_written):
                continue
            for form in lexeme.forms():
                if not form.slot.standard or (form.text == lower and not marked):
                    continue
                action = Action.RESPELL if skeleton(form.text) == blind else Action.INFLECT
                own = [r.odds for r in readings if r.lexeme is lexeme and r.form == form.text]
                cells = members(form.slot.cells)
                weight = form.frequency * (own[0] if own and not marked else odds) / len(cells)
                for cell in cells:
                    self._rows.append((lexeme, form, cell))
                    answers.append(cell if marked else action * len(CELLS) + cell)
                    weights.append(weight)
                    text_numbers.append(texts.setdefault(form.text, len(texts)))
        self._answers = np.array(answers, dtype=np.intp)
        self._texts = np.array(text_numbers, dtype=np.intp)
        # Variants of one cell would split its chance, and so lose to a less likely cell.
        sharpened = np.array(weights) ** (1 if marked else _VARIANT_SHARPNESS)
        self._shares = sharpened / np.bincount(self._answers, sharpened)[self._answers]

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
            lexeme, form, cell = self._rows[np.where(self._texts == text, by_row, -1).argmax()]
            choices.append(Choice(form.text, chance, CELLS[cell], lexeme, form))
        return choices


def _are_variants(one: Lexeme, other: Lexeme) -> bool:
    """Loans such as "axiom" and "axióm". Short words that differ so are two: "pas", "pás"."""
    lemmas = one.lemma.lower(), other.lemma.lower()
    long_loan = one.pattern is other.pattern and len(one.stem) >= _SHORTEST_LOAN
    alike = one.kind == other.kind and skeleton(lemmas[0]) == skeleton(lemmas[1])
    return alike and (long_loan or "ó" in "".join(lemmas))


def _lexeme_odds(readings: Iterable[Reading]) -> dict[Lexeme, float]:
    """The odds of writing the word so, for each lexeme that may be behind it."""
    odds: defaultdict[Lexeme, float] = defaultdict(float)
    best = 0.0
    for reading in readings:
        best = max(best, reading.weight)
        if reading.weight >= best * (_NEGLIGIBLE_LEXEME if reading.form else _NEGLIGIBLE_TRACE):
            own = reading.odds * (_BARE_ODDS if reading.is_lemma else 1)
            odds[reading.lexeme] = max(odds[reading.lexeme], own)
    return odds

"""Every way in which training may write one correct word, with the features of each."""

import random
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import isqrt
from typing import NamedTuple

from koncovka.accents import skeleton
from koncovka.cells import EVERY_CELL, CellSet, cells_of, where
from koncovka.features import MARK, Word, analyse
from koncovka.morphology import Morphology, Reading
from koncovka.spelling import cased_like
from model_build import mistakes
from model_build.mistakes import Habits, Inventions, Rates

UNLABELLED: CellSet = 0  # as a target: no answer counts as wrong
_DOMINANT_SHARE = 0.85
_NEGLIGIBLE_SHARE = 0.005
_INFLECTING = "NAPCV"


class Source(NamedTuple):
    """A token of the corpus. Where a treebank settles an ambiguous one, `reading` is its rank."""

    form: str
    reading: int
    written: str = ""  # what a learner wrote instead


UNSETTLED = -1


class Variants(NamedTuple):
    marked: str
    unaccented: str
    traceable: bool  # whether the checker can get from the learner's word to the true one
    rates: tuple[Rates, Rates, Rates, Rates]  # in the order of `noise.KINDS`
    factors: dict[str, str]


class Labeller:
    """Turns the annotation that a token has, if any, into its source and its target."""

    def __init__(self, morphology: Morphology) -> None:
        self.analyse: Callable[[str], Word] = lru_cache(maxsize=20_000)(
            lambda token: analyse(token, morphology)
        )

    def exact(self, form: str) -> list[Reading]:
        return [reading for reading in self.analyse(form).readings if reading.form == form.lower()]

    def tagged(self, form: str, lemma: str, tag: str) -> tuple[Source, CellSet]:
        gold, readings = cells_of(tag, form.lower()), self.exact(form)
        # Tag sets differ in how they file pronouns and numerals, but agree on the case.
        for wanted in (gold, where(case=tag[4]) if tag[0] in "PC" else 0):
            fitting = [rank for rank, reading in enumerate(readings) if reading.cells & wanted]
            if fitting:
                rank = max(fitting, key=lambda rank: readings[rank].lexeme.plain_lemma == lemma)
                return Source(form, rank), readings[rank].cells & wanted
        return Source(form, UNSETTLED), gold

    def untagged(self, form: str) -> tuple[Source, CellSet]:
        readings = self.exact(form)
        total = sum(reading.weight for reading in readings)
        cells = 0
        for reading in readings:
            cells |= reading.cells * (reading.weight >= _NEGLIGIBLE_SHARE * total)
        same_word = sum(r.weight for r in readings if r.lexeme.lemma == readings[0].lexeme.lemma)
        settled = readings and same_word >= _DOMINANT_SHARE * total
        return Source(form, 0 if settled else UNSETTLED), cells or EVERY_CELL

    def corrected(self, form: str, written: str, wrong: bool) -> tuple[Source, CellSet]:
        """A word of an essay. One that is wrong and has no correction needs another word."""
        source, cells = self.untagged(form)
        if form.lower() != written.lower():
            if (pair := self.traced(form, written)) and _are_equally_right(*pair, written):
                return self.untagged(written)
            return source._replace(written=written), cells
        if not wrong:
            return source, cells
        readings = self.analyse(form).readings
        misspelt = bool(readings) and readings[0].form != form.lower()
        return Source(form, UNSETTLED), UNLABELLED if misspelt else cells

    def traced(self, form: str, written: str) -> tuple[Reading, Reading] | None:
        """The readings of a true form and of a written one in the same lexeme."""
        pairs = product(self.exact(form), self.analyse(written).readings)
        return next(((a, b) for a, b in pairs if a.lexeme.lemma == b.lexeme.lemma), None)


def _are_equally_right(true: Reading, other: Reading, written: str) -> bool:
    """Teachers also correct "roku" to "roce", which we must not learn."""
    return other.form == written.lower() and not other.colloquial and not true.cells & ~other.cells


def variants_of(
    source: Source, count: int, labeller: Labeller, inventions: Inventions, habits: Habits
) -> Variants:
    form, lower = source.form, source.form.lower()
    factors = {token: labeller.analyse(token).factors for token in (form, source.written or form)}
    if not (readings := labeller.exact(form)):
        return Variants(form, form, False, ({}, {}, {}, {}), factors)
    true = readings[max(0, source.reading)]
    chance = random.Random(form)

    def usable(text: str, mark: str = "") -> str:
        """The token, if the checker could find its way back from it to the true form."""
        token = mark + cased_like(form, text)
        word = labeller.analyse(token)
        if token == form or all(r.lexeme.lemma != true.lexeme.lemma for r in word.readings):
            return form
        factors[token] = word.factors
        return token

    def written(rates: Rates, most: int) -> Rates:
        tokens = {usable(text): r for text, r in mistakes.sampled(rates, most, chance).items()}
        return {token: rate for token, rate in tokens.items() if token != form}

    few = max(1, isqrt(count))
    variants = {
        f.text for f in true.lexeme.forms() if f.slot.standard and f.slot.cells & true.cells
    }
    slips = mistakes.accent_slips(lower, chance)
    slips = written({text: rate for text, rate in slips.items() if text not in variants}, few)
    bare, endings, marked = {}, {}, form
    if source.reading != UNSETTLED and not true.colloquial:
        bare = written(mistakes.with_slips(mistakes.bare_form(true), chance), few)
        wrong = mistakes.wrong_endings(true) | inventions.of(true, chance)
        for text, rate in habits.of(true).items():
            wrong[text] = wrong.get(text, 0) + rate
        endings = written(
            mistakes.with_slips(mistakes.sampled(wrong, few, chance), chance), 2 * few - 1
        )
        if true.lexeme.kind.part_of_speech in _INFLECTING or count > 100:
            marked = usable(true.lexeme.lemma.lower(), MARK)
    typos = {}
    for text, rate in mistakes.typos(lower, isqrt(few) * (count > 1), chance).items():
        word = labeller.analyse(cased_like(form, text))
        if all(r.form != text and not (r.form and r.lexeme is true.lexeme) for r in word.readings):
            typos[word.token], factors[word.token] = rate, word.factors
    traceable = bool(source.written and labeller.traced(form, source.written))
    rates = typos, slips, bare, endings
    return Variants(marked, usable(skeleton(lower)), traceable, rates, factors)

"""Every way in which training may write one correct word, with the features of each."""

import random
from collections.abc import Callable
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from koncovka.accents import skeleton
from koncovka.cells import EVERY_CELL, CellSet, cells_of, where
from koncovka.features import MARK, Word, analyse
from koncovka.morphology import Morphology, Reading
from koncovka.spelling import cased_like
from model_build import mistakes
from model_build.mistakes import Inventions, Rates

Target = tuple[CellSet, CellSet, CellSet]  # the right cells for each action
_DOMINANT_SHARE = 0.85
_NEGLIGIBLE_SHARE = 0.005
_INFLECTING = "NAPCV"


class Source(NamedTuple):
    """A token of the corpus. Where a treebank settles an ambiguous one, `reading` is its rank."""

    form: str
    reading: int


UNSETTLED, WRONG = -1, -2


class Variants(NamedTuple):
    marked: str
    unaccented: str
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

    def tagged(self, form: str, lemma: str, tag: str) -> tuple[Source, Target]:
        gold, readings = cells_of(tag, form.lower()), self.exact(form)
        # Tag sets differ in how they file pronouns and numerals, but agree on the case.
        for wanted in (gold, where(case=tag[4]) if tag[0] in "PC" else 0):
            fitting = [rank for rank, reading in enumerate(readings) if reading.cells & wanted]
            if fitting:
                rank = max(fitting, key=lambda rank: readings[rank].lexeme.plain_lemma == lemma)
                return Source(form, rank), (readings[rank].cells & wanted, 0, 0)
        return Source(form, UNSETTLED), (gold, 0, 0)

    def untagged(self, form: str) -> tuple[Source, Target]:
        readings = self.exact(form)
        total = sum(reading.weight for reading in readings)
        cells = 0
        for reading in readings:
            cells |= reading.cells * (reading.weight >= _NEGLIGIBLE_SHARE * total)
        same_word = sum(r.weight for r in readings if r.lexeme.lemma == readings[0].lexeme.lemma)
        settled = readings and same_word >= _DOMINANT_SHARE * total
        return Source(form, 0 if settled else UNSETTLED), (cells or EVERY_CELL, 0, 0)

    def wrong(self, form: str) -> tuple[Source, Target]:
        """A word that an annotator changed, to what we do not know."""
        lower, respelled, inflected = form.lower(), 0, 0
        readings = self.analyse(form).readings
        for reading in readings:
            if reading.weight >= _NEGLIGIBLE_SHARE * readings[0].weight:
                respelled |= reading.cells * (reading.form != lower)
                for other in reading.lexeme.forms():
                    differs = other.slot.standard and skeleton(other.text) != skeleton(lower)
                    inflected |= other.slot.cells * differs
        as_written = self.untagged(form)[1][0]
        return Source(form, WRONG), (as_written, respelled, inflected)


def variants_of(source: Source, count: int, labeller: Labeller, inventions: Inventions) -> Variants:
    form, lower = source.form, source.form.lower()
    factors = {form: labeller.analyse(form).factors}
    readings = labeller.exact(form) if source.reading != WRONG else []
    if not readings:
        return Variants(form, form, ({}, {}, {}, {}), factors)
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
    return Variants(marked, usable(skeleton(lower)), (typos, slips, bare, endings), factors)

"""How often each form of each lexeme occurs, estimated from tagged and untagged text."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from koncovka.cells import CellSet, cells_of
from koncovka.morphology import Lexeme, capital_odds
from model_build.corpus import Sentence

Floats = NDArray[np.float64]
_ROUNDS = 10
_TAGGED_ROUNDS = 3  # untagged text would only slowly give up a wrong first guess
_PATTERN_PRIOR = 8.0  # a lexeme's own counts outweigh its pattern's once it has this many
_OTHER_LEMMA = 0.01


def observations(sentences: Iterable[Sentence]) -> Counter[tuple[str, str, str]]:
    """Counts of form, lemma and tag; the last two are empty in untagged text."""
    counts: Counter[tuple[str, str, str]] = Counter()
    plain: Counter[str] = Counter()
    for sentence in sentences:
        if sentence.tags:
            counts.update(zip(sentence.forms, sentence.lemmas, sentence.tags, strict=True))
        elif sentence.wrong:
            rows = zip(sentence.forms, sentence.written, sentence.wrong, strict=True)
            plain.update(form for form, written, wrong in rows if not wrong or form != written)
        else:
            plain.update(sentence.forms)
    counts.update({(form, "", ""): count for form, count in plain.items()})
    return Counter({key: count for key, count in counts.items() if key[0].isalpha()})


class FormCounts:
    """Shares each observation among the slots that could be behind it, by EM."""

    def __init__(self, lexemes: list[Lexeme], seen: Counter[tuple[str, str, str]]) -> None:
        sizes = [len(lexeme.pattern.slots) for lexeme in lexemes]
        self.starts = np.cumsum([0, *sizes])
        self._owner = np.repeat(np.arange(len(lexemes)), sizes)
        shared: dict[tuple[str, str, str], int] = {}
        self._pattern_slot = np.array(
            [
                shared.setdefault((lexeme.kind.gender, slot.ending[-2:], slot.tag), len(shared))
                for lexeme in lexemes
                for slot in lexeme.pattern.slots
            ]
        )
        observation, slot, fit = self._candidates(lexemes, seen)
        times = np.array(list(seen.values()))[observation]
        tagged = np.array([bool(tag) for _, _, tag in seen])[observation]
        belief = np.ones(len(self._owner))
        for round_number in range(_ROUNDS):
            share = fit * belief[slot]
            share *= times / np.bincount(observation, share)[observation]
            if round_number < _TAGGED_ROUNDS:
                share *= np.where(tagged, 1, 0.01)
            self.slots = np.bincount(slot, share, minlength=len(belief)).astype(np.float64)
            self.totals = np.bincount(self._owner, self.slots).astype(np.float64)
            belief = self.smoothed(self.totals + 0.001)

    def smoothed(self, totals: Floats) -> Floats:
        """Counts by slot. A form seen once counts as unseen, as it would be in new text."""
        damped = self.slots / np.sqrt(self.totals[self._owner] + 1)
        exposure = self.totals[self._owner] / np.sqrt(self.totals[self._owner] + 1)
        prior = (np.bincount(self._pattern_slot, damped) + 0.01) / (
            np.bincount(self._pattern_slot, exposure) + 1
        )
        counts = np.maximum(self.slots - 1, 0) + _PATTERN_PRIOR * prior[self._pattern_slot]
        smoothed: Floats = counts * (totals / np.bincount(self._owner, counts))[self._owner]
        return smoothed

    def _candidates(
        self, lexemes: list[Lexeme], seen: Counter[tuple[str, str, str]]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], Floats]:
        wanted = {form.lower() for form, _, _ in seen}
        by_form: defaultdict[str, list[tuple[int, Lexeme, CellSet, float]]] = defaultdict(list)
        for lexeme, start in zip(lexemes, self.starts.tolist(), strict=False):
            for index, slot in enumerate(lexeme.pattern.slots, start):
                if (form := lexeme.stem + slot.ending) in wanted:
                    by_form[form].append(
                        (index, lexeme, slot.cells, 0.02 if slot.colloquial else 1)
                    )
        observations, slots, fits = [], [], []
        for number, (form, lemma, tag) in enumerate(seen):
            options = by_form.get(form.lower(), [])
            if tag:
                gold = cells_of(tag, form.lower())
                options = [option for option in options if option[2] & gold] or options
            for index, lexeme, _, fit in options:
                other_lemma = lemma and lemma != lexeme.plain_lemma
                observations.append(number)
                slots.append(index)
                fits.append(
                    fit * capital_odds(lexeme.lemma, form) * (_OTHER_LEMMA if other_lemma else 1)
                )
        return np.array(observations), np.array(slots), np.array(fits)

"""Trigrams with Chen and Goodman's interpolated, modified Kneser-Ney smoothing."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Chances = NDArray[np.float64]
_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def discounts(counts: Integers) -> Chances:
    """What is taken from an event seen once, twice, and three times or more."""
    seen = np.bincount(counts.clip(max=5), minlength=5)[1:5]
    if seen.all():
        ratio = seen[0] / (seen[0] + 2 * seen[1])
        times = np.arange(1, 4)
        estimates: Chances = times - (times + 1) * ratio * seen[1:] / seen[:-1]
        if (estimates > 0).all():
            return estimates
    return np.array(_FALLBACK_DISCOUNTS)  # the corpus is too small for the estimate


class Table:
    """Discounted chances of a symbol in a context; the rest is left to a simpler distribution."""

    def __init__(self, contexts: Integers, symbols: Integers, size: int) -> None:
        self._size = size
        self.events, counts = np.unique(contexts * size + symbols, return_counts=True)
        self._contexts, owners = np.unique(self.events // size, return_inverse=True)
        taken = discounts(counts)[counts.clip(max=3) - 1]
        totals = np.bincount(owners, counts)
        self._own = ((counts - taken) / totals[owners]).astype(np.float32)
        self._left_over = (np.bincount(owners, taken) / totals).astype(np.float32)

    def chances(self, contexts: Integers, symbols: Integers, simpler: Chances | float) -> Chances:
        own = _look_up(self.events, self._own, contexts * self._size + symbols, missing=0)
        return own + _look_up(self._contexts, self._left_over, contexts, missing=1) * simpler

    @property
    def nbytes(self) -> int:
        return sum(a.nbytes for a in (self.events, self._own, self._contexts, self._left_over))


class Trigrams:
    """Over the symbols below `size`. The arrays of a query are broadcast together."""

    def __init__(self, first: Integers, second: Integers, third: Integers, size: int) -> None:
        self._size = size
        trigrams = Table(first * size + second, third, size)
        # A lower order counts the distinct symbols that an event follows, not its occurrences.
        bigrams = Table(trigrams.events // size % size, trigrams.events % size, size)
        unigrams = Table(np.zeros_like(bigrams.events), bigrams.events % size, size)
        self._unigram_chances = unigrams.chances(np.zeros(1, np.int64), np.arange(size), 1 / size)
        self._bigrams, self._trigrams = bigrams, trigrams

    def chances(self, first: Integers, second: Integers, third: Integers) -> Chances:
        after_one = self._bigrams.chances(second, third, self._unigram_chances[third])
        return self._trigrams.chances(first * self._size + second, third, after_one)

    @property
    def nbytes(self) -> int:
        return self._unigram_chances.nbytes + self._bigrams.nbytes + self._trigrams.nbytes


def _look_up(
    keys: Integers, values: NDArray[np.float32], wanted: Integers, missing: float
) -> Chances:
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], np.float64(missing))

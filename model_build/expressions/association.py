"""Association scores: how much oftener words come together than apart."""

import numpy as np
from numpy.typing import NDArray

from model_build.expressions.phrases import Phrases

Scores = NDArray[np.float64]


def mutual_information(phrases: Phrases) -> Scores:
    total = phrases.text.total
    expected = total * (_word_counts(phrases) / total).prod(axis=0)
    return np.asarray(np.log2(phrases.counts / expected))


def dice(phrases: Phrases) -> Scores:
    return np.asarray(phrases.counts / _word_counts(phrases).mean(axis=0))


def overlap(phrases: Phrases) -> Scores:
    """The share of the rarest word's uses that fall in the phrase, discounted by one."""
    return np.asarray((phrases.counts - 1) / _word_counts(phrases).min(axis=0))


def _word_counts(phrases: Phrases) -> Scores:
    return phrases.text.word_counts[phrases.word_numbers()].astype(np.float64)

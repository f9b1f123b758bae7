"""Linear interpolation, with weights from expectation maximisation."""

import numpy as np

from model_build.ngrams.kneser_ney import Chances

MIXTURES = ("W", "L", "T", "WL", "WT", "WLT")  # of the word, lemma and tag models
_MOST_ROUNDS = 200
_SETTLED = 1e-5


def mixture_weights(held_out: Chances) -> Chances:
    """A row of three weights for each of MIXTURES, given a row of chances for each model."""
    used = np.array([[letter in mixture for letter in "WLT"] for mixture in MIXTURES])
    return np.array([fitted_weights(held_out, row / row.sum()) for row in used])


def fitted_weights(held_out: Chances, weights: Chances) -> Chances:
    """A weight that starts at zero stays there."""
    for _ in range(_MOST_ROUNDS):
        previous, weights = weights, weights * (held_out / (weights @ held_out)).mean(axis=1)
        if np.abs(weights - previous).max() < _SETTLED:
            break
    return weights


def perplexities(weights: Chances, chances: Chances) -> Chances:
    return np.asarray(np.exp(-np.log(weights @ chances).mean(axis=-1)))

"""Turns the network's doubt, learned on planted mistakes, into chances that hold on real text."""

from collections.abc import Sized
from math import exp, log, log1p
from operator import mul
from typing import Literal, NamedTuple, get_args

import msgspec

Code = Literal["base-form", "ending", "diacritics"]
Strictness = Literal["cautious", "normal", "thorough"]
CODES: tuple[Code, ...] = get_args(Code)
_CERTAINTY_LIMIT = 1e-4


class Evidence(NamedTuple):
    """The inputs of a logistic regression."""

    doubt: float  # log-odds that the word is wrong
    lead: float  # log of the first suggestion's share among all
    learner: float  # log-odds that a learner wrote the sentence
    other_mistakes: float
    capitalised: float
    real_word: float
    rarity: float  # of the first suggestion
    after_preposition: float
    explained: float
    length: float  # of the sentence, as a logarithm
    unaccented: float  # the sentence was typed with no accents at all
    constant: float = 1.0

    def with_reason(self, kind: str | None) -> "Evidence":
        return self._replace(after_preposition=kind == "preposition", explained=kind is not None)


class Calibration(msgspec.Struct, frozen=True):
    wrong: dict[Code, Evidence]  # weights for the chance that the word is wrong
    right: dict[Code, Evidence]  # and for the chance that the first suggestion is right
    thresholds: dict[Strictness, dict[Code, float]]  # on `merit`
    certain: dict[Code, float]  # on the second chance

    def __post_init__(self) -> None:
        tables: list[Sized] = [self.wrong, self.right, self.certain]
        tables += [self.thresholds.get(level, {}) for level in get_args(Strictness)]
        if min(map(len, tables)) < len(CODES):
            raise ValueError("the calibration is incomplete")

    def confidence(self, code: Code, seen: Evidence) -> float:
        return _chance(self.right[code], seen)

    def merit(self, code: Code, seen: Evidence) -> float:
        """A right fix against a false alarm; a true finding with a poor suggestion is neither."""
        right = self.confidence(code, seen)
        return right / (right + 1 - _chance(self.wrong[code], seen))

    @classmethod
    def untuned(cls) -> "Calibration":
        """Takes the network at its word, and is certain of nothing."""
        weights = dict.fromkeys(CODES, Evidence(1, *[0] * (len(Evidence._fields) - 1)))
        levels = zip(get_args(Strictness), (0.98, 0.9, 0.7), strict=True)
        thresholds = {level: dict.fromkeys(CODES, value) for level, value in levels}
        return cls(weights, weights.copy(), thresholds, dict.fromkeys(CODES, 1.1))


def evidence(
    doubt: float,
    best: float,
    learner: float,
    other_mistakes: float,
    capitalised: bool,
    real_word: bool,
    frequency: float,
    length: int,
    unaccented: bool,
) -> Evidence:
    doubt = min(doubt, 1 - _CERTAINTY_LIMIT)
    return Evidence(
        log(doubt / (1 - doubt)),
        log(min(1.0, best / doubt)),
        learner,
        log1p(other_mistakes),
        capitalised,
        real_word,
        -log(min(frequency + 0.01, 10) / 10),
        False,
        False,
        log(length / 10),
        unaccented,
    )


def _chance(weights: Evidence, seen: Evidence) -> float:
    return 1 / (1 + exp(-sum(map(mul, weights, seen))))

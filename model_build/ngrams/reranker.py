"""A trial of the trigram models as a second opinion on the network's suggestions."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from koncovka.reader import Reader
from model_build.evaluation.inflection import choices_for
from model_build.inflection_cases import Case, copy_baseline, inflection_cases
from model_build.ngrams.inflector import TrigramInflector
from model_build.ngrams.kneser_ney import Chances

_WEIGHTS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)


class Opinions(NamedTuple):
    """On each suggestion for one case."""

    right: list[bool]
    network: Chances
    trigrams: Chances


def report(data: Path, cases: Sequence[Case], reader: Reader, inflector: TrigramInflector) -> None:
    reported = set(map(_sentence, cases))
    tuning = [c for c in inflection_cases(data, 2 * len(cases)) if _sentence(c) not in reported]
    weight = best_weight(_opinions(tuning, reader, inflector)[0])
    opinions, (network_time, trigram_time) = _opinions(cases, reader, inflector)
    alone, mixed = answered_rightly(opinions, 0), answered_rightly(opinions, weight)
    print("| System | Accuracy | ms a sentence |\n|---|--:|--:|")
    print(f"| Koncovka | {100 * alone.mean():.2f} | {network_time:.1f} |")
    print(f"| Re-ranked | {100 * mixed.mean():.2f} | {network_time + trigram_time:.1f} |")
    print(
        f"\nThe weight {weight}, chosen on {len(tuning)} other cases, mends "
        f"{(mixed & ~alone).sum()} of {len(cases)} answers and spoils {(alone & ~mixed).sum()}."
    )


def best_weight(opinions: Sequence[Opinions]) -> float:
    return max(_WEIGHTS, key=lambda weight: int(answered_rightly(opinions, weight).sum()))


def answered_rightly(opinions: Sequence[Opinions], weight: float) -> NDArray[np.bool_]:
    return np.array([o.right[np.argmax(o.network * o.trigrams**weight)] for o in opinions])


def _opinions(
    cases: Sequence[Case], reader: Reader, inflector: TrigramInflector
) -> tuple[list[Opinions], Chances]:
    """Also the milliseconds that the network and the trigrams take for a case."""
    started = time.perf_counter()
    suggestions = [choices_for(case, reader) for case in cases]
    suggested = time.perf_counter()
    opinions = []
    for case, choices in zip(cases, suggestions, strict=True):
        texts = [choice.text for choice in choices] or [copy_baseline(case).lower()]
        lexemes = list(dict.fromkeys(choice.lexeme for choice in choices))
        opinions.append(
            Opinions(
                [text == case.answer.lower() for text in texts],
                np.array([choice.chance for choice in choices] or [1.0]),
                inflector.fit(case, texts, lexemes) if len(texts) > 1 else np.ones(1),
            )
        )
    seconds = np.diff([started, suggested, time.perf_counter()])
    return opinions, 1000 * seconds / max(1, len(cases))


def _sentence(case: Case) -> tuple[str, ...]:
    return (*case.forms[: case.position], case.answer, *case.forms[case.position + 1 :])

"""The `calibrate` step: fits a model folder's confidence and thresholds to the dev sets."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from koncovka.calibration import CODES, Calibration, Code, Evidence, Strictness
from koncovka.model_folder import load_model, write_description
from koncovka.reader import Reader
from model_build.dev_texts import Outcome, dev_texts, outcomes, word_count

# False alarms allowed in 1,000 words of the treebanks, headlines and tables included.
_FALSE_ALARMS: dict[Code, float] = {"base-form": 0.52, "ending": 0.33, "diacritics": 0.06}
# For each level, a factor on that allowance, and the least merit that is ever reported.
_LEVELS: dict[Strictness, tuple[float, float]] = {
    "cautious": (0.25, 0.8),
    "normal": (1, 0.5),
    "thorough": (3, 0.3),
}
_CERTAIN_PRECISION = 0.957  # a little above the promised 95%
_LEARNERS_WEIGHT = 3
_RIDGE = 1.0
_NEWTON_STEPS = 25


def calibrate(data: Path, folder: Path) -> None:
    reader = Reader(load_model(folder, threads=2))
    sets = dev_texts(data, reader)
    results = {name: outcomes(texts, reader) for name, texts in sets.items()}
    write_description(folder, fitted(results, word_count(sets["clean"])))


def fitted(results: dict[str, list[Outcome]], clean_words: int) -> Calibration:
    fit = Calibration.untuned()
    emphasised = [*results.values(), *[results.get("learners", [])] * (_LEARNERS_WEIGHT - 1)]
    for code in CODES:
        own = [o for found in emphasised for o in found if o.verdict.code == code]
        seen = [outcome.verdict.evidence for outcome in own]
        fit.wrong[code] = _regression(seen, [outcome.on_error for outcome in own])
        fit.right[code] = _regression(seen, [outcome.right for outcome in own])
        false = (o.verdict.evidence for o in results["clean"] if o.verdict.code == code)
        merits = [fit.merit(code, e) for e in false]
        alarms = sorted(merits, reverse=True)
        for level, (factor, least) in _LEVELS.items():
            allowed = int(factor * _FALSE_ALARMS[code] * clean_words / 1000)
            fit.thresholds[level][code] = round(max([least, *alarms[allowed : allowed + 1]]), 4)
        # Stripped accents are so easy that they would hide the mistakes made elsewhere.
        hard = (o for name, found in results.items() if name != "unaccented" for o in found)
        scored = [
            (fit.confidence(code, o.verdict.evidence), o.right)
            for o in hard
            if o.verdict.code == code
        ]
        fit.certain[code] = _certain_line(scored)
    return fit


def _regression(seen: Sequence[Evidence], truth: Sequence[bool]) -> Evidence:
    inputs = np.array(seen, dtype=float).reshape(-1, len(Evidence._fields))
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (predicted - truth) + _RIDGE * weights
        curvature = (inputs.T * predicted * (1 - predicted)) @ inputs + _RIDGE * np.eye(
            len(weights)
        )
        weights -= np.linalg.solve(curvature, gradient)
    return Evidence(*weights.round(4).tolist())


def _certain_line(scored: list[tuple[float, bool]]) -> float:
    """The lowest confidence above which fixes are right often enough."""
    scored.sort(reverse=True)
    precision = np.cumsum([right for _, right in scored]) / np.arange(1, len(scored) + 1)
    enough = np.flatnonzero(precision >= _CERTAIN_PRECISION)
    return round(scored[enough[-1]][0], 4) if len(enough) else 1.1

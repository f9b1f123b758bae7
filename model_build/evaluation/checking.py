"""False alarms on correct text, and precision against recall on real mistakes."""

from pathlib import Path

import numpy as np

from koncovka.calibration import CODES
from koncovka.reader import Reader
from model_build.dev_texts import Outcome, dev_texts, outcomes, word_count


def report(data: Path, reader: Reader, figures: Path) -> None:
    calibration = reader.model.calibration
    sets = dev_texts(data, reader)
    results = {name: outcomes(texts, reader) for name, texts in sets.items()}

    def shown(found: list[Outcome], level: str) -> list[Outcome]:
        limits = next(table for name, table in calibration.thresholds.items() if name == level)
        return [o for o in found if o.verdict.merit >= limits[o.verdict.code]]

    words = word_count(sets["clean"])
    print(f"| Strictness | False alarms in 1,000 of {words:,} correct words |\n|---|--:|")
    for level in calibration.thresholds:
        print(f"| {level} | {1000 * len(shown(results['clean'], level)) / words:.2f} |")

    print("\n| Set | Findings | Of them certain | Certain and right, % |\n|---|--:|--:|--:|")
    for name, found in (results | {"all": [o for r in results.values() for o in r]}).items():
        normal = shown(found, "normal")
        sure = [
            o.right for o in normal if o.verdict.confidence >= calibration.certain[o.verdict.code]
        ]
        print(
            f"| {name} | {len(normal)} | {len(sure)} | {100 * sum(sure) / max(1, len(sure)):.1f} |"
        )

    if "learners" in results:
        _plot(results["learners"], reader, figures / "precision-recall.png")


def _plot(found: list[Outcome], reader: Reader, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((10, 3.2), layout="constrained")
    for axes, code in zip(figure.subplots(1, len(CODES), sharey=True), CODES, strict=True):
        own = sorted((o for o in found if o.verdict.code == code), key=lambda o: -o.verdict.merit)
        count = np.arange(1, len(own) + 1)
        fixed = np.cumsum([o.right for o in own])
        recall = 100 * fixed / max(1, fixed.max(initial=0))
        axes.plot(recall, 100 * np.cumsum([o.on_error for o in own]) / count, label="on a mistake")
        axes.plot(recall, 100 * fixed / count, label="first suggestion right")
        for level, limits in reader.model.calibration.thresholds.items():
            if reached := sum(o.verdict.merit >= limits[code] for o in own):
                axes.axvline(recall[reached - 1], color="grey", linestyle=":")
                axes.text(recall[reached - 1], 32, level, rotation=90, ha="right", fontsize=8)
        axes.set(title=code, xlabel="recall, % of the fixes within reach", ylim=(30, 101))
    figure.axes[0].set_ylabel("precision, %")
    figure.axes[0].legend(loc="lower left", fontsize=8)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=90)

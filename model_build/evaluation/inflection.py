"""The thesis's metrics for our model, beside the copy baseline."""

from pathlib import Path

from koncovka.context import Context
from koncovka.features import MARK
from koncovka.inflection import ranked_forms
from koncovka.reader import Reader
from koncovka.spelling import Choice
from model_build import inflection_cases as task


def choices_for(case: task.Case, reader: Reader) -> list[Choice]:
    words = [reader.word(MARK * (i == case.position) + form) for i, form in enumerate(case.forms)]
    chances = next(reader.answers([(words, Context())])).chances
    return ranked_forms(words[case.position], chances[case.position], Context(), reader)


def report(data: Path, reader: Reader, figures: Path) -> None:
    def ours(case: task.Case) -> str:
        return next((choice.text for choice in choices_for(case, reader)), task.copy_baseline(case))

    cases = task.inflection_cases(data)
    print(task.HEADER)
    task.report("Copy the lemma", task.copy_baseline, cases)
    task.report("Koncovka", ours, cases, by_class=True)

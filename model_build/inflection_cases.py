"""The thesis's task on the dev treebanks: one word of a sentence is given as its lemma."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from koncovka.spelling import cased_like
from model_build.corpus import Sentence, read_treebank, treebank_paths

_PARTS_OF_SPEECH = {"N": "nouns", "A": "adjectives", "P": "pronouns", "C": "numerals", "V": "verbs"}
_TREEBANKS = ("pdt", "fictree")  # edited news and fiction


class Case(NamedTuple):
    forms: list[str]  # the sentence, with the lemma at `position`
    position: int
    answer: str
    part_of_speech: str


Inflector = Callable[[Case], str]


def dev_sentences(data: Path) -> list[Sentence]:
    paths = [p for p in treebank_paths(data, "dev") if any(name in p.name for name in _TREEBANKS)]
    return [s for path in paths or treebank_paths(data, "dev") for s in read_treebank(path)]


def given_lemma(sentence: Sentence, index: int) -> str:
    """Negation and degree are the writer's choice, not grammar, so the lemma keeps them."""
    form, lemma, tag = sentence.forms[index], sentence.lemmas[index].lower(), sentence.tags[index]
    if tag[9] in "23":
        stem, comparative, _ = form.lower().rpartition("í")
        return cased_like(form, stem + comparative) if tag[0] == "A" and stem else form
    negated = tag[10] == "N" and form.lower()[2:3] != "" and form.lower()[:4] != lemma[:4]
    return cased_like(form, "ne" * negated + lemma)


def inflection_cases(data: Path, count: int = 2000) -> list[Case]:
    chance = random.Random(0)
    sentences = [s for s in dev_sentences(data) if 4 <= len(s.forms) <= 40]
    cases = []
    for sentence in chance.sample(sentences, min(count, len(sentences))):
        whole = zip(sentence.forms, sentence.lemmas, sentence.tags, strict=True)
        words = [
            i for i, (f, lemma, t) in enumerate(whole) if (f + lemma).isalpha() and t[14] != "8"
        ]
        if words:
            index = chance.choice(words)
            forms = [
                *sentence.forms[:index],
                given_lemma(sentence, index),
                *sentence.forms[index + 1 :],
            ]
            cases.append(Case(forms, index, sentence.forms[index], sentence.tags[index][0]))
    return cases


def copy_baseline(case: Case) -> str:
    return case.forms[case.position]


def report(name: str, inflector: Inflector, cases: Sequence[Case], by_class: bool = False) -> None:
    """Print Markdown rows of the thesis's metrics, and the time for one sentence at a time."""
    started = time.perf_counter()
    answers = [inflector(case) for case in cases]
    milliseconds = 1000 * (time.perf_counter() - started) / len(cases)
    print(f"| {name} | {_metrics(list(zip(cases, answers, strict=True)))} | {milliseconds:.1f} |")
    for label, pairs in _by_class(cases, answers) if by_class else ():
        print(f"| {label} ({len(pairs)}) | {_metrics(pairs)} | |")


HEADER = (
    "| System | Precision | Recall | F1 | Accuracy | ms a sentence |\n|---|--:|--:|--:|--:|--:|"
)


def _by_class(
    cases: Sequence[Case], answers: Sequence[str]
) -> Iterator[tuple[str, list[tuple[Case, str]]]]:
    for label in (*_PARTS_OF_SPEECH.values(), "other"):
        pairs = zip(cases, answers, strict=True)
        if chosen := [
            p for p in pairs if _PARTS_OF_SPEECH.get(p[0].part_of_speech, "other") == label
        ]:
            yield label, chosen


def _metrics(pairs: list[tuple[Case, str]]) -> str:
    """A wrong inflection, which the thesis leaves undefined, lowers both precision and recall."""
    counts: Counter[str] = Counter()
    for case, answer in pairs:
        lemma, wanted, got = copy_baseline(case).lower(), case.answer.lower(), answer.lower()
        counts.update(
            right=got == wanted,
            needed=wanted != lemma,
            made=got != lemma,
            hit=lemma != got == wanted,
        )
    precision, recall = (counts["hit"] / max(1, counts[total]) for total in ("made", "needed"))
    f1 = 2 * precision * recall / (precision + recall or 1)
    return " | ".join(
        f"{100 * x:.1f}" for x in (precision, recall, f1, counts["right"] / len(pairs))
    )

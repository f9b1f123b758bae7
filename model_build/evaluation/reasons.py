"""How often a finding's reason is the one that the dev treebanks' trees give."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from koncovka.context import Context
from koncovka.reader import Reader
from koncovka.tokens import token_spans
from koncovka.verdicts import Verdict, judge
from model_build.corpus import Sentence, read_treebank, treebank_paths
from model_build.dev_texts import one_slip
from model_build.variants import Labeller

_LINKS = ("Coord", "Apos")


def report(data: Path, reader: Reader, figures: Path) -> None:
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for sentence, index, verdict in findings_on_planted(data, reader):
        total[verdict.reason or "none given"] += 1
        right[verdict.reason or "none given"] += holds(sentence, index, verdict)
    print("| Reason | Findings | Confirmed by the tree, % |\n|---|--:|--:|")
    for kind, count in total.most_common():
        print(
            f"| {kind} | {count:,} | {f'{100 * right[kind] / count:.1f}' if right[kind] else ''} |"
        )


def findings_on_planted(data: Path, reader: Reader) -> Iterator[tuple[Sentence, int, Verdict]]:
    labeller, chance = Labeller(reader.model.morphology), random.Random(0)
    limits = reader.model.calibration.thresholds["normal"]
    trials = []
    for sentence in (s for path in treebank_paths(data, "dev") for s in read_treebank(path)):
        if max(sentence.heads) >= 0 and (planted := one_slip(sentence, labeller, chance)):
            index, wrong = planted
            text = " ".join([*sentence.forms[:index], wrong, *sentence.forms[index + 1 :]])
            if len(words := reader.words(text)) == len(sentence.forms):
                trials.append((sentence, index, text, words))
    answers = reader.answers([(words, Context()) for *_, words in trials])
    for (sentence, index, text, words), answer in zip(trials, answers, strict=True):
        span = list(token_spans(text))[index]
        for verdict in judge(text, words, answer, reader, limits):
            if verdict.span == span and verdict.code != "diacritics":
                yield sentence, index, verdict


def holds(sentence: Sentence, index: int, verdict: Verdict) -> bool:
    """The cause is the word's neighbour in the tree, and a case that is named is the true one."""
    if verdict.reason in (None, "sound"):
        return verdict.reason == "sound" and verdict.suggestions[0].text == sentence.forms[index]
    named = verdict.reason in ("preposition", "government")
    if named and sentence.tags[index][4] not in (verdict.suggestions[0].cell.case, "X"):
        return False
    near = _neighbours(sentence, index)
    if verdict.reason == "preposition":  # UD hangs it on the noun, Prague style above its numeral
        near |= {
            far
            for other in near
            if sentence.tags[other][0] == "C"
            for far in _neighbours(sentence, other)
        }
    return any(
        verdict.cause.lower() in (sentence.forms[o].lower(), sentence.lemmas[o].lower())
        for o in near
    )


def _neighbours(sentence: Sentence, index: int) -> set[int]:
    """Heads and dependents, also through the nodes that join conjuncts."""

    def linked(node: int) -> set[int]:
        return {
            sentence.heads[node],
            *(i for i, head in enumerate(sentence.heads) if head == node),
        } - {-1}

    near = linked(index)
    for _ in range(2):
        joints = (o for o in near if sentence.relations[o].startswith(_LINKS))
        near |= {far for joint in joints for far in linked(joint)}
    if sentence.relations[index] == "conj":
        near |= linked(sentence.heads[index])
    return near - {index}

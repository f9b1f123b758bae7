"""Held-out sentences with their known mistakes, and the checker's verdicts on them."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from koncovka.accents import skeleton
from koncovka.calibration import CODES
from koncovka.findings import Edit, applied
from koncovka.formats import passages
from koncovka.reader import Reader
from koncovka.review import Review
from koncovka.spelling import cased_like
from koncovka.verdicts import Verdict
from model_build import mistakes
from model_build.corpus import Sentence, read_lines
from model_build.inflection_cases import dev_sentences
from model_build.variants import UNSETTLED, Labeller

_CLEAN_SENTENCES, _PLANTED_SENTENCES = 9000, 4000
_UNACCENTED_SENTENCES = 600
_STEP_TOKENS = 6000


class DevText(NamedTuple):
    text: str
    corrections: list[list[Edit]]  # one list for each annotator


class Outcome(NamedTuple):
    verdict: Verdict
    on_error: bool  # an annotator changed something here
    right: bool  # and the first suggestion stands in what they made of the sentence


def dev_texts(data: Path, reader: Reader) -> dict[str, list[DevText]]:
    sentences = dev_sentences(data)
    random.Random(0).shuffle(sentences)
    sets = {
        "clean": [DevText(" ".join(s.forms), [[]]) for s in sentences[:_CLEAN_SENTENCES]],
        "planted": list(
            _planted(sentences[-_PLANTED_SENTENCES:], Labeller(reader.model.morphology))
        ),
    }
    sets["unaccented"] = list(map(_unaccented, sentences[:_UNACCENTED_SENTENCES]))
    for path in (data / "learner").glob("*-dev.jsonl*"):
        for row in map(json.loads, read_lines(path)):
            edits = [
                [Edit(e["start"], e["end"], e["to"]) for e in own] for own in row["annotators"]
            ]
            name = "learners" if row["domain"] == "Second Learners" else "natives"
            sets.setdefault(name, []).append(DevText(row["source"], edits))
    return sets


def _unaccented(sentence: Sentence) -> DevText:
    text = " ".join(sentence.forms)
    typed = "".join(cased_like(letter, skeleton(letter.lower()))[:1] for letter in text)
    words = re.finditer(r"\w+", text)
    return DevText(
        typed, [[Edit(*w.span(), w[0]) for w in words if w[0] != typed[w.start() : w.end()]]]
    )


def _planted(sentences: Sequence[Sentence], labeller: Labeller) -> Iterator[DevText]:
    """Edited text with one slip, as a proofreader meets it."""
    chance = random.Random(0)
    for sentence in sentences:
        if slip := one_slip(sentence, labeller, chance):
            index, wrong = slip
            before = " ".join([*sentence.forms[:index], ""])
            text = before + " ".join([wrong, *sentence.forms[index + 1 :]])
            edit = Edit(len(before), len(before) + len(wrong), sentence.forms[index])
            yield DevText(text, [[edit]])


def one_slip(
    sentence: Sentence, labeller: Labeller, chance: random.Random
) -> tuple[int, str] | None:
    """A word's index, and its dictionary form or another wrong one."""
    kind = chance.choice((mistakes.bare_form, mistakes.bare_form, mistakes.wrong_endings))
    for index in chance.sample(range(len(sentence.forms)), len(sentence.forms)):
        form = sentence.forms[index]
        source, _ = labeller.tagged(form, sentence.lemmas[index], sentence.tags[index])
        if source.reading != UNSETTLED and (rates := kind(labeller.exact(form)[source.reading])):
            return index, cased_like(form, chance.choices(list(rates), list(rates.values()))[0])
    return None


def outcomes(texts: Sequence[DevText], reader: Reader) -> list[Outcome]:
    owner = {passage: text for text in texts for passage in passages(text.text, "text")}
    found = []
    review = Review(reader, "", _STEP_TOKENS, least_merit=dict.fromkeys(CODES, 0))
    for located, _ in review.steps(list(owner)):
        for passage, offset, verdict in located:
            text, corrections = owner[passage]
            start, end = passage.span(offset + verdict.span.start, offset + verdict.span.end)
            touching = [
                own for own in corrections if any(e.start < end and start < e.end for e in own)
            ]
            best = verdict.suggestions[0].text.lower()
            right = any(_count(best, applied(text, own)) > _count(best, text) for own in touching)
            found.append(Outcome(verdict, bool(touching), right))
    return found


def _count(word: str, text: str) -> int:
    return re.findall(r"\w+", text.lower()).count(word)


def word_count(texts: Sequence[DevText]) -> int:
    return sum(len(re.findall(r"\w+", text.text)) for text in texts)

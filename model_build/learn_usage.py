"""Learns the facts of `koncovka.usage` from the corpora."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise
from pathlib import Path

import msgspec

from koncovka.cells import members
from koncovka.morphology import Morphology
from koncovka.tagging import filing_key, slot_of
from koncovka.usage import ONSET_LENGTHS, PLAIN, SURE_SHARE, VOCALISED, Usage, onset
from model_build.corpus import Sentence
from model_build.expressions.discovery import discover
from model_build.form_counts import observations
from model_build.variants import Labeller

_OBJECT_RELATIONS = ("Obj", "obj", "iobj", "obl:arg")
_LEAST_OBJECTS, _LEAST_SHARE = 3, 0.15
_LEAST_ONSETS = 8
_LEAST_FILED = 5


def learn_usage(corpora: dict[str, list[Sentence]], folder: Path) -> None:
    sentences, morphology = list(chain(*corpora.values())), Morphology(folder)
    expressions: defaultdict[str, list[str]] = defaultdict(list)
    for expression in sorted(discover(corpora, morphology), key=len, reverse=True):
        expressions[expression.split()[0]].append(expression)
    vocalisation = _vocalisation(sentence for sentence in sentences if not sentence.wrong)
    usage = Usage(_government(sentences), vocalisation, _filing(corpora, morphology), expressions)
    (folder / "usage.json").write_bytes(msgspec.json.encode(usage, order="sorted"))


def _government(sentences: Iterable[Sentence]) -> dict[str, str]:
    objects: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        tags, heads = sentence.tags, sentence.heads
        with_preposition = {head for head, tag in zip(heads, tags, strict=True) if tag[0] == "R"}
        for index, (head, relation) in enumerate(zip(heads, sentence.relations, strict=True)):
            if head >= 0 and tags[head][0] == "V" and index not in with_preposition:
                nominal = tags[index][0] in "NP" and sentence.lemmas[index] != "se"
                counted = any(h == index and t[0] == "C" for h, t in zip(heads, tags, strict=True))
                if nominal and not counted and relation.startswith(_OBJECT_RELATIONS):
                    objects[sentence.lemmas[head]][tags[index][4]] += 1
    government = {
        verb: "".join(
            case
            for case in "2347"
            if counts[case] >= max(_LEAST_OBJECTS, _LEAST_SHARE * counts.total())
        )
        for verb, counts in objects.items()
    }
    return {verb: cases for verb, cases in government.items() if cases}


def _filing(corpora: dict[str, list[Sentence]], morphology: Morphology) -> dict[str, str]:
    """The dictionary calls "totiž" a particle and "milion" a numeral; the treebanks do not."""
    manual = (s for name, corpus in corpora.items() if name.startswith("treebank/") for s in corpus)
    labeller = Labeller(morphology)
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (form, lemma, tag), count in sorted(observations(manual).items()):
        if readings := labeller.exact(form):
            source, cells = labeller.tagged(form, lemma, tag)
            reading = readings[max(0, source.reading)]
            slot = slot_of(reading, members(reading.cells & cells or reading.cells)[0])
            votes[filing_key(reading.lexeme, slot)][tag[:2]] += count
    filing = {}
    for key, counts in votes.items():
        filed, count = counts.most_common(1)[0]
        if (
            filed[0] != key[-2]
            and filed[0] in "NADJT"
            and count >= max(_LEAST_FILED, counts.total() / 2)
        ):
            filing[key] = filed
    return filing


def _vocalisation(sentences: Iterable[Sentence]) -> dict[str, float]:
    seen: Counter[str] = Counter()
    vocalised: Counter[str] = Counter()
    for sentence in sentences:
        for index, (form, following) in enumerate(pairwise(sentence.forms)):
            plain = PLAIN.get(lower := form.lower(), lower)
            # Only a tag tells the preposition "se" from the pronoun.
            sure = sentence.tags[index][0] == "R" if sentence.tags else plain != "s"
            if plain in VOCALISED and sure and following.isalpha() and not following.isupper():
                keys = {onset(plain, following, length) for length in ONSET_LENGTHS}
                seen.update(keys)
                vocalised.update(keys if lower != plain else ())
    shares = {key: vocalised[key] / n for key, n in seen.items() if n >= _LEAST_ONSETS}

    def verdict(share: float) -> tuple[bool, bool]:
        return share >= SURE_SHARE, share <= 1 - SURE_SHARE

    return {
        key: round(share, 3)
        for key, share in shares.items()
        if key[:-1] not in shares or verdict(share) != verdict(shares[key[:-1]])
    }

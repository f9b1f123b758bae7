"""Learns which cases each verb takes, and before which sounds a preposition takes an -e."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise
from pathlib import Path

import msgspec

from koncovka.usage import ONSET_LENGTHS, PLAIN, SURE_SHARE, VOCALISED, Usage, onset
from model_build.corpus import Sentence

_OBJECT_RELATIONS = ("Obj", "obj", "iobj", "obl:arg")
_LEAST_OBJECTS, _LEAST_SHARE = 3, 0.15
_LEAST_ONSETS = 8


def learn_usage(corpora: dict[str, list[Sentence]], folder: Path) -> None:
    sentences = list(chain(*corpora.values()))
    usage = Usage(_government(sentences), _vocalisation(s for s in sentences if not s.wrong))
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

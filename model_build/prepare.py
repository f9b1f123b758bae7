"""The `prepare` step: a data folder becomes the morphology and the arrays that training reads."""

import json
import random
from collections.abc import Callable, Hashable, Iterator
from fnmatch import fnmatch
from functools import cache
from itertools import chain, repeat, starmap
from multiprocessing import Pool
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from koncovka.accents import skeleton
from koncovka.cells import CELLS, EVERY_CELL, CellSet, members
from koncovka.context import CONTEXTS, shown_by
from koncovka.features import MARK, MAX_TOKENS, SEPARATOR, Factors, Word, cells_in
from koncovka.formats.passage import OPAQUE
from koncovka.morphology import Morphology, Reading
from model_build.corpus import Sentence, read_treebank, treebank_paths
from model_build.mistakes import Habits, Inventions
from model_build.variants import UNLABELLED, UNSETTLED, Labeller, Source, Variants, variants_of

# How often a sentence is drawn; the first match holds. Everyday text is what users write.
_WEIGHTS = {
    "everyday/*": 6,
    "essays/*": 5,
    "treebank/*fictree*": 5,
    "treebank/*": 2,
    "auto/*pdtsc*": 2.5,
    "auto/*": 0.6,
    "text/everyday-*": 4,
    "text/law-*": 0.08,
    "text/news-*": 0.4,
    "text/speech-*": 0.3,
    "text/docs-*": 0.4,
    "text/fiction-eltec": 0.4,
    "text/fiction-*": 0.9,
    "text/blog-*": 1.8,
    "text/dialogue-*": 1.5,
    "*": 1,
}
_FEMININE_WRITER_WEIGHT = 1.6
_VOCABULARY_SIZES = {"word": 24_000, "lemma": 20_000, "last_three": 5_000}
_OTHER_VOCABULARY_SIZE = 2_000
_OPAQUE_SHARE, _NO_FULL_STOP_SHARE = 0.02, 0.05
UNKNOWN = "<unk>"
Key = TypeVar("Key", bound=Hashable)


class Numbering(dict[Key, int], Generic[Key]):
    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


def prepare_arrays(corpora: dict[str, list[Sentence]], data: Path, folder: Path) -> None:
    labeller = Labeller(Morphology(folder / "morphology", hide_rare=True))
    validation = [s for path in treebank_paths(data, "dev") for s in read_treebank(path)][::4]
    sources, targets = Numbering[Source](), Numbering[CellSet]({UNLABELLED: 0})
    arrays = _sentence_arrays(_weighted(corpora, validation), labeller, sources, targets)
    counts = np.bincount(arrays["token_sources"], minlength=len(sources))

    common = np.argsort(-counts)[:20_000].tolist()
    by_number = list(sources)
    inventions = Inventions(r for n in common for r in labeller.exact(by_number[n].form)[:1])
    essays = (s for sentences in corpora.values() for s in sentences if s.written)
    pairs = (pair for s in essays for pair in zip(s.forms, s.written, strict=True))
    habits = Habits(filter(None, starmap(cache(labeller.traced), pairs)))
    with Pool(initializer=_start_worker, initargs=(folder, inventions, habits)) as pool:
        jobs = zip(sources, counts.tolist(), strict=True)
        variants = pool.starmap(_variants, jobs, chunksize=2000)
    type_arrays, vocabularies = _type_arrays(by_number, counts.tolist(), variants)

    arrays |= type_arrays
    arrays["cell_sets"] = np.zeros((len(targets), len(CELLS)), dtype=bool)
    for cells, number in targets.items():
        arrays["cell_sets"][number, list(members(cells))] = True
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    (folder / "layout.json").write_text(json.dumps(_layout(vocabularies)), encoding="utf-8")
    print(f"{len(arrays['token_sources'])} tokens, {len(arrays['type_factors'])} written forms")


def _weighted(
    corpora: dict[str, list[Sentence]], validation: list[Sentence]
) -> Iterator[tuple[Sentence, float]]:
    """Validation sentences have the weight 0. A corpus of very little weight is thinned out."""
    for name, sentences in corpora.items():
        weight = next(weight for pattern, weight in _WEIGHTS.items() if fnmatch(name, pattern))
        step = max(1, int(0.4 / weight))
        yield from zip(sentences[::step], repeat(weight * step))
    yield from zip(validation, repeat(0))


def _sentence_arrays(
    sentences: Iterator[tuple[Sentence, float]],
    labeller: Labeller,
    sources: Numbering[Source],
    targets: Numbering[CellSet],
) -> dict[str, Any]:
    def numbered(label: Callable[..., tuple[Source, CellSet]]) -> Callable[..., Any]:
        def number(form: str, *annotation: object) -> tuple[int, int, Word]:
            source, target = label(form, *annotation)
            return sources[source], targets[target], labeller.analyse(form)

        return cache(number)

    tagged, untagged = numbered(labeller.tagged), numbered(labeller.untagged)
    corrected = numbered(labeller.corrected)
    opaque = numbered(lambda form: (Source(form, UNSETTLED), EVERY_CELL))(OPAQUE)
    chance = random.Random(0)
    rows = []
    for sentence, weight in sentences:
        if sentence.tags:
            labels = list(map(tagged, sentence.forms, sentence.lemmas, sentence.tags))
        elif sentence.written:
            labels = list(map(corrected, sentence.forms, sentence.written, sentence.wrong))
        else:
            labels = list(map(untagged, sentence.forms))
        if len(labels) > 2 and sentence.forms[-1] == "." and chance.random() < _NO_FULL_STOP_SHARE:
            labels.pop()
        if chance.random() < _OPAQUE_SHARE:  # code and math stand where names and nouns do
            nouns = [i for i, label in enumerate(labels) if _could_be_code(label[2].readings)]
            for index in chance.sample(nouns, min(1, len(nouns))):
                labels[index] = opaque
        if len(labels) <= MAX_TOKENS:
            token_sources, token_targets, words = zip(*labels, strict=True)
            context = shown_by(words)
            weight *= _FEMININE_WRITER_WEIGHT if context.gender == "feminine" else 1
            rows.append(
                (
                    token_sources,
                    token_targets,
                    weight,
                    CONTEXTS.index(context),
                    bool(sentence.wrong),
                )
            )
    rows.sort(key=lambda row: len(row[0]))
    token_sources, token_targets, weights, contexts, essays = zip(*rows, strict=True)
    return {
        "token_sources": np.fromiter(chain.from_iterable(token_sources), np.int32),
        "token_targets": np.fromiter(chain.from_iterable(token_targets), np.int32),
        "sentence_lengths": np.array(list(map(len, token_sources)), np.int8),
        "sentence_weights": np.array(weights, np.float32),
        "sentence_contexts": np.array(contexts, np.int8),
        "sentence_is_essay": np.array(essays),
    }


def _could_be_code(readings: list[Reading]) -> bool:
    return bool(readings) and readings[0].lexeme.kind.part_of_speech in "NBF"


_worker: tuple[Labeller, Inventions, Habits]


def _start_worker(folder: Path, inventions: Inventions, habits: Habits) -> None:
    global _worker
    _worker = Labeller(Morphology(folder / "morphology", hide_rare=True)), inventions, habits


def _variants(source: Source, count: int) -> Variants:
    return variants_of(source, count, *_worker)


def _type_arrays(
    sources: list[Source], counts: list[int], variants: list[Variants]
) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """A type is a distinct written token, right or wrong."""
    factors = {token: text for variant in variants for token, text in variant.factors.items()}
    types = {token: number for number, token in enumerate(factors)}
    plain = np.array([types[source.form] for source in sources], np.int32)
    marked = np.array([types[variant.marked] for variant in variants], np.int32)
    unaccented = np.array([types[variant.unaccented] for variant in variants], np.int32)
    type_unaccented = np.arange(len(types), dtype=np.int32)
    type_unaccented[plain] = unaccented
    kinds = len(variants[0].rates)
    rates = [variant.rates[kind] for kind in range(kinds) for variant in variants]
    mistake_types = np.array([types[token] for row in rates for token in row], np.int32)
    mistake_rates = np.array([rate for row in rates for rate in row.values()], np.float32)
    sizes = list(map(len, rates))

    expected = np.bincount(
        np.concatenate([plain, marked, mistake_types]),
        np.concatenate(
            [counts, np.array(counts) / 50, mistake_rates * np.repeat(counts * kinds, sizes)]
        ),
        len(types),
    )
    values = [Numbering[str]() for _ in Factors._fields]
    table = np.array(
        [
            [v[f] for v, f in zip(values, text.split(SEPARATOR), strict=True)]
            for text in factors.values()
        ],
        np.int32,
    )
    vocabularies = {}
    for column, (name, seen) in enumerate(zip(Factors._fields, values, strict=True)):
        order = np.argsort(-np.bincount(table[:, column], expected), kind="stable")
        kept = order[: _VOCABULARY_SIZES.get(name, _OTHER_VOCABULARY_SIZE)]
        renumbered = np.zeros(len(seen), np.int32)
        renumbered[kept] = np.arange(1, len(kept) + 1)
        table[:, column] = renumbered[table[:, column]]
        vocabularies[name] = [UNKNOWN, *map(list(seen).__getitem__, kept.tolist())]
    spellings = Numbering[str]()
    letters = [token.removeprefix(MARK).lower() for token in types]
    return {
        "type_factors": table.astype(np.int16),
        "type_spellings": np.array(
            [(spellings[t], spellings[skeleton(t)]) for t in letters], np.int32
        ),
        "type_unaccented": type_unaccented,
        "source_plain": plain,
        "source_marked": marked,
        "source_written": np.array([types[s.written or s.form] for s in sources], np.int32),
        "source_traceable": np.array([variant.traceable for variant in variants]),
        "mistake_starts": np.cumsum([0, *sizes], dtype=np.int32),
        "mistake_types": mistake_types,
        "mistake_rates": mistake_rates,
    }, vocabularies


def _layout(vocabularies: dict[str, list[str]]) -> dict[str, Any]:
    """All that training must know of the grammar, so that it needs only torch and NumPy."""
    attributes = Numbering[tuple[str, ...]]()
    cell_attributes = [
        [
            attributes[key]
            for key in (
                cell,
                *zip(cell._fields, cell, strict=True),
                ("agreement", cell.gender, cell.number, cell.case),
                ("gender and number", cell.gender, cell.number),
                ("number and case", cell.number, cell.case, cell.person),
            )
        ]
        for cell in CELLS
    ]
    colloquial = attributes["colloquial",]
    set_attributes = {}
    for name in Factors._fields:
        if name.endswith("_cells"):
            decoded = [(0, False), *map(cells_in, vocabularies[name][1:])]
            set_attributes[name] = [
                sorted(
                    {a for c in members(cells) for a in cell_attributes[c]}
                    | ({colloquial} if loose else set())
                )
                for cells, loose in decoded
            ]
    return {
        "vocabularies": vocabularies
        | {
            "context": [UNKNOWN, *(context.factor for context in CONTEXTS)],
            "position": [UNKNOWN, *map(str, range(MAX_TOKENS))],
        },
        "attribute_count": len(attributes),
        "cell_attributes": cell_attributes,
        "set_attributes": set_attributes,
    }

"""Learns the run-time morphology: patterns, their suffix model, and the corpus vocabulary."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import marisa_trie
import numpy as np

from koncovka.accents import skeleton
from koncovka.common_words import write_common_words
from koncovka.endings import base_length
from koncovka.morphology import COUNT_SCALE, RULE_FORMAT, Lexeme
from koncovka.patterns import GUESS_SUFFIX_LENGTH, Pattern, kind_key, pattern_key
from model_build.corpus import Sentence
from model_build.dictionary import Dictionary, Headword, Table, Tables
from model_build.form_counts import FormCounts, observations

_SEEN, _SEEN_TWICE, _PRODUCTIVE = 0.25, 1.5, 3.0
_COMMON_WORDS = 100_000
_UNSEEN_RELATIVE = 0.01


def learn_morphology(dictionary: Dictionary, sentences: Iterable[Sentence], folder: Path) -> None:
    seen = observations(sentences)
    tables = Tables(dictionary)
    attested = set(chain.from_iterable(map(tables.headwords, sorted({f for f, _, _ in seen}))))
    headwords = sorted(h for h, table in tables.tables.items() if _is_usable(h, table))
    # Headwords that the suffix model cannot tell apart, such as "USA" and "Usa", share a table.
    merged: defaultdict[str, Table] = defaultdict(frozenset)
    for headword in headwords:
        merged[pattern_key(*headword)] |= tables.tables[headword]
    lines = {h: _abstract(h, merged[pattern_key(*h)]) for h in headwords}
    parsed = cache(Pattern)
    lexemes = [Lexeme.of(*headword, parsed(lines[headword]), ()) for headword in headwords]
    counts = FormCounts(lexemes, seen)

    own = dict(zip(headwords, counts.totals.tolist(), strict=True))
    family = {h: sum(own.get(r, 0) for r in tables.relatives.get(h, [h])) for h in headwords}
    kept = [
        number
        for number, h in enumerate(headwords)
        if (h in attested and own[h] >= _SEEN) or family[h] >= _PRODUCTIVE
    ]
    floor = np.minimum(_UNSEEN_RELATIVE * np.array(list(family.values())), 0.5)
    smoothed = counts.smoothed(np.maximum(counts.totals, floor))
    levels = np.searchsorted(COUNT_SCALE[:-1], smoothed).astype(np.uint8)

    lemmas = marisa_trie.Trie([_key(headwords[number]) for number in kept])
    kept.sort(key=lambda number: lemmas[_key(headwords[number])])
    vocabulary = [headwords[number] for number in kept]
    patterns = [line for line, _ in Counter(lines[h] for h in vocabulary).most_common()]
    number_of = {line: number for number, line in enumerate(patterns)}
    kinds = sorted({headword.kind for headword in vocabulary})
    rules = [
        *_pattern_rules({h: (number_of[lines[h]], lines[h].index("\t")) for h in vocabulary}),
        *_kind_counts({h: kinds.index(h.kind) for h in vocabulary if own[h] >= _SEEN}),
    ]
    owners = _owners_by_base([lexemes[number] for number in kept])
    bases = marisa_trie.Trie(owners)
    by_base = [owners[bases.restore_key(number)] for number in range(len(bases))]
    rows = [levels[counts.starts[number] : counts.starts[number + 1]] for number in kept]

    folder.mkdir(parents=True, exist_ok=True)
    lemmas.save(str(folder / "lemmas.marisa"))
    bases.save(str(folder / "bases.marisa"))
    marisa_trie.RecordTrie(RULE_FORMAT, rules).save(str(folder / "suffixes.marisa"))
    np.savez_compressed(
        folder / "vocabulary.npz",
        base_starts=np.cumsum([0, *map(len, by_base)], dtype=np.int32),
        base_lexemes=np.array(list(chain.from_iterable(by_base)), dtype=np.int32),
        level_starts=np.cumsum([0, *map(len, rows)], dtype=np.int32),
        levels=np.concatenate(rows),
        rare=np.array([family[headword] < _SEEN_TWICE for headword in vocabulary]),
        patterns=np.frombuffer("\n".join(patterns).encode(), dtype=np.uint8),
        kinds=np.array(["".join(kind) for kind in kinds]),
    )
    write_common_words(folder, commonest(seen))
    print(f"{len(vocabulary)} lexemes, {len(patterns)} patterns, {len(rules)} suffix rules")


def commonest(seen: Counter[tuple[str, str, str]]) -> list[str]:
    forms: Counter[str] = Counter()
    for (form, _, _), count in seen.items():
        forms[form] += count
    return [form for form, _ in forms.most_common(_COMMON_WORDS)]


def _key(headword: Headword) -> str:
    return f"{headword.lemma}\t{''.join(headword.kind)}"


def _is_usable(headword: Headword, table: Table) -> bool:
    return headword.lemma.isalpha() and any(form == headword.lemma.lower() for form, _ in table)


def _abstract(headword: Headword, table: Table) -> str:
    """The table without its stem, in the notation of `Pattern`."""
    lemma = headword.lemma.lower()
    whole = any(tag[0] == "P" or tag[:2] in ("Vc", "J,") for _, tag in table)
    cut = 0 if whole else len(os.path.commonprefix([form for form, _ in table]))
    rows = sorted(table, key=lambda row: (row[1], row[0]))
    return "\t".join([lemma[cut:], *(f"{form[cut:]}:{tag}" for form, tag in rows)])


def _pattern_rules(
    examples: dict[Headword, tuple[int, int]],
) -> Iterator[tuple[str, tuple[int, int]]]:
    """Given patterns and the lengths they replace: a rule wherever a longer suffix disagrees."""
    votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for (lemma, kind), (pattern, replaced) in examples.items():
        key = pattern_key(lemma, kind)
        for length in range(len(key) - len(lemma) - 1 + replaced, len(key) + 1):
            votes[key[:length]][pattern] += 1
    rules: dict[str, int] = {}
    for suffix in sorted(votes, key=len):
        shorter = (suffix[:length] for length in range(len(suffix) - 1, 0, -1))
        inherited = next((rules[s] for s in shorter if s in rules), -1)
        # Patterns are numbered from the commonest, which therefore wins a tie.
        best = max(votes[suffix], key=lambda p: (votes[suffix][p], p == inherited, -p))
        if best != inherited:
            rules[suffix] = best
            yield suffix, (best, 0)


def _kind_counts(examples: dict[Headword, int]) -> Iterator[tuple[str, tuple[int, int]]]:
    counts: Counter[tuple[str, int]] = Counter()
    for (lemma, kind), number in examples.items():
        if kind.part_of_speech in "NAVD":
            key = kind_key(lemma)[: 2 + min(len(lemma), GUESS_SUFFIX_LENGTH)]
            counts.update((key[:length], number) for length in range(2, len(key) + 1))
    return ((suffix, (number, min(count, 0xFFFF))) for (suffix, number), count in counts.items())


def _owners_by_base(lexemes: list[Lexeme]) -> dict[str, list[int]]:
    owners: defaultdict[str, list[int]] = defaultdict(list)
    for number, lexeme in enumerate(lexemes):
        forms = [lexeme.stem_skeleton + ending for ending in lexeme.pattern.spellings]
        bases = {form[: base_length(form, lexeme.kind.part_of_speech)] for form in forms}
        if lexeme.kind.part_of_speech == "N" and lexeme.lemma[-1] in "ms":
            bases.add(skeleton(lexeme.lemma.lower()))  # learners keep the -um of "muzeum"
        for base in bases:
            owners[base].append(number)
    return dict(sorted(owners.items()))

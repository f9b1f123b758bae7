"""The pairs of words that treebank annotators treated as one expression."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from model_build.corpus import Sentence


def foreign_pairs(sentences: Sequence[Sentence]) -> set[tuple[str, ...]]:
    return _pairs_mostly(_is_foreign, [s for s in sentences if s.tags])


def fixed_pairs(sentences: Sequence[Sentence]) -> set[tuple[str, ...]]:
    return _pairs_mostly(_is_fixed, [s for s in sentences if "_" not in s.relations])


def _is_foreign(sentence: Sentence, first: int) -> bool:
    """Older tag sets have no mark for a foreign word but the lack of a proper case."""
    return all(
        tag.startswith(("F", "XX", "RR--1"))
        or (tag[0] in "NAR" and tag[4] == "X" and tag[14] != "8")
        for tag in sentence.tags[first : first + 2]
    )


def _is_fixed(sentence: Sentence, first: int) -> bool:
    """Joined by `fixed` in Universal Dependencies, or one compound preposition in Prague style."""
    relations, heads = sentence.relations[first : first + 2], sentence.heads[first : first + 2]
    linked = heads[0] in (first + 1, heads[1]) or heads[1] == first
    return linked and (relations[1] == "fixed" or relations == ["AuxP", "AuxP"])


def _pairs_mostly(
    marked: Callable[[Sentence, int], bool], sentences: Sequence[Sentence]
) -> set[tuple[str, ...]]:
    votes: Counter[tuple[str, ...]] = Counter()
    for sentence in sentences:
        for first, pair in enumerate(pairwise(sentence.forms)):
            votes[pair] += 1 if marked(sentence, first) else -1
    return {pair for pair, lead in votes.items() if lead > 0}

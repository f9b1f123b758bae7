"""Inflection patterns, and the suffix model that picks one for a lemma."""

import sys
from collections import Counter
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import marisa_trie

from koncovka.accents import skeleton
from koncovka.cells import CellSet, cells_of

GUESS_SUFFIX_LENGTH = 6
_GUESS_SMOOTHING = 2.0


class Kind(NamedTuple):
    """The letters of the Prague tag that stay the same throughout a word's table."""

    part_of_speech: str
    gender: str
    degree: str
    negation: str
    aspect: str


class Slot(NamedTuple):
    """One line of a pattern. Its tag leaves out degree, negation and aspect."""

    ending: str
    tag: str
    cells: CellSet

    @property
    def standard(self) -> bool:
        return self.tag[14] in "-1"

    @property
    def colloquial(self) -> bool:
        return self.tag[14] in "56789"


@cache  # patterns share most of their slots
def _slot(field: str) -> Slot:
    # Pronouns and conditionals, whose cell depends on the form, keep it whole as their ending.
    ending, tag = field[:-16], field[-15:]
    return Slot(ending, sys.intern(tag), cells_of(tag, ending))


class Spelling(NamedTuple):
    """The slots of a pattern that share one ending."""

    ending: str
    slots: tuple[int, ...]
    cells: CellSet
    colloquial: bool


class Pattern:
    """Parsed from `lemma's ending<TAB>ending:tag<TAB>ending:tag…`."""

    def __init__(self, line: str) -> None:
        self.lemma_ending = line[: line.index("\t")]
        self._line = line

    @cached_property
    def slots(self) -> list[Slot]:
        return list(map(_slot, self._line.split("\t")[1:]))

    @cached_property
    def spellings(self) -> dict[str, list[Spelling]]:
        """By the ending's skeleton. A colloquial use of a standard ending is left out."""
        by_ending: dict[str, list[int]] = {}
        for index, slot in enumerate(self.slots):
            by_ending.setdefault(slot.ending, []).append(index)
        spellings: dict[str, list[Spelling]] = {}
        for ending, indices in by_ending.items():
            written = [index for index in indices if not self.slots[index].colloquial]
            cells = 0
            for index in written or indices:
                cells |= self.slots[index].cells
            spelling = Spelling(ending, tuple(written or indices), cells, colloquial=not written)
            spellings.setdefault(skeleton(ending), []).append(spelling)
        return spellings


def pattern_key(lemma: str, kind: Kind) -> str:
    """The lemma backwards, so that its suffixes are the key's prefixes."""
    return kind.part_of_speech + kind.gender + kind.degree + kind.aspect + kind_key(lemma)[1:]


def kind_key(lemma: str) -> str:
    return f"?{'N' if lemma[:1].isupper() else 'c'}{lemma.lower()[::-1]}^"


class SuffixModel:
    """Rules from suffix to pattern, where the longest wins, and counts of kinds by suffix."""

    def __init__(self, lines: list[str], rules: marisa_trie.RecordTrie, kinds: list[Kind]) -> None:
        self._rules = rules
        self._kinds = kinds
        numbered = cache(lambda number: Pattern(lines[number]))
        self._pattern = lru_cache(maxsize=4000)(lambda suffix: numbered(rules[suffix][0][0]))

    def pattern(self, lemma: str, kind: Kind) -> Pattern | None:
        suffixes = self._rules.prefixes(pattern_key(lemma, kind))
        return self._pattern(suffixes[-1]) if suffixes else None

    def support(self, lemma: str, kind: Kind) -> int:
        """How many known lemmas of the kind end in the same three letters."""
        counts = self._rules.get(kind_key(lemma)[:5], ())
        return 1 + sum(count for number, count in counts if self._kinds[number] == kind)

    def kinds(self, lemma: str) -> list[tuple[Kind, float]]:
        """The likely kinds of a new lemma, best first; longer suffixes refine shorter ones."""
        shares: Counter[int] = Counter()
        for suffix in self._rules.prefixes(kind_key(lemma)):
            counts = Counter(dict(self._rules[suffix]))
            total = counts.total() + _GUESS_SMOOTHING
            shares = Counter(
                {k: (counts[k] + _GUESS_SMOOTHING * shares[k]) / total for k in (*shares, *counts)}
            )
        return [(self._kinds[number], share) for number, share in shares.most_common()]

"""What a written word can be, and the forms that it can take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import numpy as np
from rapidfuzz.distance import OSA

from koncovka.accents import skeleton, slip_odds
from koncovka.cells import CELLS, Cell, CellSet
from koncovka.endings import ANY_ENDING, endings_for
from koncovka.patterns import Kind, Pattern, Slot, SuffixModel

RULE_FORMAT = "<HH"
# A form's smoothed corpus count is stored in one byte, on a logarithmic scale.
COUNT_SCALE = [1e-4 * 1.1**level for level in range(256)]
_NAME_IN_LOWER_CASE = 0.003
_COMMON_WORD_CAPITALISED = 0.1
_SHORTEST_INVENTED = 3
_SHORTEST_WITH_TWO_EDITS = 7
# The kinds and dictionary endings that new words have, by their cell's group.
_NEW_VERBS = (("V--AI", "V--AP"), ("at", "it", "et", "ět", "ovat", "nout"))
_NEW_WORDS = {
    "noun": (("N?-A-",), ("", "a", "e", "o", "í", "á", "ý")),
    "agreeing": (("A-1A-", "A----"), ("ý", "í", "ův", "in")),
    **dict.fromkeys(("past", "present", "imperative", "short"), _NEW_VERBS),
}
_RARE_COUNT = 2
_INVENTED_ODDS = 0.002


class Form(NamedTuple):
    text: str
    slot: Slot
    frequency: float


@dataclass(frozen=True, slots=True, eq=False)
class Lexeme:
    """A word with one table. Negatives and superlatives are lexemes of their own."""

    lemma: str
    kind: Kind
    stem: str
    stem_skeleton: str
    pattern: Pattern
    count_levels: Sequence[int]

    @classmethod
    def of(cls, lemma: str, kind: Kind, pattern: Pattern, levels: Sequence[int]) -> "Lexeme":
        stem = lemma.lower().removesuffix(pattern.lemma_ending)
        return cls(lemma, kind, stem, skeleton(stem), pattern, levels)

    @property
    def guessed(self) -> bool:
        return isinstance(self.count_levels, list)

    @property
    def plain_lemma(self) -> str:
        """Without the prefixes of negation and the superlative."""
        lemma = self.lemma.removeprefix("nej" * (self.kind.degree == "3"))
        return lemma.removeprefix("ne" * (self.kind.negation == "N"))

    def form(self, number: int) -> Form:
        slot = self.pattern.slots[number]
        return Form(self.stem + slot.ending, slot, COUNT_SCALE[self.count_levels[number]])

    def forms(self) -> list[Form]:
        """Every form, in lower case."""
        return list(map(self.form, range(len(self.pattern.slots))))

    def tag(self, slot: Slot) -> str:
        kind, tag = self.kind, slot.tag
        return f"{tag[:9]}{kind.degree}{kind.negation}{tag[11]}{kind.aspect}{tag[13:]}"


class Reading(NamedTuple):
    """A form that a written word may stand for. An invented word has a lexeme but no form."""

    weight: float
    lexeme: Lexeme
    form: str
    cells: CellSet
    colloquial: bool
    odds: float  # of writing the word so, with these accents and capitals

    @property
    def is_lemma(self) -> bool:
        return self.form == self.lexeme.lemma.lower()


class Morphology:
    def __init__(self, folder: Path, hide_rare: bool = False) -> None:
        """Training hides the words seen once, to meet unknown words as often as users will."""
        with np.load(folder / "vocabulary.npz") as arrays:
            self._base_starts = arrays["base_starts"].data
            self._base_lexemes = arrays["base_lexemes"].data
            self._level_starts = arrays["level_starts"].data
            self._levels = arrays["levels"].tobytes()
            self._hidden = (arrays["rare"] & hide_rare).tobytes()
            lines = arrays["patterns"].tobytes().decode().split("\n")
            kinds = [Kind(*letters) for letters in arrays["kinds"].tolist()]
        self._bases = marisa_trie.Trie().frombytes((folder / "bases.marisa").read_bytes())
        self._lemmas = marisa_trie.Trie().frombytes((folder / "lemmas.marisa").read_bytes())
        rules = marisa_trie.RecordTrie(RULE_FORMAT)
        rules.frombytes((folder / "suffixes.marisa").read_bytes())
        self._suffixes = SuffixModel(lines, rules, kinds)
        self._lexeme = lru_cache(maxsize=8000)(self._load_lexeme)

    def readings(self, word: str) -> list[Reading]:
        """The forms that differ from the word in accents at most, likeliest first.

        Where these are rare, also the lexemes whose base it has under some other ending.
        """
        lower = word.lower()
        blind = skeleton(lower)
        related = dict(self._related(blind))
        found = [
            reading
            for lexeme in related
            if blind.startswith(lexeme.stem_skeleton)
            for reading in _readings_in(lexeme, word, lower, blind)
        ]
        best = max([reading.weight / capital_odds("", word) for reading in found], default=0)
        if best < _RARE_COUNT and len(word) >= _SHORTEST_INVENTED + bool(found):
            real = {reading.lexeme for reading in found}
            # Verbs have so many endings that nearly any real word would pass for one.
            traceable = "NAPC" if any(reading.form == lower for reading in found) else "NAPCV"
            found += [
                reading
                for lexeme, ending in related.items()
                if lexeme not in real
                and lexeme.kind.part_of_speech in traceable
                and ending in endings_for(lexeme.kind.part_of_speech)
                for reading in _invented(lexeme, word, blind, least_weight=best)
            ]
        return sorted(found, key=_weight, reverse=True) if len(found) > 1 else found

    def lemma_readings(self, word: str) -> list[Reading]:
        """The readings of a word that is given as a lemma; a new one gets a guessed table."""
        lower = word.lower()
        known = [reading for reading in self.readings(word) if reading.form]
        exact = [reading for reading in known if reading.form == lower]
        # A missing accent is a slip, but an accent too many makes a new word.
        known = [reading for reading in known if lower.isascii()]
        return [r for r in exact if r.is_lemma] or exact or known or self.guessed_readings(word)

    def guessed_readings(self, lemma: str) -> list[Reading]:
        lower = lemma.lower()
        found = []
        for kind, share in self._suffixes.kinds(lemma):
            if pattern := self._suffixes.pattern(lemma, kind):
                # With no counts to go by, the main variant of each form comes first.
                levels = [int(slot.tag[14] == "-") for slot in pattern.slots]
                lexeme = Lexeme.of(lemma, kind, pattern, levels)
                found += [
                    reading._replace(weight=share * COUNT_SCALE[0], odds=share)
                    for reading in _readings_in(lexeme, lemma, lower, skeleton(lower))
                    if reading.form == lower
                ]
            if len(found) >= 3:
                break
        return found

    def guessed_lemma(self, form: str, cell: Cell) -> str:
        """The lemma whose guessed table has an unknown form in the cell, or else the form."""
        kinds, endings = _NEW_WORDS.get(cell.group, ((), ()))
        lower, wanted, options = form.lower(), 1 << CELLS.index(cell), [(0, form)]
        cuts = [n for n in range(2, len(lower) + 1) if skeleton(lower[n:]) in ANY_ENDING]
        for letters, cut, ending in product(kinds, cuts, endings):
            lemma, kind = form[:cut] + ending, Kind(*letters.replace("?", cell.gender))
            if pattern := self._suffixes.pattern(lemma, kind):
                stem = lemma.lower().removesuffix(pattern.lemma_ending)
                spellings = pattern.spellings.get(skeleton(lower[len(stem) :]), ())
                if any(stem + s.ending == lower and s.cells & wanted for s in spellings):
                    options.append((self._suffixes.support(lemma, kind), lemma))
        return max(options)[1]

    def _related(self, blind: str) -> Iterator[tuple[Lexeme, str]]:
        starts = self._base_starts
        for base, number in self._bases.iter_prefixes_with_ids(blind):
            if (ending := blind[len(base) :]) in ANY_ENDING:
                for lexeme in self._base_lexemes[starts[number] : starts[number + 1]]:
                    if not self._hidden[lexeme]:
                        yield self._lexeme(lexeme), ending

    def _load_lexeme(self, number: int) -> Lexeme:
        lemma, letters = self._lemmas.restore_key(number).split("\t")
        kind = Kind(*letters)
        pattern = self._suffixes.pattern(lemma, kind)
        assert pattern, "the suffix model is fitted to cover the vocabulary"
        levels = self._levels[self._level_starts[number] : self._level_starts[number + 1]]
        return Lexeme.of(lemma, kind, pattern, levels)


def _weight(reading: Reading) -> float:
    return reading.weight


def capital_odds(lemma: str, word: str) -> float:
    if lemma[:1].isupper():
        return 1.0 if word[:1].isupper() else _NAME_IN_LOWER_CASE
    return _COMMON_WORD_CAPITALISED if word[:1].isupper() else 1.0


def _readings_in(lexeme: Lexeme, word: str, lower: str, blind: str) -> Iterator[Reading]:
    for ending, slots, cells, colloquial in lexeme.pattern.spellings.get(
        blind[len(lexeme.stem) :], ()
    ):
        form = lexeme.stem + ending
        odds = capital_odds(lexeme.lemma, word) * (1.0 if form == lower else slip_odds(form, lower))
        count = sum([COUNT_SCALE[lexeme.count_levels[slot]] for slot in slots])
        yield Reading(count * odds, lexeme, form, cells, colloquial, odds)


def _invented(lexeme: Lexeme, word: str, blind: str, least_weight: float) -> Iterator[Reading]:
    """A reading whose cells are those of the real forms that look most like the word."""
    odds = _INVENTED_ODDS * capital_odds(lexeme.lemma, word)
    weight = COUNT_SCALE[max(lexeme.count_levels)] * odds
    if weight <= least_weight:
        return
    most_edits = 1 if len(word) < _SHORTEST_WITH_TWO_EDITS else 2
    cells = [0] * (most_edits + 2)
    for ending, spellings in lexeme.pattern.spellings.items():
        edits = OSA.distance(lexeme.stem_skeleton + ending, blind, score_cutoff=most_edits)
        for spelling in spellings:
            cells[edits] |= 0 if spelling.colloquial else spelling.cells
    for edits, nearest in enumerate(cells[:-1]):
        if nearest:
            yield Reading(weight / max(1, edits) ** 2, lexeme, "", nearest, False, odds)
            return

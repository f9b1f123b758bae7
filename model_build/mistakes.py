"""The mistakes that a learner might make in one correct word, and how often."""

import os
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from koncovka.accents import SLIPS, skeleton
from koncovka.cells import CELLS, Cell, CellSet, members
from koncovka.endings import base_length
from koncovka.morphology import Lexeme, Reading

Rates = dict[str, float]  # written form -> chance of writing it

# Per word, and a few times what learners show, so that each batch has plenty to learn from.
_BARE_RATE = {"N": 0.065, "A": 0.055, "P": 0.045, "C": 0.05, "V": 0.025}
_ENDING_RATE = {"N": 0.035, "A": 0.035, "P": 0.04, "C": 0.03, "V": 0.035, "R": 0.03, "J": 0.06}
_SAME_SOUND_RATE = 0.09
_HABIT_FACTOR = 1.3
_HABIT_SMOOTHING = 25
_INVENTED_RATE = 0.012
_TYPO_RATE = 0.004  # per letter
_WITH_SLIP_SHARE = 0.9
_SOUND_ALIKE = {"i": "y", "y": "i", "í": "ý", "ý": "í", "ou": "u", "ě": "i"}
_MISHEARD = dict(zip("iyíýszbpdthkoaeu", "yiýízspbtdgcaoio", strict=True))
_FINITE = {"present", "future"}


def accent_slips(form: str, chance: random.Random) -> Rates:
    single = {
        form[:index] + typed + form[index + 1 :]: rate * (1.5 if index == len(form) - 1 else 1)
        for index, letter in enumerate(form)
        for typed, rate in SLIPS.get(letter, {}).items()
    }
    slips = dict(single)
    for once in chance.choices(list(single), list(single.values()), k=2) if single else ():
        for other, rate in single.items():
            twice = "".join(b if a == c else a for a, b, c in zip(once, other, form, strict=True))
            if twice not in single:
                slips[twice] = 3 * single[once] * rate  # who slips once, slips again
    return slips


def typos(form: str, count: int, chance: random.Random) -> Rates:
    """Misspelt stems, which are a spell checker's business: the network learns to let them be."""
    written = set()
    for _ in range(count if len(form) > 4 else 0):
        at = chance.randrange(1, len(form) - 2)
        head, letter, tail = form[:at], form[at], form[at + 1 :]
        misheard = _MISHEARD.get(letter, chance.choice("aeiojlnrstvk"))
        options = ("", misheard, misheard, letter + chance.choice("aeiojlnstv"))
        written.add(head + chance.choice(options) + tail)
    return scaled(dict.fromkeys(sorted(written), 1.0), _TYPO_RATE * len(form))


def bare_form(true: Reading) -> Rates:
    rate = _BARE_RATE.get(true.lexeme.kind.part_of_speech, 0)
    lemma = true.lexeme.lemma.lower()
    if not rate or true.is_lemma or _is_variant(true.cells, _cells_of_form(true.lexeme, lemma)):
        return {}
    # "Mám práce" is the commonest of all.
    return {lemma: rate * (2 if true.form.endswith("i") and lemma.endswith("e") else 1)}


def wrong_endings(true: Reading) -> Rates:
    """Other forms of the word: the nearer and the commoner, the likelier."""
    rate = _ENDING_RATE.get(true.lexeme.kind.part_of_speech, 0)
    counts: defaultdict[str, float] = defaultdict(float)
    forms = [form for form in true.lexeme.forms() if form.slot.standard] if rate else []
    cells: defaultdict[str, CellSet] = defaultdict(int)
    for form in forms:
        counts[form.text] += form.frequency
        cells[form.text] |= form.slot.cells
    nearness = {
        text: _nearness(true.cells, cells[text]) * _likeness(true.form, text)
        for text in counts
        if text != true.form and not _is_variant(true.cells, cells[text])
    }
    weights = {text: near * counts[text] ** 0.4 for text, near in nearness.items()}
    rates = scaled(weights, rate * min(1.5, max(nearness.values(), default=0)))
    return rates | {text: _SAME_SOUND_RATE for text in rates if _sound(text) == _sound(true.form)}


class Habits:
    """How often learners really put one set of cells for another."""

    def __init__(self, words: Iterable[tuple[Reading, Reading]]) -> None:
        """`words` has the true and the written reading of each word in their essays."""
        self._slips = Counter(
            (true.cells, written.cells) for true, written in words if written.form
        )
        self._chances: Counter[CellSet] = Counter()
        for (cells, _), count in self._slips.items():
            self._chances[cells] += count

    def of(self, true: Reading) -> Rates:
        lexeme, chances = true.lexeme, self._chances[true.cells] + _HABIT_SMOOTHING
        return {
            lexeme.stem + spelling.ending: _HABIT_FACTOR * count / chances
            for blind, spellings in lexeme.pattern.spellings.items()
            for spelling in spellings
            if (count := self._slips[true.cells, spelling.cells])
            and lexeme.stem_skeleton + blind != skeleton(true.form)
            and not _is_variant(true.cells, spelling.cells)
        }


class Inventions:
    """Forms that do not exist: a stem that fails to alternate, or another pattern's ending."""

    def __init__(self, common_words: Iterable[Reading]) -> None:
        counts: defaultdict[Cell, Counter[str]] = defaultdict(Counter)
        for reading in common_words:
            _, ending = _cut(reading.form, reading.lexeme)
            for cell in members(reading.cells):
                counts[CELLS[cell]._replace(gender="")][ending] += 1
        self._endings = {cell: dict(endings.most_common(8)) for cell, endings in counts.items()}

    def of(self, true: Reading, chance: random.Random) -> Rates:
        lexeme = true.lexeme
        if lexeme.kind.part_of_speech not in "NAV" or true.is_lemma:
            return {}
        cell = CELLS[chance.choice(members(true.cells))]
        base, ending = _cut(true.form, lexeme)
        lemma_base, _ = _cut(lexeme.lemma.lower(), lexeme)
        rivals = self._endings.get(cell._replace(gender=""), {}) if cell.group != "past" else {}
        weights = scaled({base + other: count for other, count in rivals.items()}, 1)
        if lemma_base != base:
            weights |= scaled({lemma_base + other: count for other, count in rivals.items()}, 1.5)
            weights[lemma_base + ending] = 3
        if lexeme.kind.part_of_speech == "N" and lexeme.lemma[-1] not in "aeěiíouyýá":
            weights.setdefault(lexeme.lemma.lower() + ending, 3)
        for right, alike in _SOUND_ALIKE.items():
            if ending.startswith(right):
                weights[base + alike + ending.removeprefix(right)] = 0.8
        real = {skeleton(form.text) for form in lexeme.forms()}
        invented = {text: w for text, w in weights.items() if skeleton(text) not in real}
        return scaled(invented, _INVENTED_RATE * min(3, sum(invented.values())))


def with_slips(rates: Rates, chance: random.Random) -> Rates:
    """Wrong endings and wrong accents come together."""
    mixed = dict(rates)
    for text, rate in rates.items():
        if slips := accent_slips(text, chance):
            share = min(0.5, _WITH_SLIP_SHARE * sum(slips.values()))
            slipped = chance.choices(list(slips), list(slips.values()))[0]
            mixed[slipped] = mixed.get(slipped, 0) + rate * share
            mixed[text] -= rate * share
    return mixed


def scaled(weights: Rates, total: float) -> Rates:
    present = sum(weights.values())
    return {text: weight * total / present for text, weight in weights.items() if weight}


def sampled(rates: Rates, most: int, chance: random.Random) -> Rates:
    """At most so many mistakes, with the same total rate: a rare word needs only a few."""
    if len(rates) <= most:
        return rates
    drawn = Counter(chance.choices(list(rates), list(rates.values()), k=most))
    return scaled(dict(drawn), sum(rates.values()))


def _cut(form: str, lexeme: Lexeme) -> tuple[str, str]:
    length = base_length(skeleton(form), lexeme.kind.part_of_speech)
    return form[:length], form[length:]


def _cells_of_form(lexeme: Lexeme, text: str) -> CellSet:
    ending = text[len(lexeme.stem) :]
    spellings = lexeme.pattern.spellings[skeleton(ending)]
    return next(spelling.cells for spelling in spellings if spelling.ending == ending)


def _pairs(true: CellSet, written: CellSet) -> Iterator[tuple[Cell, Cell]]:
    return ((CELLS[a], CELLS[b]) for a in members(true) for b in members(written))


@cache
def _is_variant(true: CellSet, written: CellSet) -> bool:
    """Whether the written form would be right too: "mně" for "mi", or "ho" for "jej"."""
    return any(
        a == b
        or (a.variant == "clitic" and b == a._replace(variant=""))
        or (a.group == "third" and not a.variant and b == a._replace(variant="clitic"))
        for a, b in _pairs(true, written)
    )


@cache
def _nearness(true: CellSet, written: CellSet) -> float:
    return max(_cell_nearness(a, b) for a, b in _pairs(true, written))


def _cell_nearness(true: Cell, written: Cell) -> float:
    if true.group != written.group:
        if {true.group, written.group} == {"third", "agreeing"}:
            return 0.2
        return 0.06 if written.group in _FINITE and true.group not in _FINITE else 0.015
    if true.group == "preposition":
        return 3 if true.variant else 0.15
    nearness = 1.0
    if true.number != written.number:
        nearness *= 0.3 if true.group == "noun" else 0.6
    if true.case != written.case:
        nearness *= 0.02 if written.case == "5" else 1
        nearness *= 0.4 if true.gender != written.gender or true.number != written.number else 1
    if true.person != written.person:
        nearness *= 0.6
    return nearness * (0.3 if true.group == "imperative" else 1)


def _likeness(true: str, written: str) -> float:
    """Forms that differ in one letter mislead most."""
    shared = len(os.path.commonprefix([true, written]))
    return 1.3 if max(len(true), len(written)) - shared == 1 else 1


def _sound(form: str) -> str:
    """The same for "byli" and "byly", and for "mě" and "mně"."""
    return form.replace("y", "i").replace("mn", "m")

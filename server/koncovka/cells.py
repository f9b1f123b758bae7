"""Grammatical cells, the network's answers, and their relation to Prague tags."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import product
from typing import NamedTuple

CellSet = int  # bit i stands for CELLS[i]


class Action(IntEnum):
    """What must happen to a written word to put it in its cell."""

    KEEP = 0
    RESPELL = 1
    INFLECT = 2


class Cell(NamedTuple):
    group: str
    gender: str = ""
    number: str = ""
    case: str = ""
    person: str = ""
    variant: str = ""


def _inventory() -> Iterator[Cell]:
    for group, gender, number, case in product(("noun", "agreeing"), "MIFN", "SP", "1234567"):
        yield Cell(group, gender, number, case)
    # The oblique forms of "on" and "jenž" tell few genders apart, but change after a preposition.
    for variant in ("", "prepositional"):
        for (gender, number), case in product((("Z", "S"), ("F", "S"), ("", "P")), "23467"):
            yield Cell("third", gender, number, case, variant=variant)
        yield Cell("third", "N", "S", "4", variant=variant)
    for case in "234":
        yield Cell("third", "Z", "S", case, variant="clitic")
        yield Cell("pronoun", case=case, variant="clitic")
    for group, case in product(("pronoun", "numeral"), "1234567"):
        yield Cell(group, case=case)
    for group, gender, number in product(("past", "short"), "MIFN", "SP"):
        yield Cell(group, gender, number)
    for group, number, person in product(("present", "future", "conditional"), "SP", "123"):
        yield Cell(group, number=number, person=person)
    for number, person in (("S", "2"), ("P", "1"), ("P", "2")):
        yield Cell("imperative", number=number, person=person)
    for case, variant in product("123467", ("", "vocalised")):
        yield Cell("preposition", case=case, variant=variant)
    yield from map(Cell, ("infinitive", "transgressive", *dict.fromkeys(_UNINFLECTED.values())))
    yield Cell("other")


_UNINFLECTED = {
    "D": "adverb",
    "J": "conjunction",
    "T": "particle",
    "I": "interjection",
    "Z": "punctuation",
    "=": "digits",
}
CELLS = tuple(_inventory())
EVERY_CELL: CellSet = (1 << len(CELLS)) - 1

# Prague letters that stand for several values.
GENDERS = {"X": "MIFN", "Y": "MI", "Z": "MIN", "H": "FN", "T": "IF", "Q": "FN"}
NUMBERS = {"X": "SP", "W": "SP", "D": "P"}
_CLITICS = {"mi", "ti", "tě", "se", "si", "ses", "sis", "ho", "mu"}
_VERB_GROUPS = {
    "f": "infinitive",
    "p": "past",
    "q": "past",
    "s": "short",
    "i": "imperative",
    "e": "transgressive",
    "m": "transgressive",
}
_CONDITIONAL_ENDINGS = {"bych": "S1", "bys": "S2", "bychom": "P1", "bysme": "P1", "byste": "P2"}


@cache
def where(**allowed: str | tuple[str, ...]) -> CellSet:
    """The cells whose fields have the given value, or one of the given values."""
    options = {name: (v,) if isinstance(v, str) else v for name, v in allowed.items()}
    return sum(
        1 << index
        for index, cell in enumerate(CELLS)
        if all(getattr(cell, name) in values for name, values in options.items())
    )


@cache
def members(cells: CellSet) -> tuple[int, ...]:
    return tuple(index for index in range(cells.bit_length()) if cells >> index & 1)


def cells_of(tag: str, form: str) -> CellSet:
    """The cells that a Prague tag of any version allows; the form settles the variant."""
    tells_variant = tag[0] == "P" or tag[:2] in ("Vc", "J,")
    return _cells_of(tag, form if tells_variant else "") or where(group="other")


@cache
def _cells_of(tag: str, form: str) -> CellSet:
    pos, detail = tag[0], tag[1]
    cases = tuple("1234567" if tag[4] == "X" else tag[4])
    if tag[:2] == "Vc" or (tag[:2] == "J," and form.startswith(("aby", "kdyby"))):
        number, person = tuple(_CONDITIONAL_ENDINGS.get(form[form.find("by") :], "X3"))
        return where(group="conditional", number=tuple(NUMBERS.get(number, number)), person=person)
    if pos == "V":
        group = _VERB_GROUPS.get(detail, "future" if tag[8] == "F" else "present")
        if group in ("past", "short"):
            return where(group=group) & _gender_and_number(tag)
        if group in ("infinitive", "transgressive"):
            return where(group=group)
        return where(group=group, number=tag[3], person=tag[7])
    if pos == "R":
        return where(group="preposition", case=cases, variant="vocalised" * (detail == "V"))
    if pos == "C" and tag[4] == "-":
        return where(group="digits" if detail in "=}" else "adverb")
    if pos in _UNINFLECTED:
        return where(group=_UNINFLECTED[pos])
    if tag[:2] in ("AC", "AO"):
        return where(group="short") & _gender_and_number(tag)
    if pos == "P" and tag[4] != "1" and _is_third_person(tag, form):
        variant = "clitic" if form in _CLITICS else "prepositional" * form.startswith("n")
        neuter = tag[2] == "N" and form in ("je", "ně", "jež", "něž")
        gender = "" if tag[3] == "P" else "F" if tag[2] == "F" else "N" if neuter else "Z"
        return where(group="third", gender=gender, case=cases, variant=variant)
    if pos in "PC" and "-" in tag[2:4]:
        group = "pronoun" if pos == "P" else "numeral"
        return where(group=group, case=cases, variant="clitic" * (form in _CLITICS))
    group = "noun" if pos == "N" or tag[:2] in ("BN", "Cz") else "agreeing"
    return where(group=group, case=cases) & _gender_and_number(tag)


def _is_third_person(tag: str, form: str) -> bool:
    if tag[1] in "PHE5":
        return tag[7] == "3"
    return tag[1] in "J49" and tag[5] == "-" and form.startswith(("j", "n")) and form.endswith("ž")


def _gender_and_number(tag: str) -> CellSet:
    if tag[2:4] == "QW":
        return where(gender="F", number="S") | where(gender="N", number="P")
    gender, number = tag[2], tag[3]
    return where(
        gender=tuple(GENDERS.get(gender, gender)), number=tuple(NUMBERS.get(number, number))
    )

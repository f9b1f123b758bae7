"""Inflection tables from a MorphoDiTa dictionary, cut into Koncovka's lexemes."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

from ufal.morphodita import Morpho, TaggedLemmas, TaggedLemmasForms

from koncovka.errors import KoncovkaError
from koncovka.patterns import Kind
from model_build.corpus import read_lines

Table = frozenset[tuple[str, str]]  # lower-case form, and tag without the kind's letters

# Plurals that the dictionary lists as words of their own: "pět rok" needs "let".
_SINGULAR_OF = {
    "lidé": ("člověk", "M"),
    "léta": ("rok", "I"),
    "dítě": ("dítě", "N"),
    "oko": ("oko", "N"),
    "ucho": ("ucho", "N"),
}


class Headword(NamedTuple):
    lemma: str
    kind: Kind


class Dictionary(Protocol):
    def analyse(self, form: str) -> list[tuple[str, str]]:
        """The full lemmas and tags of a form."""

    def generate(self, lemma: str) -> list[tuple[str, str]]:
        """The forms and tags of a full lemma."""

    def raw_lemma(self, lemma: str) -> str: ...


class MorfFlex:
    def __init__(self, path: Path) -> None:
        self._morpho = Morpho.load(str(path))
        if not self._morpho:
            raise KoncovkaError(f"{path}: not a MorphoDiTa dictionary")

    def analyse(self, form: str) -> list[tuple[str, str]]:
        found = TaggedLemmas()
        known = self._morpho.analyze(form, Morpho.NO_GUESSER, found) >= 0
        return [(found[i].lemma, found[i].tag) for i in range(len(found))] if known else []

    def generate(self, lemma: str) -> list[tuple[str, str]]:
        found = TaggedLemmasForms()
        self._morpho.generate(lemma, "", Morpho.NO_GUESSER, found)
        tables = [found[i].forms for i in range(len(found)) if found[i].lemma == lemma]
        return [
            (f.form, f.tag) for table in tables for f in map(table.__getitem__, range(len(table)))
        ]

    def raw_lemma(self, lemma: str) -> str:
        return str(self._morpho.rawLemma(lemma))


class ListedForms:
    """MorfFlex's text format, a lemma, tag and form on each line; for small dictionaries."""

    def __init__(self, path: Path) -> None:
        self._by_form: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._by_lemma: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for lemma, tag, form in (line.split("\t") for line in read_lines(path)):
            self._by_form[form].append((lemma, tag))
            self._by_lemma[lemma].append((form, tag))

    def analyse(self, form: str) -> list[tuple[str, str]]:
        return self._by_form[form] or self._by_form[form.lower()]

    def generate(self, lemma: str) -> list[tuple[str, str]]:
        return self._by_lemma[lemma]

    def raw_lemma(self, lemma: str) -> str:
        return re.split("[-_`]", lemma)[0]


def open_dictionary(data: Path) -> Dictionary:
    for pattern, kind in (("*.dict", MorfFlex), ("*.tsv*", ListedForms)):
        if path := next((data / "lexicon").glob(pattern), None):
            return kind(path)
    raise KoncovkaError(f"{data / 'lexicon'}: no dictionary (*.dict or *.tsv) here")


class Tables:
    """Collects the tables of the words that it is asked about."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.tables: dict[Headword, Table] = {}
        self.relatives: dict[Headword, list[Headword]] = {}  # negatives and superlatives
        self._headwords_of_lemma = cache(self._split)

    def headwords(self, form: str) -> set[Headword]:
        found = set()
        for lemma, tag in self._dictionary.analyse(form):
            if _belongs_in_table(tag):
                if headword := self._headwords_of_lemma(lemma).get(_table_key(tag)):
                    found.add(headword)
            elif tag[0] not in "SQ" and (tag[0] in "BF" or len(form) > 1):
                # Abbreviations, foreign words and contractions stand alone.
                text = form if lemma[0].isupper() else form.lower()
                headword = Headword(text, Kind("F" if tag[0] == "F" else "B", "-", *_fixed(tag)))
                self._add(headword, {(form.lower(), _slot_tag(tag[:14] + "-"))})
                found.add(headword)
        return found

    def _add(self, headword: Headword, table: set[tuple[str, str]]) -> None:
        self.tables[headword] = self.tables.get(headword, frozenset()) | table

    def _split(self, lemma: str) -> dict[str, Headword]:
        raw = self._dictionary.raw_lemma(lemma)
        parts: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for form, tag in self._dictionary.generate(lemma):
            if _belongs_in_table(tag):
                parts[_table_key(tag)].append((form.lower(), tag))
        headwords = {}
        for key, rows in parts.items():
            tag = min(tag for _, tag in rows)
            if tag[0] in "NAC":  # "dva" is also listed as indeclinable, which would excuse anything
                rows = [row for row in rows if row[1][4] != "X"] or rows
            kind = Kind(tag[0], tag[2] if tag[0] == "N" else "-", *_fixed(tag))
            headword = Headword(_citation_form(raw, kind, rows), kind)
            if tag[0] == "N" and raw in _SINGULAR_OF and all(t[3] != "S" for _, t in rows):
                singular, gender = _SINGULAR_OF[raw]
                headword = Headword(singular, kind._replace(gender=gender))
            self._add(headword, {(form, _slot_tag(tag)) for form, tag in rows})
            headwords[key] = headword
        for headword in headwords.values():
            self.relatives[headword] = list(headwords.values())
        return headwords


def _belongs_in_table(tag: str) -> bool:
    if tag[0] in "BFSQXZ" or tag[:2] in ("Vt", "Vq") or tag[14].isalpha():
        return False
    return tag[13] == "-" or tag[:2] == "Vc" or (tag[:2] == "J," and tag[13] in "cmes")


def _fixed(tag: str) -> tuple[str, str, str]:
    return tag[9], tag[10], tag[12]


def _table_key(tag: str) -> str:
    """Forms with one key share a table: "její" never becomes "jeho", nor "by" "je"."""
    degree = "1" if tag[:2] == "AC" else tag[9]
    owner = tag[5:7] if tag[0] == "P" else ""
    return tag[0] + tag[2] * (tag[0] == "N") + degree + tag[10] + owner


def _slot_tag(tag: str) -> str:
    dual_adjective = tag[0] in "AP" and tag[3] == "D" and tag[14] == "-"
    return f"{tag[:9]}--{tag[11]}-{tag[13]}{'2' if dual_adjective else tag[14]}"


def _citation_form(raw: str, kind: Kind, rows: list[tuple[str, str]]) -> str:
    lemma = "nej" * (kind.degree == "3") + "ne" * (kind.negation == "N") + raw.lower()
    if all(form != lemma for form, _ in rows):
        lemma = min(rows, key=lambda row: (row[1][14], len(row[0]), row[0]))[0]
    return raw if lemma == raw.lower() else lemma.capitalize() if raw[0].isupper() else lemma

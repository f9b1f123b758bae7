"""Given a lemma and its gold tag, how often the first form is the written one or a variant."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from koncovka.cells import CellSet, cells_of, where
from koncovka.morphology import Morphology
from koncovka.reader import Reader
from model_build.corpus import read_treebank, treebank_paths
from model_build.dictionary import Dictionary, open_dictionary
from model_build.inflection_cases import given_lemma

# Older tag sets file these under the singular, or under "být"; the tag says which is meant.
_LEMMA_BY_TAG = {
    ("já", "P"): "my",
    ("ty", "P"): "vy",
    ("můj", "P"): "náš",
    ("tvůj", "P"): "váš",
    ("jeho", "P"): "jejich",
}


def report(data: Path, reader: Reader, figures: Path) -> None:
    dictionary, morphology = open_dictionary(data), reader.model.morphology
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for (lemma, form, tag), count in Counter(_inflecting_words(data)).items():
        first = first_form(lemma, tag, form, morphology)
        good = first == form.lower() or _are_variants(form, first, cells_of(tag, first), dictionary)
        for group in (tag[0], "all"):
            right[group] += count * good
            total[group] += count
    print("| Part of speech | Words | First form right, % |\n|---|--:|--:|")
    for group in sorted(total):
        print(f"| {group} | {total[group]:,} | {100 * right[group] / total[group]:.1f} |")


def _inflecting_words(data: Path) -> Iterator[tuple[str, str, str]]:
    for sentence in (s for path in treebank_paths(data, "dev") for s in read_treebank(path)):
        for index, (form, tag) in enumerate(zip(sentence.forms, sentence.tags, strict=True)):
            abbreviation_or_indeclinable = tag[14] in "8abc" or (tag[4] == "X" and tag[0] != "P")
            if tag[0] in "NAPCV" and form.isalpha() and not abbreviation_or_indeclinable:
                lemma = given_lemma(sentence, index)
                owners = tag[6] if tag[6] != "-" else tag[3]
                lemma = (
                    _LEMMA_BY_TAG.get((lemma.lower(), owners), lemma) if tag[0] == "P" else lemma
                )
                lemma = "její" if tag[0] == "P" and tag[5:8] == "FS3" and lemma == "jeho" else lemma
                yield "by" if tag[:2] == "Vc" else lemma, form, tag


def first_form(lemma: str, tag: str, written: str, morphology: Morphology) -> str:
    """The written form only tells a pronoun's variant, which the tag sets mark unalike."""
    readings = morphology.lemma_readings(lemma) + morphology.guessed_readings(lemma)
    for wanted in (cells_of(tag, written.lower()), where(case=tag[4])):
        for reading in readings:
            if forms := [
                f for f in reading.lexeme.forms() if f.slot.standard and f.slot.cells & wanted
            ]:
                return max(forms, key=lambda form: form.frequency).text
    return lemma.lower()


def _are_variants(written: str, ours: str, cells: CellSet, dictionary: Dictionary) -> bool:
    def lemmas(form: str, registers: str) -> set[str]:
        rows = dictionary.analyse(form) + dictionary.analyse(form.capitalize())
        return {
            lemma for lemma, tag in rows if tag[14] in registers and cells_of(tag, form) & cells
        }

    return bool(lemmas(written.lower(), "-123456789") & lemmas(ours, "-1234"))

"""Reading the data folder: treebanks, plain text and learners' essays."""

import lzma
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from pathlib import Path
from string import digits

from koncovka.tokens import tokens

EVERYDAY = Path(__file__).with_name("everyday")
CORRECTIONS = Path(__file__).with_name("corrections")


@dataclass(slots=True)
class Sentence:
    forms: list[str]
    lemmas: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)  # index of the head, or -1
    relations: list[str] = field(default_factory=list)
    wrong: list[bool] = field(default_factory=list)  # in an essay: a teacher changed the word
    written: list[str] = field(default_factory=list)  # and `forms` has our corrections of these


def read_lines(path: Path) -> list[str]:
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode().splitlines()


def _blocks(path: Path) -> Iterator[list[list[str]]]:
    for filled, lines in groupby(read_lines(path), key=bool):
        if filled:
            yield [line.split("\t") for line in lines if not line.startswith("# ")]


def read_treebank(path: Path) -> Iterator[Sentence]:
    """A contraction such as "abychom" stays one token, with its first word's annotation."""
    for rows in _blocks(path):
        sentence, index_of, contraction, last_part = Sentence([]), {}, "", 0
        for number, form, lemma, _, tag, _, head, relation, *_ in rows:
            if "-" in number:
                contraction, last_part = form, int(number.partition("-")[2])
            elif "." not in number and (contraction or int(number) > last_part):
                index_of[int(number)] = len(sentence.forms)
                sentence.forms.append(sys.intern(contraction or form))
                sentence.lemmas.append(sys.intern(lemma))
                sentence.tags.append(sys.intern(tag))
                sentence.heads.append(int(head) if head.isdigit() else 0)
                sentence.relations.append(sys.intern(relation))
                contraction = ""
        sentence.heads = [index_of.get(head, -1) for head in sentence.heads]
        yield sentence


def read_text(path: Path) -> Iterator[Sentence]:
    for line in read_lines(path):
        if forms := tokens(line):
            yield Sentence(list(map(sys.intern, forms)))


def read_essays(path: Path) -> Iterator[Sentence]:
    """The sentences that have no mistake, or a line in the corrections file of the same name."""
    lines = (read_lines(file) for file in CORRECTIONS.glob(f"{_name(path)}.txt"))
    corrections = {int(number): rest for number, *rest in map(str.split, chain(*lines))}
    for number, rows in enumerate(_blocks(path)):
        written, wrong = [row[0] for row in rows], [row[1] == "i" for row in rows]
        marked = [index for index, form in enumerate(written) if wrong[index] and form.isalpha()]
        if number in corrections or not marked:
            forms = written.copy()
            for correction in corrections.get(number, ()):
                overlooked, _, form = correction.lstrip(digits).rpartition(">")
                rank = correction.removesuffix(form)
                forms[written.index(overlooked) if overlooked else marked[int(rank) - 1]] = form
            yield Sentence(forms, wrong=wrong, written=written)


def _name(path: Path) -> str:
    return path.name.partition(".")[0]


def treebank_paths(data: Path, split: str) -> list[Path]:
    return sorted((data / "treebanks").glob(f"*-{split}.conllu*"))


def training_corpora(data: Path) -> dict[str, list[Sentence]]:
    """Everything that may be trained on, by a name such as `text/blog-banter`."""
    readers = [
        ("treebank", read_treebank, treebank_paths(data, "train")),
        ("auto", read_treebank, (data / "treebanks" / "auto").glob("*.conllu*")),
        ("text", read_text, (data / "text").glob("*.txt*")),
        ("essays", read_essays, (data / "learner").glob("*-train.tsv*")),
        ("everyday", read_text, EVERYDAY.glob("*.txt")),
    ]
    return {
        f"{family}/{_name(path)}": list(read(path))
        for family, read, paths in readers
        for path in sorted(paths)
    }

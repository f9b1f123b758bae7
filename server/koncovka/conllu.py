"""Tagged sentences, and CoNLL-U in and out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from koncovka.context import Context
from koncovka.errors import KoncovkaError
from koncovka.formats import OPAQUE, Passage
from koncovka.lines import LINE_BREAK
from koncovka.reader import Reader
from koncovka.tagging import parse, tagged
from koncovka.tagsets import attributive_tag, universal_features, universal_part_of_speech
from koncovka.tokens import sentence_spans, token_spans, tokens

Tagset = Literal["prague", "attributive"]
_BATCH_SENTENCES = 400
_COLUMNS = 10
Row = list[str]


class Token(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    features: str
    misc: str


class Block(NamedTuple):
    """A sentence's comments and rows. Ranges and empty nodes pass through untouched."""

    comments: list[str]
    rows: list[Row]

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row[0].isdigit()]

    @property
    def tokens(self) -> list[Token]:
        return [Token(row[1], row[2], row[3], row[4], row[5], row[9]) for row in self.words]

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows), "", ""])


def blocks_of_prose(passages: Iterable[Passage]) -> Iterator[Block]:
    sentences = (p.text[start:end] for p in passages for start, end in sentence_spans(p.text))
    split = ((sentence, list(token_spans(sentence))) for sentence in sentences)
    for number, (sentence, spans) in enumerate((pair for pair in split if pair[1]), 1):
        rows, text = [], ""
        for index, (start, end) in enumerate(spans, 1):
            joined = index < len(spans) and not re.search(r"\s", sentence[end : spans[index].start])
            form = sentence[start:end]
            rows.append([str(index), form, *"_" * 7, "SpaceAfter=No" if joined else "_"])
            text += form + " " * (not joined)
        yield Block([f"# sent_id = {number}", f"# text = {text.rstrip()}"], rows)


def blocks_of_conllu(text: str) -> Iterator[Block]:
    block = Block([], [])
    for number, line in enumerate([*LINE_BREAK.split(text), ""], 1):
        if line.startswith("#"):
            block.comments.append(line)
        elif line.strip():
            if len(row := line.split("\t")) != _COLUMNS or not row[1]:
                raise KoncovkaError(
                    f"line {number}: CoNLL-U needs ten filled columns, split by tabs"
                )
            block.rows.append(row)
        elif block.rows:
            yield block
            block = Block([], [])


def tag_blocks(blocks: Iterable[Block], reader: Reader, tagset: Tagset) -> Iterator[Block]:
    blocks = (block for block in blocks if block.words)
    while batch := list(islice(blocks, _BATCH_SENTENCES)):
        yield from _tag_batch(batch, reader, tagset)


def _tag_batch(batch: Sequence[Block], reader: Reader, tagset: Tagset) -> Sequence[Block]:
    forms = ([row[1] for row in block.words] for block in batch)
    sentences = [reader.words(" ".join(own), map(_token, own)) for own in forms]
    answers = reader.answers([(words, Context()) for words in sentences])
    for block, words, (chances, _) in zip(batch, sentences, answers, strict=True):
        for index, expression in reader.model.usage.expressions_in([w.text for w in words]).items():
            row = block.words[index]
            others = [note for note in row[9].split("|") if note != "_" and note[:4] != "MWE="]
            row[9] = "|".join([f"MWE={expression.replace(' ', '_')}", *others])
        for row, word, parsed in zip(block.words, words, parse(words, chances), strict=True):
            lemma, tag = tagged(word, parsed, reader.model)
            xpos = tag if tagset == "prague" else attributive_tag(tag)
            lemma = row[1] if word.text in ("", OPAQUE) else lemma
            row[2:6] = lemma, universal_part_of_speech(tag, lemma), xpos, universal_features(tag)
    return batch


def _token(form: str) -> str:
    return OPAQUE if not form.isalpha() and tokens(form) == [OPAQUE] else form

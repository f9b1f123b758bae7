"""Puts each `#lemma` into the form that its sentence needs."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from koncovka.context import Context, shown_by, surrounding
from koncovka.features import MARK, Word
from koncovka.findings import Edit, applied
from koncovka.network import Chances
from koncovka.reader import Reader
from koncovka.spelling import Choice, cased_like
from koncovka.tokens import Span, sentence_spans, token_spans

_THESIS_MARK = re.compile(r"\[SOL\]\s*(\w[\w\u0300-\u036f]*)\s*\[EOL\]")
_PARAGRAPH = re.compile(r"\S.*?(?=(?:\r\n?+|\n)[^\S\r\n]*[\r\n]|\Z)", re.DOTALL)
_BATCH_SENTENCES = 400
_SURE = 0.6
InContext = tuple[Span, list[Word], Context]


def sentences_in_context(paragraph: str, reader: Reader, gender: str) -> list[InContext]:
    spans = sentence_spans(paragraph)
    words = [reader.words(paragraph[start:end]) for start, end in spans]
    shown = list(map(shown_by, words))
    return [(spans[i], words[i], surrounding(shown, i, gender)) for i in range(len(spans))]


def ranked_forms(word: Word, chances: Chances, reader: Reader) -> list[Choice]:
    return reader.speller(word).choices(chances) if word.readings else []


def inflect(texts: Sequence[str], reader: Reader, gender: str = "") -> list[str]:
    """Each text is a document of its own; they come together only for speed."""
    texts = [_THESIS_MARK.sub(rf"{MARK}\1", text) for text in texts]
    edits: list[list[Edit]] = [[] for _ in texts]
    marked = _marked_sentences(texts, reader, gender)
    while batch := list(islice(marked, _BATCH_SENTENCES)):
        answers = _fill([(words, context) for _, (_, words, context) in batch], reader)
        for (number, ((start, end), _, _)), forms in zip(batch, answers, strict=True):
            spans = list(token_spans(texts[number][start:end]))
            edits[number] += [
                Edit(start + spans[index].start, start + spans[index].end, form)
                for index, form in forms.items()
            ]
    return list(map(applied, texts, edits))


def _marked_sentences(
    texts: Sequence[str], reader: Reader, gender: str
) -> Iterator[tuple[int, InContext]]:
    for number, text in enumerate(texts):
        for match in _PARAGRAPH.finditer(text):
            if MARK in match[0]:
                for (start, end), words, context in sentences_in_context(match[0], reader, gender):
                    if _marks(words):
                        span = Span(match.start() + start, match.start() + end)
                        yield number, (span, words, context)


def _marks(words: Sequence[Word]) -> list[int]:
    return [index for index, word in enumerate(words) if word.marked and word.text.isalpha()]


def _fill(sentences: list[tuple[list[Word], Context]], reader: Reader) -> list[dict[int, str]]:
    """The surest forms go in first, and the rest is read again, so that the marks agree."""
    filled: list[dict[int, str]] = [{} for _ in sentences]
    while open_numbers := [n for n, (words, _) in enumerate(sentences) if _marks(words)]:
        answers = reader.answers([sentences[number] for number in open_numbers])
        for number, (chances, _) in zip(open_numbers, answers, strict=True):
            words, best = sentences[number][0], {}
            for index in _marks(words):
                choices = ranked_forms(words[index], chances[index], reader)
                text = words[index].text
                changed = choices and choices[0].text != text.lower()
                best[index] = (
                    choices[0].chance if choices else 1.0,
                    cased_like(text, choices[0].text) if changed else text,
                )
            chances_first = sorted((chance for chance, _ in best.values()), reverse=True)
            needed = min(_SURE, chances_first[len(best) // 3])
            for index, (chance, form) in best.items():
                if chance >= needed:
                    filled[number][index] = form
                    words[index] = reader.word(form)
    return filled

"""Puts each `#lemma` into the form that its sentence needs."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from koncovka.cells import CELLS
from koncovka.context import Context, shown_by, surrounding
from koncovka.features import LONGEST_WORD, MARK, Word
from koncovka.findings import Edit, applied
from koncovka.formats import Passage, passages
from koncovka.network import Chances
from koncovka.reader import Reader
from koncovka.spelling import Choice
from koncovka.tokens import Span, sentence_spans, token_spans

_THESIS_MARK = re.compile(r"\[SOL\]\s*(\w[\w\u0300-\u036f]*)\s*\[EOL\]")
_BATCH_SENTENCES = 400
_SURE = 0.6
# The network sets too little store by the paragraph's tense where a sentence leaves it open.
_TENSE_ODDS = {
    tense: np.array([0.3 if cell.group == rival else 1 for cell in CELLS], np.float32)
    for tense, rival in (("past", "present"), ("present", "past"))
}
InContext = tuple[Span, list[Word], Context]
_Sentence = tuple[list[Word], Context]
_Place = tuple[int, Passage, Span]  # the text's number, and the sentence in it


def sentences_in_context(paragraph: str, reader: Reader, gender: str) -> list[InContext]:
    spans = sentence_spans(paragraph)
    words = [reader.words(paragraph[start:end]) for start, end in spans]
    shown = list(map(shown_by, words))
    return [(spans[i], words[i], surrounding(shown, i, gender)) for i in range(len(spans))]


def ranked_forms(word: Word, chances: Chances, context: Context, reader: Reader) -> list[Choice]:
    if word.marked and context.tense:
        chances = chances * _TENSE_ODDS[context.tense]
    return reader.speller(word).choices(chances) if word.readings else []


def inflect(texts: Sequence[str], reader: Reader, gender: str = "") -> list[str]:
    """Each text is a document of its own; they come together only for speed."""
    texts = [_THESIS_MARK.sub(rf"{MARK}\1", text) for text in texts]
    edits: list[list[Edit]] = [[] for _ in texts]
    marked = _marked_sentences(texts, reader, gender)
    while batch := list(islice(marked, _BATCH_SENTENCES)):
        answers = _fill([sentence for _, sentence in batch], reader)
        for (place, _), forms in zip(batch, answers, strict=True):
            number, passage, (start, end) = place
            spans = list(token_spans(passage.text[start:end]))
            edits[number] += [
                Edit(*passage.span(start + spans[index].start, start + spans[index].end), form)
                for index, form in forms.items()
            ]
    return list(map(applied, texts, edits))


def _marked_sentences(
    texts: Sequence[str], reader: Reader, gender: str
) -> Iterator[tuple[_Place, _Sentence]]:
    for number, text in enumerate(texts):
        for passage in (p for p in passages(text, "text") if MARK in p.text):
            for span, words, context in sentences_in_context(passage.text, reader, gender):
                if _marks(words):
                    yield (number, passage, span), (words, context)


def _marks(words: Sequence[Word]) -> list[int]:
    return [index for index, word in enumerate(words) if word.marked and word.text.isalpha()]


def _fill(sentences: list[_Sentence], reader: Reader) -> list[dict[int, str]]:
    """The surest forms go in first, and the rest is read again, so that the marks agree."""
    filled: list[dict[int, str]] = [{} for _ in sentences]
    while open_numbers := [n for n, (words, _) in enumerate(sentences) if _marks(words)]:
        answers = reader.answers([sentences[number] for number in open_numbers])
        for number, (chances, _) in zip(open_numbers, answers, strict=True):
            words = sentences[number][0]
            for index, form in _surest_forms(sentences[number], chances, reader).items():
                filled[number][index], words[index] = form, reader.word(form)
    return filled


def _surest_forms(sentence: _Sentence, chances: Chances, reader: Reader) -> dict[int, str]:
    words, context = sentence
    best = {
        index: _best_form(words[index], ranked_forms(words[index], chances[index], context, reader))
        for index in _marks(words)
    }
    descending = sorted((chance for chance, _ in best.values()), reverse=True)
    needed = min(_SURE, descending[len(best) // 3])
    return {index: form for index, (chance, form) in best.items() if chance >= needed}


def _best_form(word: Word, choices: list[Choice]) -> tuple[float, str]:
    best = next(iter(choices), None)
    written = word.token.removeprefix(MARK)
    if not best or len(word.text) == LONGEST_WORD:
        return 1.0, written
    return best.chance, written if best.text == word.text.lower() else best.in_place_of(word)

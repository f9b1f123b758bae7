"""Verdicts for a whole document, in short steps, with the unchanged sentences remembered."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from koncovka.context import REACH, Context, shown_by, surrounding
from koncovka.features import Word
from koncovka.formats import Passage
from koncovka.network import Answer
from koncovka.reader import Reader
from koncovka.tokens import sentence_spans
from koncovka.verdicts import LeastMerit, Verdict, judge

# The first step is small, so that findings show early; later ones batch better.
_FIRST_STEP_TOKENS = 256


@dataclass(slots=True)
class _Sentence:
    text: str
    shown: Context
    words: Sequence[Word]  # dropped once judged
    context: Context | None = None
    verdicts: Sequence[Verdict] | None = None


Located = tuple[Passage, int, Verdict]  # with the sentence's offset in the passage
_Placed = tuple[Passage, int, _Sentence]


class Review:
    """One document's memory. It holds the current text's sentences and nothing older."""

    def __init__(
        self, reader: Reader, gender: str, step_tokens: int, least_merit: LeastMerit
    ) -> None:
        self._reader = reader
        self._gender = gender
        self._step_tokens = step_tokens
        self._least_merit = least_merit
        self._passages: dict[str, list[tuple[int, _Sentence]]] = {}

    def steps(self, passages: Sequence[Passage]) -> Iterator[tuple[list[Located], float]]:
        """Verdicts in order, a step's worth at a time, with the share that is done."""
        running: deque[tuple[list[_Placed], list[_Sentence], Iterator[Answer], float]] = deque()
        for placed, fresh, done in self._batches(passages):
            answers = self._reader.answers([(s.words, s.context or Context()) for s in fresh])
            running.append((placed, fresh, answers, done))
            if len(running) > 1:  # one batch stays with the network while another is judged
                yield self._judged(*running.popleft())
        yield self._judged(*running.popleft())

    def _batches(
        self, passages: Sequence[Passage]
    ) -> Iterator[tuple[list[_Placed], list[_Sentence], float]]:
        edited = self._passages.keys() - {passage.text for passage in passages}
        earlier = {s.text: s for text in edited for _, s in self._passages.pop(text)}
        placed: list[_Placed] = []
        fresh: list[_Sentence] = []
        room = size = _FIRST_STEP_TOKENS
        asked: set[int] = set()
        for number, passage in enumerate(passages):
            for start, sentence in self._passages.get(passage.text) or self._split(
                passage.text, earlier
            ):
                if sentence.verdicts is None and id(sentence) not in asked:
                    asked.add(id(sentence))
                    fresh.append(sentence)
                    room -= len(sentence.words)
                if sentence.verdicts is None or sentence.verdicts:
                    placed.append((passage, start, sentence))
                if room <= 0:
                    yield placed, fresh, number / len(passages)
                    size = min(2 * size, self._step_tokens)
                    placed, fresh, room = [], [], size
        yield placed, fresh, 1

    def _split(self, text: str, earlier: dict[str, _Sentence]) -> Iterator[tuple[int, _Sentence]]:
        spans = sentence_spans(text)
        sentences: list[_Sentence] = []
        shown: list[Context] = []
        for index, span in enumerate(spans):
            for start, end in spans[len(shown) : index + REACH + 1]:
                sentences.append(earlier.get(text[start:end]) or self._unjudged(text[start:end]))
                shown.append(sentences[-1].shown)
            context = surrounding(shown, index, self._gender)
            if sentences[index].context not in (None, context):
                sentences[index] = self._unjudged(sentences[index].text)
            sentences[index].context = context
            yield span.start, sentences[index]
        self._passages[text] = [(span.start, s) for span, s in zip(spans, sentences, strict=True)]

    def _unjudged(self, text: str) -> _Sentence:
        words = self._reader.words(text)
        has_letters = any(word.text.isalpha() for word in words)
        return _Sentence(text, shown_by(words), words, verdicts=None if has_letters else ())

    def _judged(
        self, placed: list[_Placed], fresh: list[_Sentence], answers: Iterator[Answer], done: float
    ) -> tuple[list[Located], float]:
        for sentence, answer in zip(fresh, answers, strict=True):
            sentence.verdicts = judge(
                sentence.text, sentence.words, answer, self._reader, self._least_merit
            )
            sentence.words = ()
        return [(p, start, v) for p, start, s in placed for v in s.verdicts or ()], done

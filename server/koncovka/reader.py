"""Sentences through the morphology and the network: the step that every command shares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from koncovka.context import Context
from koncovka.features import MARK, MAX_TOKENS, Word
from koncovka.model_folder import Model
from koncovka.network import Answer, source_of
from koncovka.spelling import Speller
from koncovka.tokens import tokens

_WINDOW_MARGIN = 10
_WINDOW_CORE = MAX_TOKENS - 2 * _WINDOW_MARGIN


def is_shouted(sentence: str) -> bool:
    return sentence.isupper() and len(tokens(sentence)) > 2


class Reader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.word = lru_cache(maxsize=8000)(model.common_words.word)
        self._speller = lru_cache(maxsize=400)(self._new_speller)

    def words(self, sentence: str, given_tokens: Iterable[str] = ()) -> list[Word]:
        words = list(map(self.word, given_tokens or tokens(sentence)))
        if is_shouted(sentence):
            first = next((word for word in words if word.text.isalpha()), None)
            return [self._unshouted(word, word is first) for word in words]
        return words

    def speller(self, word: Word) -> Speller:
        return self._speller(word.token)

    def answers(self, sentences: Sequence[tuple[Sequence[Word], Context]]) -> Iterator[Answer]:
        """One result for each sentence. The network works while the caller does something else."""
        windows = [_windows(len(words)) for words, _ in sentences]
        answers = self.model.network.answers(
            [
                source_of(words[seen], context)
                for (words, context), parts in zip(sentences, windows, strict=True)
                for seen, _ in parts
            ]
        )
        return (next(answers) if len(parts) == 1 else _joined(answers, parts) for parts in windows)

    def _unshouted(self, word: Word, first: bool) -> Word:
        """A word of a sentence in capitals, with the features of its usual spelling."""
        if not word.text.isalpha():
            return word
        best = word.readings[0].lexeme.lemma if word.readings else "Name"
        capital = first or best[0].isupper()
        usual = word.text if best.isupper() else word.text.title() if capital else word.text.lower()
        return replace(self.word(MARK * word.marked + usual), text=word.text)

    def _new_speller(self, token: str) -> Speller:
        word = self.word(token)
        return Speller(word.text, word.readings, word.marked)


def _joined(answers: Iterator[Answer], windows: list[tuple[slice, slice]]) -> Answer:
    parts = [(next(answers), own) for _, own in windows]
    chances = np.vstack([answer.chances[own] for answer, own in parts])
    return Answer(chances, sum(answer.learner for answer, _ in parts) / len(parts))


@lru_cache(maxsize=256)
def _windows(length: int) -> list[tuple[slice, slice]]:
    """Overlapping parts of a long sentence, each with the stretch of it that it answers for."""
    if length <= MAX_TOKENS:
        return [(slice(length), slice(length))]
    windows = []
    for start in range(0, length, _WINDOW_CORE):
        lead = min(start, _WINDOW_MARGIN)
        seen = slice(start - lead, start + _WINDOW_CORE + _WINDOW_MARGIN)
        windows.append((seen, slice(lead, lead + _WINDOW_CORE)))
    return windows

"""Counts of the runs of two or three words in some corpora."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from model_build.corpus import Sentence

Integers = NDArray[np.int64]
_BREAK = 0  # punctuation, a number or the end of a sentence


class Text:
    """The corpora as one array of the numbers of lower-case words."""

    def __init__(self, corpora: Sequence[Sequence[Sentence]]) -> None:
        forms: list[str] = []
        self.corpus_ends = []
        for corpus in corpora:
            for sentence in corpus:
                forms += sentence.forms
                forms.append("")
            self.corpus_ends.append(len(forms))
        written = dict(zip(dict.fromkeys(forms), count()))
        self.words = ["", *sorted({form.lower() for form in written if form.isalpha()})]
        self.number_of = dict(zip(self.words, count()))
        lowered = np.array([self.number_of.get(form.lower(), _BREAK) for form in written], np.int64)
        numbers = np.fromiter(map(written.__getitem__, forms), np.int64, len(forms))
        self.tokens = lowered[numbers]
        self.in_lower_case = np.array([form.islower() for form in written], bool)[numbers]
        self.word_counts = np.bincount(self.tokens, minlength=len(self.words))
        self.total = int(self.word_counts[1:].sum())

    def total_count(self, words: Iterable[str]) -> int:
        return int(self.word_counts[self.numbers(words)].sum())

    def starts(self, phrase: Sequence[str]) -> Integers:
        first, *others = self.numbers(phrase)
        starts = np.flatnonzero(self.tokens == first)
        for place, number in enumerate(others, 1):
            starts = starts[self.tokens[starts + place] == number]
        return starts

    def numbers(self, words: Iterable[str]) -> Integers:
        return np.array([self.number_of[w] for w in words if w in self.number_of], np.int64)


@dataclass(frozen=True)
class Phrases:
    """The distinct runs of one length, in the order of their keys."""

    text: Text
    length: int
    keys: Integers
    counts: Integers
    corpus_counts: Integers  # in how many corpora each occurs

    @classmethod
    def of(cls, text: Text, length: int, lower_case_only: bool = False) -> "Phrases":
        tokens = text.tokens * text.in_lower_case if lower_case_only else text.tokens
        by_corpus = [
            np.unique(_keys(part, length, len(text.words)), return_counts=True)
            for part in np.split(tokens, text.corpus_ends)
        ]
        all_keys, counts = map(np.concatenate, zip(*by_corpus, strict=True))
        keys, places = np.unique(all_keys, return_inverse=True)
        totals = np.bincount(places, counts).astype(np.int64)
        return cls(text, length, keys, totals, np.bincount(places))

    def where(self, kept: NDArray[np.bool_]) -> "Phrases":
        arrays = (self.keys[kept], self.counts[kept], self.corpus_counts[kept])
        return Phrases(self.text, self.length, *arrays)

    def word_numbers(self) -> Integers:
        """A row for each place in the phrase."""
        return np.array(np.unravel_index(self.keys, [len(self.text.words)] * self.length))

    def spelled(self) -> list[tuple[str, ...]]:
        return [tuple(self.text.words[n] for n in row) for row in self.word_numbers().T.tolist()]

    def total_count(self, options: Iterable[Iterable[str]]) -> int:
        """Of all the phrases that have one of the given words in each place."""
        keys = np.zeros(1, np.int64)
        for words in options:
            keys = np.add.outer(keys * len(self.text.words), self.text.numbers(words)).ravel()
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return int(self.counts[places][self.keys[places] == keys].sum())


def _keys(tokens: Integers, length: int, vocabulary_size: int) -> Integers:
    columns = [tokens[place:][: max(0, len(tokens) - length + 1)] for place in range(length)]
    unbroken = np.logical_and.reduce([column != _BREAK for column in columns])
    kept = [column[unbroken] for column in columns]
    return np.asarray(np.ravel_multi_index(kept, [vocabulary_size] * length))

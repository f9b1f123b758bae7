"""The word model and the two class models, P(word | class) P(class | two classes before)."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from model_build.corpus import Sentence
from model_build.ngrams.interpolation import mixture_weights
from model_build.ngrams.kneser_ney import Chances, Integers, Table, Trigrams

UNKNOWN, BOUNDARY = 0, 1
WORD, LEMMA, TAG = range(3)
_HELD_OUT_EVERY, _BLOCKS = 10, 200


class Options(NamedTuple):
    """The analyses that one place in a sentence may have."""

    analyses: Integers  # rows of word, lemma and tag numbers
    shares: Chances  # of each analysis, among those that each model cannot tell from it

    @classmethod
    def of_word(cls, analyses: Integers, counts: Integers | None = None) -> "Options":
        odds = np.ones(len(analyses)) if counts is None else counts
        alike = analyses[:, None] == analyses[None, :]
        return cls(analyses, odds[:, None] / np.einsum("abs,b->as", alike, odds))

    @classmethod
    def joined(cls, words: Iterable["Options"]) -> "Options":
        return cls(*map(np.vstack, zip(*words, strict=True)))


class Models:
    """Words and lemmas are in lower case. A tenth of the sentences serves only for the weights."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        counted, held_out = split(sentences)
        streams = _streams(counted)
        self.numbers = [dict(zip(dict.fromkeys(["\0", "", *s]), count())) for s in streams]
        tokens = self._numbered(streams)
        first, second, third = _trigrams(tokens)
        self._sequences = [
            Trigrams(first[:, stream], second[:, stream], third[:, stream], len(numbers))
            for stream, numbers in enumerate(self.numbers)
        ]
        words = len(self.numbers[WORD])
        self._members = [Table(third[:, stream], third[:, WORD], words) for stream in (LEMMA, TAG)]
        sizes = [len(numbers) for numbers in self.numbers]
        keys, self._counts = np.unique(np.ravel_multi_index(third.T, sizes), return_counts=True)
        self._analyses = np.column_stack(np.unravel_index(keys, sizes))
        self._word_starts = self._analyses[:, WORD].searchsorted(np.arange(words + 1))
        self.counts = [np.bincount(third[:, s], minlength=size) for s, size in enumerate(sizes)]
        self.held_out = self.encode(held_out)
        self.weights = mixture_weights(self.chances(self.held_out)[1])

    def encode(self, sentences: Iterable[Sentence]) -> Integers:
        """A row for each token, with two boundaries on either side of each sentence."""
        return self._numbered(_streams(sentences))

    def analysis(self, word: str, lemma: str, tag: str) -> tuple[int, ...]:
        symbols = zip(self.numbers, (word.lower(), lemma.lower(), tag), strict=True)
        return tuple(numbers.get(symbol, UNKNOWN) for numbers, symbol in symbols)

    def seen_analyses(self, word: int) -> tuple[Integers, Integers]:
        """With their counts."""
        rows = slice(*self._word_starts[word : word + 2])
        return self._analyses[rows], self._counts[rows]

    def chances(self, tokens: Integers) -> tuple[Integers, Chances]:
        """The words and sentence ends, and a row of their chances for each model."""
        first, second, third = _trigrams(tokens)
        in_sequence = [
            model.chances(first[:, stream], second[:, stream], third[:, stream])
            for stream, model in enumerate(self._sequences)
        ]
        return third[:, WORD], np.array(in_sequence) * self._chances_in_class(third)

    def fit(self, window: Sequence[Options], weights: Chances) -> Chances:
        """For each row of weights, how well each analysis in the middle of five places fits.

        That is the product of the three trigrams that hold it, summed over the neighbours' options.
        """
        left, middle, right = (
            np.tensordot(weights, self._trigram_chances(window[start : start + 3]), 1)
            for start in range(3)
        )
        before = np.einsum("mabx,a,b->mbx", left, *(place.shares[:, WORD] for place in window[:2]))
        return np.asarray(np.einsum("mbx,mbxc,mxc->mx", before, middle, right.sum(axis=3)))

    @property
    def nbytes(self) -> int:
        tables: list[Trigrams | Table] = [*self._sequences, *self._members]
        return sum(table.nbytes for table in tables) + self._analyses.nbytes + self._counts.nbytes

    def _trigram_chances(self, places: Sequence[Options]) -> Chances:
        """By model, and then by the option taken in each of three places."""
        in_sequence = []
        for stream, model in enumerate(self._sequences):
            # Thousands of candidates share far fewer classes.
            distinct = [np.unique(p.analyses[:, stream], return_inverse=True) for p in places]
            symbols, positions = zip(*distinct, strict=True)
            in_sequence.append(model.chances(*np.ix_(*symbols))[np.ix_(*positions)])
        in_class = self._chances_in_class(places[2].analyses) * places[2].shares.T
        chances = np.array(in_sequence) * in_class[:, None, None]
        past_the_end = all((place.analyses == BOUNDARY).all() for place in places[1:])
        return np.ones_like(chances) if past_the_end else chances

    def _chances_in_class(self, analyses: Integers) -> Chances:
        uniform = 1 / len(self.numbers[WORD])
        by_class = [
            table.chances(analyses[:, stream], analyses[:, WORD], uniform)
            for stream, table in zip((LEMMA, TAG), self._members, strict=True)
        ]
        return np.array([np.ones(len(analyses)), *by_class])

    def _numbered(self, streams: list[list[str]]) -> Integers:
        pairs = zip(self.numbers, streams, strict=True)
        return np.array([[numbers.get(s, UNKNOWN) for s in stream] for numbers, stream in pairs]).T


def split(sentences: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """Long blocks are held out, so that few documents are on both sides."""
    block = max(1, len(sentences) // _BLOCKS)
    counted: list[Sentence] = []
    held_out: list[Sentence] = []
    for number, sentence in enumerate(sentences):
        (counted if number // block % _HELD_OUT_EVERY != 1 else held_out).append(sentence)
    return counted, held_out


def _streams(sentences: Iterable[Sentence]) -> list[list[str]]:
    words, lemmas, tags = streams = [["", ""] for _ in range(3)]
    for sentence in sentences:
        words += chain(map(str.lower, sentence.forms), ("", ""))
        lemmas += chain(map(str.lower, sentence.lemmas), ("", ""))
        tags += chain(sentence.tags, ("", ""))
    return streams


def _trigrams(tokens: Integers) -> tuple[Integers, Integers, Integers]:
    """Those that predict a word or the end of a sentence."""
    predicted = (tokens[2:, WORD] != BOUNDARY) | (tokens[1:-1, WORD] != BOUNDARY)
    return tokens[:-2][predicted], tokens[1:-1][predicted], tokens[2:][predicted]

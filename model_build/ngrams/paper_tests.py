"""The paper's perplexity and word-estimation tests."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from model_build.corpus import Sentence
from model_build.ngrams.interpolation import MIXTURES, mixture_weights, perplexities
from model_build.ngrams.kneser_ney import Integers
from model_build.ngrams.models import BOUNDARY, UNKNOWN, WORD, Models, Options

LIST_SIZES = (10, 100, 1000, 10_000)
# The paper does not say which tokens it scores.
_SCORED: dict[str, Callable[[Integers], NDArray[np.bool_]]] = {
    "All words": lambda words: words != BOUNDARY,
    "All words and sentence ends": lambda words: words >= UNKNOWN,
    "Known words": lambda words: words > BOUNDARY,
}


def report_perplexity(models: Models, sentences: Sequence[Sentence]) -> None:
    held_out_words, held_out = models.chances(models.held_out)
    words, chances = models.chances(models.encode(sentences))
    _print_header("Tokens scored", "WLT against W", "Weights of WLT")
    for name, scored in _SCORED.items():
        weights = mixture_weights(held_out[:, scored(held_out_words)])
        figures = perplexities(weights, chances[:, scored(words)])
        change = f"{figures[-1] / figures[0] - 1:+.0%}"
        _print_row(
            name, *_formatted(figures, ".0f"), change, " ".join(_formatted(weights[-1], ".2f"))
        )
    print(f"\n{np.mean(words[words != BOUNDARY] == UNKNOWN):.1%} of the test words are unknown.")


def report_estimation(models: Models, sentences: Sequence[Sentence], count: int) -> None:
    tokens = models.encode(sentences)
    places = np.flatnonzero(tokens[:, WORD] != BOUNDARY)
    gaps = np.random.default_rng(0).permutation(places)[:count]
    ranks = answer_ranks(models, [tokens[gap - 2 : gap + 3] for gap in gaps], LIST_SIZES)
    print(f"{len(gaps)} gaps: accuracy in % and, in brackets, the right word's mean rank.\n")
    _print_header("List")
    for size, by_mixture in zip(LIST_SIZES, ranks.transpose(1, 2, 0), strict=True):
        _print_row(
            str(size), *(f"{100 * np.mean(r == 1):.1f} ({r.mean():.1f})" for r in by_mixture)
        )


def answer_ranks(models: Models, windows: Sequence[Integers], sizes: Sequence[int]) -> Integers:
    """The rank of each window's middle word among the commonest words, by size and mixture.

    The neighbours keep their annotation; the hidden word shows its own only if it is unknown.
    """
    by_frequency = np.argsort(-models.counts[WORD], kind="stable")
    common = by_frequency[by_frequency > BOUNDARY][: max(sizes)]
    listed = [Options.of_word(*models.seen_analyses(word)) for word in common]
    candidates, starts = Options.joined(listed), np.cumsum([0, *(len(o.analyses) for o in listed)])
    ranks = []
    for window in windows:
        answer = window[2, WORD]
        places = [Options.of_word(row[None]) for row in window]
        own = places[2] if answer == UNKNOWN else Options.of_word(*models.seen_analyses(answer))
        places[2] = Options.joined([candidates, own])
        by_word = np.add.reduceat(models.fit(places, models.weights), starts, axis=1)
        rivals = by_word[:, :-1][:, common != answer]
        ranks.append([1 + (rivals[:, : size - 1] > by_word[:, -1:]).sum(axis=1) for size in sizes])
    return np.array(ranks)


def _formatted(figures: Iterable[float], format: str) -> list[str]:
    return [f"{figure:{format}}" for figure in figures]


def _print_header(label: str, *more: str) -> None:
    _print_row(label, *MIXTURES, *more)
    print("|---|" + "--:|" * (len(MIXTURES) + len(more)))


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")

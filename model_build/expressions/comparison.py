"""Embedding similarity against association scores, as rankings of the treebanks' word pairs."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from koncovka.morphology import Morphology
from model_build.corpus import Sentence
from model_build.expressions.annotation import fixed_pairs, foreign_pairs
from model_build.expressions.association import Scores, dice, mutual_information, overlap
from model_build.expressions.discovery import keeps_its_form
from model_build.expressions.phrases import Phrases, Text
from model_build.expressions.words import profile

_PAPER_THRESHOLD = 7.1


def repeated_pairs(sentences: Sequence[Sentence]) -> Phrases:
    pairs = Phrases.of(Text([sentences]), 2, lower_case_only=True)
    return pairs.where(pairs.counts >= 2)


def report(
    sentences: Sequence[Sentence], pairs: Phrases, similarity: Scores, morphology: Morphology
) -> None:
    """No score sees the annotation, so the sentences that they learn from can also judge them."""
    spelled = pairs.spelled()
    foreign, fixed = (
        np.array([pair in annotated for pair in spelled])
        for annotated in (foreign_pairs(sentences), fixed_pairs(sentences))
    )
    every_pair, profile_of = (
        Phrases.of(pairs.text, 2),
        cache(partial(profile, morphology=morphology)),
    )
    invariant = np.array([keeps_its_form(pair, every_pair, profile_of) for pair in spelled])
    rankings = {
        "Chance": np.zeros(len(spelled)),
        "Embedding similarity": similarity,
        "Mutual information": mutual_information(pairs),
        "Dice": dice(pairs),
        "Overlap": overlap(pairs),
    }
    print(
        f"The paper's threshold passes {np.mean(similarity > _PAPER_THRESHOLD):.0%} of the pairs."
    )
    for title, kept in (("pairs", np.ones_like(invariant)), ("pairs in one form", invariant)):
        print(f"\n{kept.sum()} {title}: {foreign[kept].sum()} foreign, {fixed[kept].sum()} fixed\n")
        print("| Score | Foreign: AP | AUC | Fixed: AP | AUC |\n|---|--:|--:|--:|--:|")
        for name, scores in rankings.items():
            figures = [
                measure(scores[kept], wanted[kept])
                for wanted in (foreign, fixed)
                for measure in (average_precision, area_under_curve)
            ]
            print(f"| {name} | {' | '.join(f'{100 * figure:.1f}' for figure in figures)} |")


def average_precision(scores: Scores, wanted: NDArray[np.bool_]) -> float:
    hits, sizes = _by_rank(scores, wanted)
    return float(hits @ (hits.cumsum() / sizes.cumsum()) / max(1, hits.sum()))


def area_under_curve(scores: Scores, wanted: NDArray[np.bool_]) -> float:
    """The chance that a wanted pair outranks an unwanted one."""
    hits, sizes = _by_rank(scores, wanted)
    misses = sizes - hits
    return float(misses @ (hits.cumsum() - hits / 2) / max(1, hits.sum() * misses.sum()))


def _by_rank(scores: Scores, wanted: NDArray[np.bool_]) -> tuple[Scores, Scores]:
    """The wanted pairs and all pairs with each score, best first."""
    ranks = np.unique(-scores, return_inverse=True)[1]
    return np.bincount(ranks, wanted).astype(float), np.bincount(ranks).astype(float)

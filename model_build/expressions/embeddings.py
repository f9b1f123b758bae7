"""Nevěřilová and Stará's score: the words of an expression resemble their concatenation."""

from collections.abc import Sequence

import numpy as np
from gensim.models import FastText  # type: ignore[import-untyped, import-not-found, unused-ignore]
from numpy.typing import NDArray

from model_build.corpus import Sentence


def embedding_similarity(
    sentences: Sequence[Sentence], pairs: Sequence[Sequence[str]]
) -> NDArray[np.float64]:
    """The sum of the cosine matrix of a, b and ab, from fastText trained on the sentences."""
    text = [[form.lower() for form in s.forms if form.isalpha()] for s in sentences]
    vectors = FastText(
        text, sg=1, vector_size=64, window=3, min_count=2, epochs=4, bucket=500_000, workers=1
    ).wv
    triples = np.array([[vectors[a], vectors[b], vectors[a + b]] for a, b in pairs])
    return similarity_sums(triples)


def similarity_sums(triples: NDArray[np.floating]) -> NDArray[np.float64]:
    units = triples / np.linalg.norm(triples, axis=2, keepdims=True)
    return np.asarray(np.einsum("nid,njd->n", units, units), dtype=np.float64)

"""Runs the int8 network: factors in, and for each token the chance of every action and cell."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from koncovka.cells import CELLS, Action
from koncovka.context import Context
from koncovka.features import MAX_TOKENS, SEPARATOR, Factors, Word

ANSWERS = [f"{action.name.lower()}:{'.'.join(cell)}" for action in Action for cell in CELLS]
# The first is never chosen: its logit, less NEVER, is the log-odds that a learner is writing.
SPECIAL_TOKENS = ("<learner>", "<unk>", "<s>", "</s>")
NEVER = -1000.0
Chances = NDArray[np.float32]  # [tokens, actions, cells]
Source = list[str]
_POSITIONS = [f"{SEPARATOR}{position}" for position in range(MAX_TOKENS)]
_WARM_UP_TOKEN = SEPARATOR.join(["<unk>"] * (len(Factors._fields) + 2))
_BATCH_TOKENS = 512  # larger batches fall out of the cache


class Answer(NamedTuple):
    chances: Chances
    learner: float


def source_of(words: Sequence[Word], context: Context) -> Source:
    shared = SEPARATOR + context.factor
    return [word.factors + shared + at for word, at in zip(words, _POSITIONS, strict=False)]


def prefer_avx512() -> None:
    """CTranslate2 is a seventh faster with it, but must be told before its first model loads."""
    if "X86_V4" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        prefer_avx512()
        self._translator = ctranslate2.Translator(
            str(folder),
            compute_type="int8",
            inter_threads=threads,
            intra_threads=1,
            max_queued_batches=-1,
        )
        self.answers([[_WARM_UP_TOKEN] * 2])  # its kernels compile while the rest is loading

    def answers(self, sources: Sequence[Source]) -> Iterator[Answer]:
        """The work starts at once, on the network's threads."""
        order = sorted(range(len(sources)), key=lambda index: -len(sources[index]))
        pending: dict[int, ctranslate2.AsyncTranslationResult] = {}
        while order:
            longest = len(sources[order[0]])
            batch = [
                i for i in order[: _BATCH_TOKENS // longest] if len(sources[i]) > 0.7 * longest
            ]
            del order[: len(batch)]
            results = self._translator.translate_batch(
                [sources[index] for index in batch],
                beam_size=1,
                max_decoding_length=longest,
                return_logits_vocab=True,
                asynchronous=True,
            )
            pending.update(zip(batch, results, strict=True))
        return (
            _answer(pending.pop(index).result().logits[0][: len(source)])
            for index, source in enumerate(sources)
        )


def _answer(steps: list[ctranslate2.StorageView]) -> Answer:
    outputs = np.array([np.asarray(step) for step in steps]).reshape(len(steps), -1)
    logits = outputs[:, : len(ANSWERS)]
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    learner = float(outputs[:, len(ANSWERS)].sum()) / len(steps) - NEVER
    return Answer(weights.reshape(len(steps), len(Action), len(CELLS)), learner)

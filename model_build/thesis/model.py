"""What the training loop and the evaluation need from either model."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch

from model_build.corpus import Sentence
from model_build.inflection_cases import Case
from model_build.thesis.vocabulary import PAD, Vocabulary


class Example(NamedTuple):
    inputs: list[int]
    targets: list[int]


class ThesisModel(torch.nn.Module, ABC):
    """A checkpoint rebuilds a model from its vocabulary and its `BertConfig` settings."""

    def __init__(self, vocabulary: Vocabulary, shape: dict[str, Any]) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.shape = shape

    def bert_settings(self) -> dict[str, Any]:
        return self.shape | {
            "vocab_size": len(self.vocabulary.pieces),
            # So short a run cannot overfit, and drawing dropout masks is slow on a CPU.
            "hidden_dropout_prob": 0.0,
            "attention_probs_dropout_prob": 0.0,
            "attn_implementation": "eager",  # the fused kernel is slow in bfloat16 on a CPU
        }

    @abstractmethod
    def example(self, sentence: Sentence, chance: random.Random) -> Example: ...

    @abstractmethod
    def loss(self, batch: Sequence[Example]) -> torch.Tensor: ...

    @abstractmethod
    def inflect(self, case: Case) -> str: ...


def padded(rows: Iterable[list[int]]) -> torch.Tensor:
    listed = list(rows)
    width = max(map(len, listed))
    return torch.tensor([row + [PAD] * (width - len(row)) for row in listed])

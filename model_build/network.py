"""The network in torch: an encoder, and a decoder that answers one cell and action per word."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

ACTIONS = 3
# Large, because the converted network keeps a code of constant length beside each state.
NORM_EPSILON = 0.25
ROTARY_BASE = 100.0
_SPARSE_FACTORS = ("word", "lemma", "last_three")


@dataclass(frozen=True)
class Sizes:
    layers: int
    width: int
    heads: int
    feed_forward: int


def _incidence(rows: list[list[int]], columns: int) -> Tensor:
    matrix = torch.zeros(len(rows), columns)
    for row, members in zip(matrix, rows, strict=True):
        row[members] = max(1, len(members)) ** -0.5
    return matrix


class AttributeTable(nn.Module):
    """An embedding table whose rows are sums over attributes, so rare rows learn from others."""

    incidence: Tensor

    def __init__(self, incidence: Tensor, width: int, scale: float) -> None:
        super().__init__()
        self.register_buffer("incidence", incidence, persistent=False)
        self.attributes = nn.Parameter(scale * torch.randn(incidence.shape[1], width))

    @property
    def weight(self) -> Tensor:
        return (self.incidence @ self.attributes).float()

    def forward(self, rows: Tensor) -> Tensor:
        used, index = torch.unique(rows, return_inverse=True)
        return functional.embedding(index, (self.incidence[used] @ self.attributes).float())


class FeedForward(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.norm = nn.RMSNorm(sizes.width, NORM_EPSILON)
        self.up = nn.Linear(sizes.width, sizes.feed_forward, bias=False)
        self.down = nn.Linear(sizes.feed_forward, sizes.width, bias=False)
        nn.init.zeros_(self.down.weight)

    def forward(self, states: Tensor) -> Tensor:
        hidden = self.up(self.norm(states))
        # ReLU, without the Boolean mask that its compiled gradient is slow to store on a CPU.
        update: Tensor = self.down((hidden + hidden.abs()) / 2)
        return states + update


class EncoderLayer(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.heads = sizes.heads
        self.norm = nn.RMSNorm(sizes.width, NORM_EPSILON)
        self.query, self.key = (nn.Linear(sizes.width, sizes.width) for _ in range(2))
        self.value = nn.Linear(sizes.width, sizes.width, bias=False)
        self.out = nn.Linear(sizes.width, sizes.width, bias=False)
        self.feed_forward = FeedForward(sizes)
        nn.init.zeros_(self.out.weight)

    def forward(self, states: Tensor, barrier: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        normed = self.norm(states)
        query, key, value = (  # each [rows, heads, length, size]
            project(normed).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        query, key = _rotated(query, cos, sin), _rotated(key, cos, sin)
        # Written out, since torch's fused attention is ten times slower in bf16 on a CPU.
        scores = (query @ key.mT).float() * query.shape[-1] ** -0.5
        mixed = (scores + barrier).softmax(-1).to(value.dtype) @ value
        result: Tensor = self.feed_forward(states + self.out(mixed.transpose(1, 2).flatten(2)))
        return result


def _rotated(vectors: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    first, second = vectors.chunk(2, -1)
    turned = [first * cos - second * sin, second * cos + first * sin]
    return torch.cat(turned, -1).to(vectors.dtype)


class Head(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.feed_forward = FeedForward(sizes)
        self.norm = nn.RMSNorm(sizes.width, NORM_EPSILON)

    def forward(self, states: Tensor, answers: Tensor) -> Tensor:
        return functional.linear(self.norm(self.feed_forward(states)), answers).float()


class Network(nn.Module):
    """Each decoder step sees its own word's state and the answer before, if that was a change."""

    def __init__(self, sizes: Sizes, layout: dict[str, Any]) -> None:
        super().__init__()
        self.sizes = sizes
        attributes, width = layout["attribute_count"], sizes.width
        self.factors = nn.ModuleDict()
        for name, vocabulary in layout["vocabularies"].items():
            if name in layout["set_attributes"]:
                incidence = _incidence(layout["set_attributes"][name], attributes)
                self.factors[name] = AttributeTable(incidence, width, 0.4)
            else:
                table = nn.Embedding(len(vocabulary), width, sparse=name in _SPARSE_FACTORS)
                nn.init.normal_(table.weight, std=0.1 if name in ("lemma", "position") else 0.25)
                self.factors[name] = table
        self.layers = nn.ModuleList(EncoderLayer(sizes) for _ in range(sizes.layers))
        cells = _incidence(layout["cell_attributes"], attributes)
        # An answer shares one part with the same cell under other actions.
        shared = cells.repeat(ACTIONS, 1)
        self.answers = AttributeTable(
            torch.cat([shared, torch.kron(torch.eye(ACTIONS), cells)], 1), width, 0.01
        )
        self.previous = AttributeTable(
            torch.cat([torch.zeros_like(cells), cells, cells]), width, 0.05
        )
        self.writer = nn.Parameter(torch.zeros(1, width))
        self.head = Head(sizes)

    @property
    def output_weight(self) -> Tensor:
        """The answers, and last the log-odds that a learner wrote the sentence."""
        return torch.cat([self.answers.weight, self.writer])

    def embed(self, factors: Tensor) -> Tensor:
        tables = zip(self.factors.values(), factors.unbind(-1), strict=True)
        first, *others = (table(column) for table, column in tables)
        total: Tensor = sum(others, first)
        return total

    def forward(self, factors: Tensor, sentences: Tensor, previous: Tensor) -> Tensor:
        """Logits [rows, length, actions × cells + 1], for rows that are packed with sentences."""
        barrier = -1e4 * (sentences[:, None, :, None] != sentences[:, None, None, :])
        half = self.sizes.width // self.sizes.heads // 2
        speeds = ROTARY_BASE ** -(torch.arange(half, device=factors.device) / half)
        angles = torch.arange(factors.shape[1], device=factors.device)[:, None] * speeds
        states = self.embed(factors)
        for layer in self.layers:
            states = layer(states, barrier, angles.cos(), angles.sin())
        logits: Tensor = self.head(states + self.previous(previous), self.output_weight)
        return logits

"""Batches of corrupted sentences, made on the device from the prepared arrays."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from model_build.network import ACTIONS

ROW_LENGTH = 64
KINDS = ("typo", "accent", "bare", "ending")
_SHORTEST_GAP = 5


class Writer(NamedTuple):
    """A kind of sentence: its share, and how it scales each mistake's rate."""

    share: float
    typo: float = 0
    accent: float = 0
    bare: float = 0
    ending: float = 0
    marks: float = 0
    unaccented: float = 0


_WRITERS = (
    Writer(0.10),
    Writer(0.16, marks=0.16),
    Writer(0.02, marks=0.3, accent=0.5, ending=0.3),
    Writer(0.05, unaccented=1, bare=0.3, ending=0.3),
    Writer(0.13, bare=2.2),
    Writer(0.14, typo=0.3, bare=1.2, ending=1.6),
    Writer(0.38, typo=1, accent=1.3, bare=1.2, ending=1.5),
    Writer(0.02, accent=0.5, bare=9, ending=1),
)
# An essay's sentence comes as it was written, or with most of its own mistakes mended.
_AS_WRITTEN_SHARE, _AS_WRITTEN_NOISE, _UNMENDED_SHARE = 0.6, 0.3, 0.3
_FORGET_WORD, _FORGET_PREVIOUS = 0.08, 0.3
_WRITER_LOSS_WEIGHT = 0.03
_COMMON_WORDS = 300
_CONTEXT_GIVEN, _CONTEXT_TRUE = 0.4, torch.tensor([0.9, 0.75])


class Batch(NamedTuple):
    factors: Tensor  # [rows, length, factors]
    sentences: Tensor  # [rows, length], -1 for padding
    previous: Tensor  # [rows, length]
    allowed: Tensor  # [rows, length, actions, cells]: 1 for the answers that count as right
    by_learner: Tensor  # [rows, length]


class Batches:
    def __init__(self, folder: Path, device: torch.device, validation: bool = False) -> None:
        self._arrays = {
            path.stem: torch.from_numpy(np.load(path, mmap_mode="c")).to(device)
            for path in folder.glob("*.npy")
        }
        self._device = device
        self._random = torch.Generator(device)
        self._lengths = self._arrays["sentence_lengths"].long()  # ascending
        self._starts = self._lengths.cumsum(0) - self._lengths
        weights = self._arrays["sentence_weights"].double()
        self._weight_before = _running_total((weights == 0).double() if validation else weights)
        self._rate_before = _running_total(self._arrays["mistake_rates"].double())
        self._cell_sets = self._arrays["cell_sets"].bfloat16()
        self._writers = torch.tensor(_WRITERS, device=device)

    def draw(self, rows: int, seed: int) -> Batch:
        self._random.manual_seed(seed)
        arrays = self._arrays
        slot, positions, chosen = self._packed(rows)
        padding = slot < 0
        sentence = chosen[slot]
        token = self._starts[sentence] + positions
        source = arrays["token_sources"][token].long()
        plain = arrays["source_plain"][source].long()
        written, mistyped = self._corrupted(source, plain, chosen, slot)

        differs = arrays["type_spellings"][written] != arrays["type_spellings"][plain]
        action = differs.sum(-1) * ~mistyped  # another spelling, or another skeleton too
        target = arrays["token_targets"][token].long()
        right = target[..., None] * functional.one_hot(action, ACTIONS)
        allowed = functional.embedding(right, self._cell_sets)
        allowed[padding | (target == 0)] = 1

        changed = (action > 0) & (self._uniform(action.shape) > _FORGET_PREVIOUS)
        answer = torch.zeros_like(action)
        cells = self._cell_sets[target[changed]]
        one_cell = (cells * self._uniform(cells.shape)).argmax(-1)
        answer[changed] = action[changed] * cells.shape[-1] + one_cell
        previous = answer.roll(1, 1) * (positions > 0)

        factors = arrays["type_factors"][written].long()
        forget = (self._uniform(action.shape) < _FORGET_WORD) & (factors[..., 0] > _COMMON_WORDS)
        factors[..., 0] *= ~forget
        factors[..., 1] *= ~(forget & (self._uniform(action.shape) < 0.4))
        added = torch.stack([self._contexts(chosen)[slot], positions], -1) + 1
        return Batch(
            torch.cat([factors, added], -1),
            slot,
            previous,
            allowed,
            arrays["sentence_is_essay"][sentence].float() * ~padding,
        )

    def _uniform(self, shape: tuple[int, ...]) -> Tensor:
        return torch.rand(shape, generator=self._random, device=self._device, dtype=torch.float64)

    def _packed(self, rows: int) -> tuple[Tensor, Tensor, Tensor]:
        """Fill rows with sentences: each token's sentence among those chosen, and its position."""
        columns = torch.arange(ROW_LENGTH, device=self._device)
        slot = torch.full((rows, ROW_LENGTH), -1, device=self._device)
        positions = torch.zeros_like(slot)
        used = torch.zeros(rows, dtype=torch.long, device=self._device)
        chosen: list[Tensor] = []
        while True:
            room = ROW_LENGTH - used
            fitting = self._weight_before[torch.searchsorted(self._lengths, room, right=True)]
            open_rows = (room >= _SHORTEST_GAP) & (fitting > 0)
            if not open_rows.any():
                return slot, positions, torch.cat(chosen)
            point = self._uniform((rows,)) * fitting
            sentence = torch.searchsorted(self._weight_before, point, right=True) - 1
            length = self._lengths[sentence] * open_rows
            offset = columns - used[:, None]
            inside = (offset >= 0) & (offset < length[:, None])
            number = len(chosen) * rows + torch.arange(rows, device=self._device)
            slot = torch.where(inside, number[:, None], slot)
            positions = torch.where(inside, offset, positions)
            chosen.append(sentence)
            used += length

    def _corrupted(
        self, source: Tensor, plain: Tensor, chosen: Tensor, slot: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The types as written, and which of them have a typo and nothing else."""
        arrays = self._arrays
        drawn = torch.multinomial(self._writers[:, 0], len(chosen), True, generator=self._random)
        writers = self._writers[drawn]
        carelessness = -0.5 * self._uniform((2, len(chosen))).clamp(min=1e-9).log().sum(0)
        as_written = self._uniform(chosen.shape) < _AS_WRITTEN_SHARE
        as_written &= arrays["sentence_is_essay"][chosen]
        carelessness *= torch.where(as_written, _AS_WRITTEN_NOISE, 1.0)
        written = with_typos = plain
        for kind in range(len(KINDS)):
            row = source + kind * len(arrays["source_plain"])
            low, high = (
                self._rate_before[arrays["mistake_starts"][r].long()] for r in (row, row + 1)
            )
            rate = (high - low) * (carelessness * writers[:, 1 + kind])[slot]
            hit = self._uniform(source.shape) < rate.clamp(max=0.8)
            point = low[hit] + self._uniform(low[hit].shape) * (high - low)[hit]
            mistake = torch.searchsorted(self._rate_before, point, right=True) - 1
            written = written.masked_scatter(hit, arrays["mistake_types"][mistake].long())
            with_typos = written if KINDS[kind] == "typo" else with_typos
        own = arrays["source_written"][source].long()
        real = (own != plain) & (as_written[slot] | (self._uniform(own.shape) < _UNMENDED_SHARE))
        written = torch.where(real, own, written)
        with_typos = torch.where(real & ~arrays["source_traceable"][source], own, with_typos)
        marks, unaccented = writers[slot, -2], writers[slot, -1] > 0
        written = torch.where(unaccented, arrays["type_unaccented"][written], written)
        mark = self._uniform(source.shape) < marks
        written = torch.where(mark, arrays["source_marked"][source], written).long()
        return written, (written == with_typos) & (written != plain)

    def _contexts(self, chosen: Tensor) -> Tensor:
        """The sentence's own gender and tense stand in for its paragraph's, often wrongly."""
        own = self._arrays["sentence_contexts"][chosen].long()
        own = torch.stack([own // 3, own % 3], -1)
        trusted = (own > 0) & (self._uniform(own.shape) < _CONTEXT_TRUE.to(self._device))
        value = torch.where(trusted, own, 1 + (self._uniform(own.shape) < 0.5))
        gender, tense = (value * (self._uniform(own.shape) < _CONTEXT_GIVEN)).unbind(-1)
        return 3 * gender + tense


def _running_total(values: Tensor) -> Tensor:
    return torch.cat([values.new_zeros(1), values.cumsum(0)])


def loss_of(logits: Tensor, allowed: Tensor, by_learner: Tensor) -> Tensor:
    """Summed over words: minus the log of the total probability of the right answers."""
    chances = logits[..., :-1].softmax(-1).view(allowed.shape)
    right = (chances * allowed).sum((-2, -1))
    writer = functional.softplus(logits[..., -1]) - by_learner * logits[..., -1]
    return (_WRITER_LOSS_WEIGHT * writer - (right + 1e-9).log()).sum()

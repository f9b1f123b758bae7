"""The training loop of both models: seeded, resumable, and bounded by CPU time."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from model_build.corpus import Sentence
from model_build.thesis.model import Example, ThesisModel
from model_build.thesis.vocabulary import Vocabulary

_WARM_UP_SHARE = 0.06
_BATCHES_IN_POOL = 16
_SECONDS_BETWEEN_SAVES = 60


@dataclass(frozen=True)
class Recipe:
    model_class: type[ThesisModel]
    new_model: Callable[[Sequence[Sentence]], ThesisModel]
    batch_size: int
    learning_rate: float


@dataclass
class Progress:
    steps: int = 0
    seconds: float = 0.0


def train(
    recipe: Recipe,
    sentences: Sequence[Sentence],
    checkpoint: Path,
    minutes: float,
    seed: int = 0,
    clock: Callable[[], float] = time.process_time,
) -> Progress:
    """Train until `clock`, added to the time of the checkpoint's earlier runs, shows `minutes`."""
    torch.manual_seed(seed)
    saved = torch.load(checkpoint) if checkpoint.exists() else None
    model = _restored(recipe, saved) if saved else recipe.new_model(sentences)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), fused=True)
    progress = Progress(**saved["progress"]) if saved else Progress()
    if saved:
        optimizer.load_state_dict(saved["optimizer"])
    earlier_seconds, budget = progress.seconds, 60 * minutes
    progress.seconds = last_save = first_second = earlier_seconds + clock()
    warm_up_start = 0.0 if saved else first_second
    losses = []
    model.train()
    batches = _batches(model, sentences, recipe.batch_size, seed, progress.steps)
    while progress.seconds < budget:
        rising = (progress.seconds - warm_up_start) / (_WARM_UP_SHARE * budget)
        falling = 1 - progress.seconds / budget
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(rising, falling)
        losses.append(_step(model, optimizer, next(batches)))
        progress.steps += 1
        progress.seconds = earlier_seconds + clock()
        if progress.seconds >= min(budget, last_save + _SECONDS_BETWEEN_SAVES):
            _save(checkpoint, model, optimizer, progress)
            examples = progress.steps * recipe.batch_size
            status = f"{progress.seconds / 60:.1f} min, {examples} examples"
            print(f"{status}, loss {fmean(losses):.3f}", flush=True)
            last_save, losses = progress.seconds, []
    return progress


def load_model(recipe: Recipe, checkpoint: Path) -> ThesisModel:
    return _restored(recipe, torch.load(checkpoint)).eval()


def _batches(
    model: ThesisModel, sentences: Sequence[Sentence], size: int, seed: int, first_step: int
) -> Iterator[list[Example]]:
    """Examples of like length go together. Each pool has its own seed, so a run can resume."""
    first_pool, done = divmod(first_step, _BATCHES_IN_POOL)
    for number in count(first_pool):
        chance = random.Random(f"{seed}/{number}")
        drawn = chance.choices(sentences, k=size * _BATCHES_IN_POOL)
        pool = [model.example(sentence, chance) for sentence in drawn]
        pool.sort(key=lambda example: len(example.inputs))
        batches = [pool[start : start + size] for start in range(0, len(pool), size)]
        chance.shuffle(batches)
        yield from batches[done:]
        done = 0


def _step(model: ThesisModel, optimizer: torch.optim.Optimizer, batch: list[Example]) -> float:
    # Without the processor's support, bfloat16 is far slower than float32.
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        loss = model.loss(batch)
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()
    return loss.item()


def _save(
    checkpoint: Path, model: ThesisModel, optimizer: torch.optim.Optimizer, progress: Progress
) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    state = {
        "pieces": model.vocabulary.pieces,
        "shape": model.shape,
        "weights": model.state_dict(),
        "optimizer": optimizer.state_dict(),
        "progress": asdict(progress),
    }
    partial = checkpoint.with_suffix(".partial")  # an interrupted save keeps the last checkpoint
    torch.save(state, partial)
    partial.replace(checkpoint)


def _restored(recipe: Recipe, saved: dict[str, Any]) -> ThesisModel:
    model = recipe.model_class(Vocabulary(saved["pieces"]), saved["shape"])
    model.load_state_dict(saved["weights"])
    return model

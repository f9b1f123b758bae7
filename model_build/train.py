"""The `train` step. It needs the prepared arrays, torch and NumPy, and nothing else."""

import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from model_build.network import Network, Sizes
from model_build.noise import ROW_LENGTH, Batch, Batches, loss_of
from model_build.recipes import Recipe

_WARM_UP_STEPS = 60
_VALIDATION_BATCHES = 16
_SAVE_SECONDS = 240
_SETTLED_SCALE = 0.5  # at a higher learning rate, a plateau is no sign of overfitting


@dataclass
class Progress:
    step: int = 0
    tokens: int = 0
    seconds: float = 0
    best_loss: float = float("inf")
    stale_validations: int = 0

    def share_of(self, recipe: Recipe) -> float:
        return self.step / recipe.steps if recipe.steps else self.seconds / 60 / recipe.minutes


def train(prepared: Path, checkpoint: Path, recipe: Recipe, start_from: Path | None = None) -> None:
    """Train until the time budget is spent. An existing checkpoint is resumed."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(recipe.seed)
    layout = json.loads((prepared / "layout.json").read_text(encoding="utf-8"))
    network = Network(recipe.sizes, layout).to(device)
    optimisers = _optimisers(network, recipe)
    peak_rates = [[group["lr"] for group in o.param_groups] for o in optimisers]
    progress = Progress()
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        if saved["layout"] != layout:
            raise FileExistsError(f"{checkpoint} has other prepared data; --start-from takes it")
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        progress = Progress(**saved["progress"])
        print(f"Resuming {checkpoint} at {progress.share_of(recipe):.0%}", flush=True)
    elif start_from:
        progress = _adopt(network, layout, torch.load(start_from, map_location=device))

    if recipe.compiled:
        for block in (*network.layers, network.head):
            block.compile(dynamic=False)
    summed_loss = torch.compile(loss_of, dynamic=False) if recipe.compiled else loss_of

    def loss_per_token(batch: Batch) -> Tensor:
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_bf16(device)):
            logits = network(batch.factors, batch.sentences, batch.previous)
        return summed_loss(logits, batch.allowed, batch.by_learner) / batch.sentences.numel()

    batches, held_out = Batches(prepared, device), Batches(prepared, device, validation=True)
    while progress.share_of(recipe) < 1 and progress.stale_validations < recipe.patience:
        until = min(1, progress.share_of(recipe) + 1 / recipe.validations)
        losses, seconds_before = [], progress.seconds
        while (
            progress.share_of(recipe) < until and progress.seconds < seconds_before + _SAVE_SECONDS
        ):
            started = time.monotonic()
            cooling = (1 - progress.share_of(recipe)) / recipe.cooldown_share
            scale = min(1, cooling, max(progress.step / _WARM_UP_STEPS, 0.05))
            for _ in range(recipe.passes):
                loss = loss_per_token(batches.draw(recipe.rows, recipe.seed + progress.tokens))
                torch.autograd.backward(loss / recipe.passes)
                losses.append(loss.detach())
                progress.tokens += recipe.rows * ROW_LENGTH
            for optimiser, rates in zip(optimisers, peak_rates, strict=True):
                for group, rate in zip(optimiser.param_groups, rates, strict=True):
                    group["lr"] = rate * scale
                optimiser.step()
                optimiser.zero_grad()
            progress.step += 1
            if progress.step > 1:  # the first step compiles
                progress.seconds += time.monotonic() - started

        samples = (held_out.draw(recipe.rows, seed) for seed in range(_VALIDATION_BATCHES))
        validation = sum(loss_per_token(batch).item() for batch in samples) / _VALIDATION_BATCHES
        if scale < _SETTLED_SCALE:
            stale = validation >= progress.best_loss
            progress.stale_validations = progress.stale_validations + 1 if stale else 0
            progress.best_loss = min(validation, progress.best_loss)
        _save(checkpoint, network, layout, optimisers, progress)
        speed = len(losses) * recipe.rows * ROW_LENGTH / (progress.seconds - seconds_before)
        print(
            f"{progress.share_of(recipe):4.0%} {progress.seconds / 60:5.1f} min",
            f"{progress.tokens / 1e6:6.1f}M tokens, {speed:.0f} a second",
            f" loss {torch.stack(losses).mean():.4f}  validation {validation:.4f}",
            flush=True,
        )


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _optimisers(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    modules = list(network.modules())
    matrices = [m.weight for m in modules if isinstance(m, torch.nn.Linear)]
    sparse = [m.weight for m in modules if isinstance(m, torch.nn.Embedding) and m.sparse]
    taken = set(map(id, matrices + sparse))
    rest = [parameter for parameter in network.parameters() if id(parameter) not in taken]
    return [
        torch.optim.Muon(matrices, recipe.matrix_rate, weight_decay=0.02),
        torch.optim.SparseAdam(sparse, recipe.sparse_rate, betas=(0.8, 0.99)),
        torch.optim.AdamW(rest, recipe.table_rate, (0.9, 0.98), weight_decay=0.01, fused=True),
    ]


def _adopt(network: Network, layout: dict[str, Any], earlier: dict[str, Any]) -> Progress:
    """Take the weights of a run on other prepared data, matching vocabularies by their words."""
    weights = earlier["network"]
    for name, vocabulary in layout["vocabularies"].items():
        if (key := f"factors.{name}.weight") in weights:
            rows = {word: row for row, word in enumerate(earlier["layout"]["vocabularies"][name])}
            weights[key] = weights[key][[rows.get(word, 0) for word in vocabulary]]
    network.load_state_dict(weights)
    return Progress(tokens=earlier["progress"]["tokens"])


def _save(
    path: Path,
    network: Network,
    layout: dict[str, Any],
    optimisers: list[torch.optim.Optimizer],
    progress: Progress,
) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    state = {
        "sizes": asdict(network.sizes),
        "layout": layout,
        "network": network.state_dict(),
        "optimisers": [optimiser.state_dict() for optimiser in optimisers],
        "progress": asdict(progress),
    }
    torch.save(state, path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)


def load_network(checkpoint: Path) -> tuple[Network, dict[str, Any]]:
    saved = torch.load(checkpoint, map_location="cpu")
    network = Network(Sizes(**saved["sizes"]), saved["layout"])
    network.load_state_dict(saved["network"])
    return network.eval().requires_grad_(False), saved["layout"]

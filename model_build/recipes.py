"""Named settings for `train`."""

from dataclasses import dataclass

from model_build.network import Sizes


@dataclass(frozen=True)
class Recipe:
    sizes: Sizes
    minutes: float
    rows: int  # of 64 tokens, in one pass through the network
    passes: int  # for each update
    matrix_rate: float = 0.008
    table_rate: float = 0.002
    sparse_rate: float = 0.01
    cooldown_share: float = 0.9
    validations: int = 20
    patience: int = 8  # validations without a new best, before training stops early
    compiled: bool = True
    seed: int = 0
    steps: int | None = None  # a budget in updates instead of minutes, for runs that must repeat


_SHIPPED = Sizes(layers=6, width=256, heads=4, feed_forward=512)
RECIPES = {
    "cpu": Recipe(_SHIPPED, minutes=120, rows=32, passes=4),
    "gpu": Recipe(_SHIPPED, minutes=8, rows=1024, passes=1),
    "miniature": Recipe(
        Sizes(2, 64, 2, 128), 0, rows=4, passes=1, validations=2, compiled=False, steps=300
    ),
}

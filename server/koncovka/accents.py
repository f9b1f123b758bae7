"""Accent-blind spelling, and how likely a writer is to get each accent wrong."""

from functools import lru_cache

_UNACCENTED = str.maketrans("áäčďéěĕëíìĺľňńóôöřšťúůüýž", "aacdeeeeiillnnooorstuuuyz")
_FOREIGN = frozenset("äëöüôľĺ")

# Right letter -> written letter -> its rate in learners' essays, rounded.
SLIPS: dict[str, dict[str, float]] = {
    "á": {"a": 0.17},
    "é": {"e": 0.13, "ě": 0.02},
    "í": {"i": 0.14},
    "ó": {"o": 0.2},
    "ú": {"u": 0.12, "ů": 0.02},
    "ů": {"u": 0.08, "ú": 0.005},
    "ý": {"y": 0.1},
    "ě": {"e": 0.065, "é": 0.01},
    "č": {"c": 0.01},
    "ď": {"d": 0.05},
    "ň": {"n": 0.15},
    "ř": {"r": 0.02},
    "š": {"s": 0.016},
    "ť": {"t": 0.05},
    "ž": {"z": 0.02},
    "a": {"á": 0.011},
    "e": {"ě": 0.003, "é": 0.003},
    "i": {"í": 0.03},
    "o": {"ó": 0.0004},
    "u": {"ů": 0.004, "ú": 0.0005},
    "y": {"ý": 0.018},
    "c": {"č": 0.002},
    "d": {"ď": 0.0002},
    "n": {"ň": 0.0007},
    "r": {"ř": 0.001},
    "s": {"š": 0.0015},
    "t": {"ť": 0.0003},
    "z": {"ž": 0.004},
}
_LOOK_ALIKES = {"ĕ": "ě", "ì": "í"}  # from other keyboards
_UNLISTED_SLIP = 0.0003
_TYPED_WITHOUT_ACCENTS = 0.03


def skeleton(lowercase: str) -> str:
    """The word without accents, letter for letter."""
    return lowercase if lowercase.isascii() else lowercase.translate(_UNACCENTED)


def has_foreign_accent(lowercase: str) -> bool:
    return not _FOREIGN.isdisjoint(lowercase)


@lru_cache(maxsize=4096)
def slip_odds(right: str, written: str) -> float:
    """The odds of writing `written` for `right`, two spellings of one skeleton."""
    odds = 1.0
    for meant, typed in zip(right, written, strict=True):
        if meant not in (typed, _LOOK_ALIKES.get(typed)):
            odds *= SLIPS.get(meant, {}).get(typed, _UNLISTED_SLIP)
    return max(odds, _TYPED_WITHOUT_ACCENTS) if written.isascii() else odds

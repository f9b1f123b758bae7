"""Checks Czech endings and accents, offline. The functions mirror the commands.

Keywords are the settings of `koncovka.toml`. The library reads no settings file and no ignores.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from koncovka.conllu import Token
    from koncovka.errors import KoncovkaError
    from koncovka.findings import Finding
    from koncovka.library import check, fix, forms, inflect, tag
    from koncovka.tables import InflectedForm

__all__ = [
    "Finding",
    "InflectedForm",
    "KoncovkaError",
    "Token",
    "check",
    "fix",
    "forms",
    "inflect",
    "tag",
]


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command can set NumPy up before it loads."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("koncovka.library"), name)


def __dir__() -> list[str]:
    return __all__

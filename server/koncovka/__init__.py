"""Checks Czech endings and accents, offline. The functions mirror the commands.

Keywords are the settings of `koncovka.toml`. The library reads no settings file and no ignores.
"""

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

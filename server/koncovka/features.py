"""A token as the network sees it: a few strings, whose embeddings are summed."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from koncovka.accents import skeleton
from koncovka.cells import CellSet
from koncovka.morphology import Morphology, Reading
from koncovka.tokens import normalised

MARK = "#"
MAX_TOKENS = 64
SEPARATOR = "￨"  # CTranslate2's, between the factors of a token
LONGEST_WORD = 48
_KNOWN_COUNT = 0.02
_QUOTES = str.maketrans("„“”‚‘’»«'–—…" + SEPARATOR, '"""""""""--.|')


class Factors(NamedTuple):
    word: str
    lemma: str
    last_three: str
    last_two: str
    first_two: str
    shape: str
    kind: str
    evidence: str
    exact_cells: str
    more_exact_cells: str
    respelled_cells: str
    more_respelled_cells: str


@dataclass(slots=True)
class Word:
    token: str
    text: str  # normalised, without the mark
    marked: bool
    known: bool  # as a Czech word, whatever its accents
    factors: str
    likeliest_cells: CellSet
    _readings: list[Reading] | Callable[[], list[Reading]]

    @property
    def readings(self) -> list[Reading]:
        readings = self._readings
        self._readings = readings = readings if isinstance(readings, list) else readings()
        return readings


def analyse(token: str, morphology: Morphology) -> Word:
    marked = len(token) > 1 and token[0] == MARK
    text = normalised(token[marked:])[:LONGEST_WORD]
    lower = text.lower().translate(_QUOTES)
    readings = []
    if text.isalpha() and len(lower) == len(text):
        readings = morphology.lemma_readings(text) if marked else morphology.readings(text)
    elif text[:1].isdigit():
        # Small numbers govern cases of their own; of the others only the length matters.
        lower = lower if len(lower) <= 2 else "".join("0" if c.isdigit() else c for c in lower)
    exact = [reading for reading in readings if reading.form == lower]
    respelled = [reading for reading in readings if reading.form not in (lower, "")]
    factors = Factors(
        skeleton(lower),
        readings[0].lexeme.plain_lemma + readings[0].lexeme.kind[0] if readings else "-",
        lower[-3:] or "-",
        lower[-2:] or "-",
        skeleton(lower[:2]) or "-",
        MARK * marked + _shape(text),
        _kind(readings),
        _evidence(readings, exact, respelled),
        *_two_cell_sets(exact),
        *_two_cell_sets([reading for reading in readings if reading.form != lower]),
    )
    cells = readings[0].cells if readings and readings[0].form and not marked else 0
    known = any(r.form and r.weight > _KNOWN_COUNT and r.lexeme.kind[0] != "F" for r in readings)
    return Word(token, text, marked, known, SEPARATOR.join(factors), cells, readings)


def cells_in(factor: str) -> tuple[CellSet, bool]:
    """Decode one of the cell factors into its cells and whether they are colloquial."""
    return int(factor.rstrip("~"), 16), factor.endswith("~")


def _two_cell_sets(readings: list[Reading]) -> list[str]:
    names, seen = [], 0
    for reading in readings:
        if reading.cells & ~seen:
            names.append(f"{reading.cells:x}{'~' * reading.colloquial}")
            seen |= reading.cells
    return [*names, "0", "0"][:2]


def _shape(text: str) -> str:
    if not text.isalpha():
        return "digits" if text[:1].isdigit() else "symbol"
    letter_case = "lower" if text[0].islower() else "upper" if text[1:].isupper() else "title"
    return letter_case + ("" if text.isascii() else "+accent")


def _kind(readings: list[Reading]) -> str:
    if not readings:
        return "-"
    lexeme = readings[0].lexeme
    bare = "lemma" if readings[0].is_lemma else "rival" * any(r.is_lemma for r in readings)
    return "".join(lexeme.kind) + "name" * lexeme.lemma[0].isupper() + bare


def _evidence(readings: list[Reading], exact: list[Reading], respelled: list[Reading]) -> str:
    """What the corpus counts say: how common the word is, and how common its other spellings."""
    if not readings:
        return "unknown"
    as_written, otherwise = (sum([r.weight for r in group]) for group in (exact, respelled))
    if not readings[0].form and (exact or respelled):
        lead = _level(readings[0].weight / (as_written + otherwise), 2, 3)
        return f"invented or {'exact' if exact else 'respelled'}{lead}"
    if exact and respelled:
        return f"either{_level(as_written / otherwise, 1, 8)}"
    if exact:
        rival = _level(exact[1].weight / exact[0].weight, 2, 3) if exact[1:] else ""
        return f"exact{_level(as_written, 2, 3)},{rival}"
    return f"{'respelled' if respelled else 'invented'}{_level(readings[0].weight, 1.5, 6)}"


def _level(value: float, step: float, limit: int) -> int:
    return max(-limit, min(limit, round(log(value) / step)))

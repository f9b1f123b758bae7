"""A word's declension or conjugation, as a list of forms and as a grid."""

from collections import defaultdict
from typing import NamedTuple

from koncovka.cells import CELLS, Cell, members
from koncovka.features import LONGEST_WORD
from koncovka.messages import Catalogue
from koncovka.morphology import Form, Lexeme, Morphology
from koncovka.tokens import normalised

_MOST_LEXEMES = 3
_RIVAL_SHARE = 0.1
_CELL_ORDER = {cell: number for number, cell in enumerate(CELLS)}
_VERB_ORDER = ("infinitive", "present", "future", "past", "imperative", "short", "transgressive")


class InflectedForm(NamedTuple):
    word: str
    lemma: str
    form: str
    tag: str


class Grid(NamedTuple):
    columns: list[str]
    rows: list[tuple[str, list[str]]]
    marked: tuple[int, int] | None


def lexemes_of(word: str, morphology: Morphology) -> list[Lexeme]:
    """Likeliest first. A common word that is not quite the one asked for is no answer."""
    text = normalised(word)
    if not text.isalpha() or len(text) > LONGEST_WORD:
        return []
    readings = morphology.lemma_readings(text)
    plausible = [r.lexeme for r in readings if r.weight >= _RIVAL_SHARE * readings[0].weight]
    return list(dict.fromkeys(plausible))[:_MOST_LEXEMES]


def standard_forms(lexeme: Lexeme) -> list[Form]:
    """In the order of the cells, the preferred variant first."""
    forms = [form for form in lexeme.forms() if form.slot.standard] or lexeme.forms()
    return sorted(forms, key=lambda form: (members(form.slot.cells)[0], -form.frequency))


def spelled(form: Form, lexeme: Lexeme) -> str:
    """With the lemma's capitals."""
    if lexeme.stem and lexeme.lemma.lower().startswith(lexeme.stem):
        return lexeme.lemma[: len(lexeme.stem)] + form.slot.ending
    return form.text.capitalize() if lexeme.lemma[0].isupper() else form.text


def forms_of(word: str, morphology: Morphology) -> list[InflectedForm]:
    return [
        InflectedForm(word, lexeme.lemma, spelled(form, lexeme), lexeme.tag(form.slot))
        for lexeme in lexemes_of(word, morphology)
        for form in standard_forms(lexeme)
    ]


def grid_of(lexeme: Lexeme, catalogue: Catalogue, marked: Cell | None = None) -> Grid:
    by_cell: defaultdict[Cell, list[Form]] = defaultdict(list)
    for form in standard_forms(lexeme):
        for number in members(form.slot.cells):
            by_cell[CELLS[number]].append(form)
    groups = {cell.group for cell in by_cell}
    across = "gender" if groups <= {"agreeing", "short"} else "number"

    def place(cell: Cell) -> tuple[Cell, str]:
        row = cell._replace(**{across: ""})
        return row._replace(gender="") if cell.group == "noun" else row, getattr(cell, across)

    def order(cell: Cell) -> tuple[int, str, str, int]:
        rank = _VERB_ORDER.index(cell.group) if cell.group in _VERB_ORDER else -1
        return (
            rank,
            cell.number.replace("S", "") * (across == "gender"),
            cell.case,
            _CELL_ORDER[cell],
        )

    texts: defaultdict[tuple[Cell, str], dict[str, None]] = defaultdict(dict)
    for cell in sorted(by_cell, key=order):
        ranked = sorted(by_cell[cell], key=lambda form: -form.frequency)
        texts[place(cell)] |= dict.fromkeys(spelled(form, lexeme) for form in ranked)
    rows = list(dict.fromkeys(row for row, _ in texts))
    columns = [c for c in "MIFNSP" if any(c == column for _, column in texts)] or [""]
    # A form with no number, such as the infinitive, stands in the first column.
    cells = [
        [
            ", ".join(texts.get((row, c)) or texts.get((row, "" if c == columns[0] else c), ()))
            for c in columns
        ]
        for row in rows
    ]
    position = None
    if marked in by_cell and marked:
        row, column = place(marked)
        position = rows.index(row), columns.index(column) if column else 0
    return Grid(
        [catalogue.text(across, column) for column in columns],
        [(catalogue.row_name(row), line) for row, line in zip(rows, cells, strict=True)],
        position,
    )

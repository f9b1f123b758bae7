"""Verdicts and cells in the user's language."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from koncovka.cells import Cell
from koncovka.morphology import Lexeme
from koncovka.settings import Language
from koncovka.verdicts import Verdict

# The questions by which Czech schools and textbooks teach the cases, in any language.
_QUESTIONS = {
    "1": "kdo? co?",
    "2": "koho? čeho?",
    "3": "komu? čemu?",
    "4": "koho? co?",
    "5": "oslovujeme, voláme",
    "6": "o kom? o čem?",
    "7": "s kým? s čím?",
}
_DIRECTION_OR_PLACE = {"4": "kam?", "6": "kde?", "7": "kde?"}
_SPATIAL_PREPOSITIONS = {"na", "nad", "pod", "před", "za", "mezi"}


class Catalogue:
    def __init__(self, language: Language) -> None:
        path = Path(__file__).with_name("catalogues") / f"{language}.toml"
        self._texts: dict[str, dict[str, str]] = tomllib.loads(path.read_text(encoding="utf-8"))

    def text(self, section: str, key: str, **values: str) -> str:
        return self._texts[section].get(key, "").format(**values)

    def message(self, verdict: Verdict, hints: bool) -> str:
        best = verdict.suggestions[0]
        form = self.form_name(best.cell)
        key: str = verdict.reason or ("plain" if form else "unnamed")
        if verdict.code == "diacritics":
            key = "diacritics"
        cause = verdict.cause_as_written if hints else verdict.cause
        advice = self.text("message", key, word=verdict.word, cause=cause, form=form)
        if not hints:
            return self.text("message", "answer", advice=advice, fix=best.text)
        if key in ("diacritics", "sound") or not best.cell.case:
            return advice
        return self.text("message", "hint", advice=advice, question=_QUESTIONS[best.cell.case])

    def form_name(self, cell: Cell, in_full: bool = False) -> str:
        """Such as "locative (6th case), plural" or "past, feminine, singular"."""
        if not cell.case:
            return self._joined(cell, ("group", "person", "gender", "number"))
        case = f"{self.text('case', cell.case)} ({self.text('ordinal', cell.case)})"
        if cell.group == "preposition":
            return f"{self.text('group', cell.group)} + {case}"
        fields = ["gender"] * (cell.group == "agreeing") + ["number"] * (
            in_full or cell.number == "P"
        )
        return ", ".join(filter(None, [case, self._joined(cell, fields)]))

    def row_name(self, cell: Cell) -> str:
        group = [] if cell.case else ["group"]
        return self._joined(cell, [*group, "case", "person", "gender", "number", "variant"])

    def title(self, lexeme: Lexeme) -> str:
        notes = [
            self.text("gender", lexeme.kind.gender),
            self.text("action", "guessed") * lexeme.guessed,
        ]
        return lexeme.lemma + f" ({', '.join(filter(None, notes))})" * any(notes)

    def labels(self, cells: Sequence[Cell], preposition: str = "") -> list[str]:
        """For each of several forms, what sets it apart from the first."""
        differences = [_differences(cell, cells[0]) for cell in cells[1:]]
        first = [field for field in Cell._fields if any(field in d for d in differences)]
        cases = {cell.case for cell in cells}
        spatial = preposition.lower() in _SPATIAL_PREPOSITIONS and "4" in cases and len(cases) > 1
        labels = []
        for number, (cell, fields) in enumerate(zip(cells, [first, *differences], strict=False)):
            question = _DIRECTION_OR_PLACE.get(cell.case, "") * (spatial and "case" in fields)
            named = self._joined(cell, [f for f in fields if not (question and f == "case")])
            label = ", ".join(filter(None, [question, named]))
            labels.append(label or self.text("variant", "other") * (number > 0))
        return labels

    def _joined(self, cell: Cell, fields: Sequence[str]) -> str:
        if cell.number == "S" and cell.gender in ("M", "I") and cell.case != "4":
            cell = cell._replace(gender="Y")  # animacy makes no difference here
        return ", ".join(filter(None, (self.text(f, getattr(cell, f)) for f in fields)))


def _differences(cell: Cell, other: Cell) -> list[str]:
    fields = [
        f for f, mine, theirs in zip(Cell._fields, cell, other, strict=True) if mine != theirs
    ]
    return [field for field in fields if field != "group" or not cell.case]


catalogue = cache(Catalogue)

"""A looked-up word as a hover, and a marked lemma as completions."""

import re

from koncovka.lookup import Lookup
from koncovka.lsp.actions import Json
from koncovka.lsp.positions import Positions
from koncovka.messages import Catalogue
from koncovka.tables import Grid, grid_of

_MOST_COMPLETIONS = 8
_TEXT_KIND = 1


def hover(found: Lookup, positions: Positions, names: Catalogue, hints: bool) -> Json | None:
    lexeme, cell = found.parsed.lexeme, found.parsed.cell
    if (found.word.marked or not lexeme) and found.choices:
        lexeme, cell = found.choices[0].lexeme, found.choices[0].cell
    if not lexeme and not found.parsed.cell.case:
        return None
    title = names.title(lexeme) if lexeme else found.word.text
    parts = [f"**{_escaped(title)}**: {names.form_name(cell, in_full=True)}".removesuffix(": ")]
    if lexeme and len({form.text for form in lexeme.forms() if form.slot.standard}) > 1:
        # A hint keeps the answer back, so its table marks nothing.
        parts.append(_table(grid_of(lexeme, names, None if hints else cell)))
    contents = {"kind": "markdown", "value": "\n\n".join(parts)}
    return {"contents": contents, "range": positions.range(*found.span)}


def completions(found: Lookup, positions: Positions, names: Catalogue) -> list[Json]:
    place = positions.range(*found.span)
    return [
        {
            "label": (text := choice.in_place_of(found.word)),
            "kind": _TEXT_KIND,
            "detail": names.form_name(choice.cell, in_full=True),
            "sortText": str(rank),
            "filterText": found.word.token,
            "preselect": rank == 0,
            "textEdit": {"range": place, "newText": text},
        }
        for rank, choice in enumerate(found.choices[:_MOST_COMPLETIONS])
    ]


def _table(grid: Grid) -> str:
    lines = [["", *grid.columns], [":---"] * (1 + len(grid.columns))]
    for row, (name, cells) in enumerate(grid.rows):
        texts = map(_escaped, cells)
        lines.append(
            [name, *(f"**▸ {t}**" if (row, c) == grid.marked else t for c, t in enumerate(texts))]
        )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#!$]", r"\\\g<0>", text)

import pytest

import koncovka
from koncovka.cells import CELLS, Cell, cells_of, members


def first_form(word, prefix):
    return next(form.form for form in koncovka.forms(word) if form.tag.startswith(prefix))


@pytest.mark.parametrize(
    ("word", "tag", "form"),
    [
        ("pes", "NNMS7", "psem"),
        ("Praha", "NNFS6", "Praze"),
        ("člověk", "NNMP2", "lidí"),
        ("dítě", "NNFP1", "děti"),
        ("nejlepší", "AAFP2", "nejlepších"),
        ("nevadit", "VB-S---1", "nevadím"),
        ("jít", "VpQW", "šla"),
        ("kocka", "NNFS7", "kočkou"),
        ("blogerník", "NNMP6", "blogernících"),
        ("šmrdlovat", "VB-S---3", "šmrdluje"),
        ("éforika", "NNFS6", "éforice"),
    ],
)
def test_forms(word, tag, form):
    assert first_form(word, tag) == form


def test_colloquial_forms_are_never_offered():
    offered = {form.form for form in koncovka.forms("dobrý")}
    assert "dobrými" in offered and not offered & {"dobrej", "dobrýho", "dobrejma"}


@pytest.mark.parametrize(
    ("tag", "form", "cells"),
    [
        ("VpQW---XR-AA---", "byla", [Cell("past", "F", "S"), Cell("past", "N", "P")]),
        ("PH-S3--1-------", "mi", [Cell("pronoun", case="3", variant="clitic")]),
        ("P5FS4--3-------", "ni", [Cell("third", "F", "S", "4", variant="prepositional")]),
        ("J,-----------m-", "abychom", [Cell("conditional", number="P", person="1")]),
        ("RV--6----------", "ve", [Cell("preposition", case="6", variant="vocalised")]),
    ],
)
def test_cells_of_tags(tag, form, cells):
    assert [CELLS[index] for index in members(cells_of(tag, form))] == cells

import re
import tomllib
from importlib.resources import files

import pytest

from koncovka.cells import Cell
from koncovka.messages import catalogue


def placeholders(language):
    texts = tomllib.loads((files("koncovka") / f"catalogues/{language}.toml").read_text("utf-8"))
    return {
        (name, key): set(re.findall(r"{\w+}", text))
        for name, section in texts.items()
        for key, text in section.items()
    }


@pytest.mark.parametrize("language", ["cs", "uk"])
def test_translations_are_complete(language):
    assert placeholders(language) == placeholders("en")


@pytest.mark.parametrize(
    ("cells", "preposition", "labels"),
    [
        ([Cell("noun", "F", "S", "7"), Cell("noun", "F", "P", "7")], "s", ["singular", "plural"]),
        ([Cell("noun", "F", "S", "6"), Cell("noun", "F", "S", "4")], "na", ["kde?", "kam?"]),
        ([Cell("past", "M", "S"), Cell("past", "F", "S")], "", ["masculine", "feminine"]),
        (
            [Cell("present", "", "S", person="3"), Cell("past", "F", "S")],
            "",
            ["present, 3rd person", "past, feminine"],
        ),
        ([Cell("noun", "M", "S", "3")] * 2, "", ["", "variant"]),
    ],
)
def test_labels_say_what_differs(cells, preposition, labels):
    assert catalogue("en").labels(cells, preposition) == labels

import subprocess
import sys
from pathlib import PurePath

import pytest

from koncovka.formats import Format, format_of_language, format_of_path


@pytest.mark.parametrize(
    ("format", "paths", "languages"),
    [
        ("text", ["a.txt", "A.TXT"], ["plaintext", "text", "Plain Text"]),
        ("markdown", ["a/README.md", "a.Rmd"], ["markdown", "quarto"]),
        ("latex", ["a.b.tex"], ["latex", "tex", "plaintex", "LaTeX"]),
        ("html", ["a.HTM", "a.xhtml"], ["html"]),
        ("commit", [".git/COMMIT_EDITMSG", "MERGE_MSG"], ["gitcommit", "git-commit", "scminput"]),
        (None, ["a.py", "Makefile", "md", ""], ["python", ""]),
    ],
)
def test_detection(format: Format | None, paths: list[str], languages: list[str]) -> None:
    assert {format_of_path(PurePath(path)) for path in paths} == {format}
    assert {format_of_language(language) for language in languages} == {format}


def test_a_parser_loads_only_when_used() -> None:
    program = (
        "import sys; from koncovka.formats import passages; passages('a', 'text');"
        "assert not {'pyromark', 'koncovka.formats.latex'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

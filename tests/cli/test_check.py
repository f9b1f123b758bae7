import json
import shutil
import subprocess
import sys

import pytest

from koncovka.cli import files
from koncovka.model_folder import SHIPPED

WRONG = "Byl jsem v Praha.\n"


def found(result, *fields):
    return [tuple(finding[field] for field in fields) for finding in json.loads(result.out)]


def test_report_for_people():
    done = subprocess.run(
        [sys.executable, "-m", "koncovka", "check"], input=WRONG.encode(), capture_output=True
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert done.stdout.decode().splitlines() == [
        "-:1:12: After “v”, use the locative (6th case): Praze [base-form]",
        "  Byl jsem v Praha.",
        "             ^^^^^ Praze",
    ]


def test_colour_on_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[1;31mPraha\x1b[0m" in cli("check", stdin=WRONG).out


def test_clean_text(cli):
    assert cli("check", stdin="Byl jsem v Praze.") == (0, "", "")
    assert cli("check", "--format=json") == (0, "[]\n", "")


def test_json(cli, write):
    write("a.txt", "Ahoj!\n\n" + WRONG)
    result = cli("check", "--format=json", "a.txt")
    fields = ("path", "start", "end", "line", "column", "word", "code", "suggestions")
    assert found(result, *fields) == [("a.txt", 18, 23, 3, 12, "Praha", "base-form", ["Praze"])]


def test_github(cli, write):
    write("a,b.txt")
    assert cli("check", "--format=github", "a,b.txt").out == (
        "::warning file=a%2Cb.txt,line=1,col=12,endColumn=16,title=koncovka base-form"
        "::After “v”, use the locative (6th case): Praze\n"
    )


def test_the_extension_picks_the_format(cli, write):
    for name in ("a.md", "a.txt"):
        write(name, "```\n\n" + WRONG + "\n```\n")
    assert found(cli("check", "--format=json", "a.md", "a.txt"), "path") == [("a.txt",)]
    assert cli("check", "--input=markdown", "a.txt").status == 0


def test_folders_honour_gitignore(cli, write):
    for name in ("a.md", "b.py", ".hidden/c.md", "out/d.md", "x.txt", "keep/x.txt", "keep/e.tex"):
        write(f"docs/{name}")
    write(".git/HEAD", "")
    write(".gitignore", "out/\nbuild\\\n[z-a]\nx.txt\n")
    write("docs/keep/.gitignore", "!x.txt\n*.tex\n")
    paths = [
        path.replace("\\", "/") for (path,) in found(cli("check", "--format=json", "docs"), "path")
    ]
    assert paths == ["docs/a.md", "docs/keep/x.txt"]


def test_one_bad_file_does_not_stop_the_others(cli, write):
    write("old.txt", "Žiju v Praha.".encode("cp1250"))
    write("good.txt")
    result = cli("check", "--format=json", "missing.txt", "old.txt", "good.txt")
    assert (result.status, found(result, "path")) == (2, [("good.txt",)])
    missing, old = result.err.splitlines()
    assert missing == "koncovka: missing.txt: No such file or directory"
    assert old.startswith("koncovka: old.txt: not utf-8 text") and "--encoding" in old


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-16-le", "utf-32"])
def test_other_encodings_are_refused_until_named(cli, write, encoding):
    write("a.txt", "Žiju v Praha.".encode(encoding))
    assert "--encoding" in cli("check", "a.txt").err
    assert found(cli("check", "--format=json", "--encoding", encoding, "a.txt"), "start") == [(7,)]


def test_byte_order_mark_and_crlf(cli, write):
    write("a.txt", "\ufeffByl jsem v Praha.\r\n\r\nByl jsem v Praha.\r\n")
    assert found(cli("check", "--format=json", "a.txt"), "line", "column") == [(1, 12), (3, 12)]


def test_a_file_past_the_limit_is_refused(cli, write, monkeypatch):
    monkeypatch.setattr(files, "_MAX_BYTES", 10)
    result = cli("check", write("a.txt"))
    assert result.status == 2 and "larger than the limit" in result.err


def test_text_cannot_steer_the_terminal(cli):
    out = cli("check", stdin="Byl jsem v Praha. \x1b[2J").out
    assert "Praze" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.json", None, "model.json: No such file"),
        ("model.json", b"{", "model.json"),
        ("model.json", b'{"format": 2}', "format 2"),
        ("network/model.bin", b"", "network/model.bin is damaged"),
        ("morphology/bases.marisa", None, "bases.marisa: No such file"),
    ],
)
def test_a_broken_model_folder_gives_one_line(cli, tmp_path, name, content, cause):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    (model / name).unlink() if content is None else (model / name).write_bytes(content)
    for command in (["check"], ["inflect", "#pes"], ["forms", "pes"], ["tag"], ["serve"]):
        result = cli(*command, "--model", model, stdin=WRONG)
        assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
        assert cause in result.err


def test_settings_layers(cli, write, user_folders):
    (user_folders / "koncovka.toml").write_text('language = "uk"\nhints = true\n')
    write("koncovka.toml", 'language = "cs"\n')
    write("sub/a.txt")
    assert "následuje lokál (6. pád) (o kom? o čem?)" in cli("check", "sub/a.txt").out
    english = cli("check", "--language=en", "sub/a.txt").out
    assert "locative" in english and "Praze" not in english


@pytest.mark.parametrize("setting", ['words = ["praha"]', "codes.base-form = false"])
def test_settings_that_silence(cli, write, setting):
    write("koncovka.toml", setting)
    assert cli("check", write("a.txt")).status == 0


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ('strictness = "hard"', "'strictness'"),
        ("hint = true", "'hint'"),
        ("codes.x = true", "'codes'"),
        ("= 1", "line 1"),
    ],
)
def test_a_wrong_setting_gives_one_message(cli, write, setting, named):
    write("koncovka.toml", setting)
    result = cli("check", write("a.txt"), write("b.txt"))
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert named in result.err and "koncovka.toml" in result.err


def test_ignoring_a_word_and_undoing_it(cli):
    cli("ignore", "Praha")
    assert (cli("ignore").out, cli("check", stdin=WRONG).status) == ("praha\n", 0)
    cli("ignore", "--undo", "Praha")
    assert (cli("ignore").out, cli("check", stdin=WRONG).status) == ("", 1)


def test_a_path_upwards_leaves_the_current_projects_settings(cli, write, tmp_path, monkeypatch):
    write("one/koncovka.toml", 'language = "cs"\n')
    write("other/a.txt")
    monkeypatch.chdir(tmp_path / "one")
    assert "locative" in cli("check", "../other/a.txt").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fix", "--encoding=cp1250", "a.txt"], "it is UTF-8, not cp1250"),
        (["check", "a.docx"], "save it as plain text"),
        (["check", "--model=~nobody-at-all/model", "a.txt"], "not a usable model folder"),
        (["ignore", "v Praha"], "not a single word"),
    ],
)
def test_a_refusal_names_its_cause(cli, write, arguments, cause):
    path = write("a.txt", "Včera jsem byl v Praha.")
    write("a.docx", b"PK")
    result = cli(*arguments)
    assert (result.status, cause in result.err) == (2, True)
    assert path.read_text("utf-8") == "Včera jsem byl v Praha."

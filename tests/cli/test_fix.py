import errno
import os
import sys

import pytest

WRONG, RIGHT = "Byl jsem v Praha.", "Byl jsem v Praze."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250", "utf-16"])
def test_every_other_byte_stays(cli, write, encoding):
    layout = "# Výlet \r\n\r\n{}\t \n\n`v Praha`\r"
    path = write("a.md", layout.format(WRONG).encode(encoding))
    assert cli("fix", "--encoding", encoding.removesuffix("-sig"), path).status == 0
    assert path.read_bytes() == layout.format(RIGHT).encode(encoding)


@posix
def test_the_mode_and_a_link_stay(cli, write, tmp_path):
    path = write("a.txt", WRONG)
    path.chmod(0o640)
    (tmp_path / "link.txt").symlink_to(path)
    cli("fix", "link.txt")
    assert (path.read_text("utf-8"), path.stat().st_mode & 0o777) == (RIGHT, 0o640)
    assert (tmp_path / "link.txt").is_symlink()


def test_diff_changes_nothing(cli, write):
    path = write("a.txt", WRONG + "\n")
    result = cli("fix", "--diff", "a.txt")
    assert result[:2] == (1, f"--- a.txt\n+++ a.txt\n@@ -1 +1 @@\n-{WRONG}\n+{RIGHT}\n")
    assert path.read_text("utf-8") == WRONG + "\n"


def test_an_uncertain_fix_is_only_listed(cli, write):
    path = write("a.txt", "Včera jsem být doma.")  # a man or a woman?
    result = cli("fix", "--strictness=thorough", path)
    assert (result.status, path.read_text("utf-8")) == (1, "Včera jsem být doma.")
    assert "byla" in result.out


def test_a_full_disk_loses_nothing(cli, write, tmp_path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("a.txt", WRONG)
    monkeypatch.setattr(os, "fsync", full)
    assert cli("fix", "a.txt") == (2, "", "koncovka: a.txt: No space left on device\n")
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == (WRONG, [path])


def test_a_save_during_the_check_is_not_overwritten(cli, write, monkeypatch):
    path = write("a.txt", WRONG)
    monkeypatch.setattr(os, "fsync", lambda handle: path.write_text("Ahoj."))
    assert "changed while" in cli("fix", path).err
    assert path.read_text("utf-8") == "Ahoj."

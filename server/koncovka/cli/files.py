"""Finding, reading and safely rewriting the user's files."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from koncovka.errors import KoncovkaError
from koncovka.formats import format_of_path
from koncovka.formats.limits import MAX_CHARACTERS

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

STANDARD_INPUT = Path("-")
_BOM = "\ufeff"
_MAX_BYTES = 2 * MAX_CHARACTERS
_OFFICE_SUFFIXES = (".doc", ".docx", ".odt", ".pdf", ".rtf")
Rules = list[tuple[Path, "GitIgnoreSpec"]]


class TextFile(NamedTuple):
    path: Path
    data: bytes
    encoding: str
    bom: str
    text: str  # without the byte-order mark


def read(path: Path, encoding: str) -> TextFile:
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    else:
        with path.open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise KoncovkaError(f"larger than the limit of {_MAX_BYTES // 10**6} MB")
    if path.suffix.lower() in _OFFICE_SUFFIXES:
        raise KoncovkaError("not a text file; save it as plain text in UTF-8")
    try:
        text = data.decode(encoding)
        if text.count("\0") > len(text) / 4:  # UTF-16 with no byte-order mark, or no text at all
            raise UnicodeError
    except UnicodeError as error:
        advice = "name its encoding with --encoding, such as cp1250 or utf-16"
        raise KoncovkaError(f"not {encoding} text; {advice}") from error
    # An 8-bit encoding reads any bytes, and a fix would then leave the file in two encodings.
    if not data.isascii() and len(text) == len(data) and _is_utf8(data):
        raise KoncovkaError(f"it is UTF-8, not {encoding}; leave out --encoding")
    return TextFile(path, data, encoding, _BOM * text.startswith(_BOM), text.removeprefix(_BOM))


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def rewrite(file: TextFile, text: str) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one whole."""
    if (file.bom + file.text).encode(file.encoding) != file.data:
        raise KoncovkaError(f"{file.encoding} would not write it back the same; see --encoding")
    try:
        data = (file.bom + text).encode(file.encoding)
    except UnicodeEncodeError as error:
        raise KoncovkaError(f"{file.encoding} cannot hold the fixed text") from error
    path = file.path.resolve()
    if file.path == STANDARD_INPUT or not path.is_file() or not os.access(path, os.W_OK):
        raise KoncovkaError("not a writable file")
    before = path.stat()
    handle, temporary = tempfile.mkstemp(prefix=".koncovka-", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(handle)
        if sys.platform != "win32":
            with suppress(PermissionError):
                os.chown(temporary, before.st_uid, before.st_gid)
        shutil.copymode(path, temporary)
        if path.read_bytes() != file.data:
            raise KoncovkaError("it changed while it was being checked")
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def walk(path: Path) -> Iterator[Path | OSError]:
    """A file itself, or a folder's documents that are neither hidden nor ignored by git."""
    if path == STANDARD_INPUT or not path.is_dir():
        return iter([path])
    folder = path.resolve()
    root = next((f for f in (folder, *folder.parents) if (f / ".git").exists()), folder)
    above = [parent for parent in reversed(folder.parents) if parent.is_relative_to(root)]
    return _documents(path, folder, [rule for parent in above for rule in _rules_in(parent)])


def _rules_in(folder: Path) -> Rules:
    path = folder / ".gitignore"
    if not path.is_file():
        return []
    from pathspec import GitIgnoreSpec  # slow to import

    spec = GitIgnoreSpec.from_lines([])
    for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        with suppress(ValueError, re.error):  # git too passes over a pattern such as "build\"
            spec += GitIgnoreSpec.from_lines([line])
    return [(folder, spec)]


def _documents(shown: Path, folder: Path, rules: Rules) -> Iterator[Path | OSError]:
    try:
        rules, children = rules + _rules_in(folder), sorted(folder.iterdir())
    except OSError as error:
        yield error
        return
    for child in children:
        if child.name.startswith(".") or child.is_symlink():
            continue
        suffix = "/" * child.is_dir()
        verdicts = (
            spec.check_file(child.relative_to(base).as_posix() + suffix).include
            for base, spec in reversed(rules)
        )
        if next((verdict for verdict in verdicts if verdict is not None), False):
            continue
        if suffix:
            yield from _documents(shown / child.name, child, rules)
        elif child.is_file() and format_of_path(child):
            yield shown / child.name

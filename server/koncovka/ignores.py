"""The findings and words that a user has ignored. SQLite makes the writes atomic and shared."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import platformdirs

from koncovka.errors import KoncovkaError
from koncovka.tokens import normalised

FORMAT_VERSION = 1
ANYWHERE = "*"
_WAIT_SECONDS = 10


class Ignore(NamedTuple):
    """A word beside one neighbour, or ANYWHERE."""

    word: str
    neighbour: str = ANYWHERE

    @classmethod
    def of(cls, word: str, neighbour: str = ANYWHERE) -> "Ignore":
        return cls(normalised(word).lower(), normalised(neighbour).lower())


class IgnoreStore:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_data_path("koncovka", appauthor=False) / "ignores.db"

    def read(self) -> frozenset[Ignore]:
        if not self.path.exists():
            return frozenset()
        with self._open() as database:
            if not database.execute("PRAGMA user_version").fetchone()[0]:
                return frozenset()
            return frozenset(map(Ignore._make, database.execute("SELECT * FROM ignores")))

    def add(self, ignore: Ignore) -> None:
        self._write("INSERT OR IGNORE INTO ignores VALUES (?, ?)", ignore)

    def remove(self, ignore: Ignore) -> None:
        self._write("DELETE FROM ignores WHERE word = ? AND neighbour = ?", ignore)

    def _write(self, statement: str, ignore: Ignore) -> None:
        with self._open() as database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(
                "CREATE TABLE IF NOT EXISTS ignores (word, neighbour, UNIQUE (word, neighbour))"
            )
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            database.execute(statement, ignore)
            database.execute("COMMIT")

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with closing(
                sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)
            ) as database:
                if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                    raise sqlite3.DatabaseError("a newer release wrote it")
                yield database
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise KoncovkaError(f"{self.path}: cannot use the stored ignores: {error}") from error

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from koncovka import KoncovkaError
from koncovka.ignores import Ignore, IgnoreStore


def test_writers_at_once_lose_nothing():
    entries = {Ignore(f"slovo{number}") for number in range(24)}
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda entry: IgnoreStore().add(entry), entries))
    assert IgnoreStore().read() == entries


def test_a_damaged_file_is_reported_and_kept():
    store = IgnoreStore()
    store.path.write_bytes(b"not a database" * 20)
    for action in (store.read, lambda: store.add(Ignore("pes"))):
        with pytest.raises(KoncovkaError, match=r"ignores\.db"):
            action()
    assert store.path.read_bytes() == b"not a database" * 20


def test_format_1_opens_and_a_later_one_is_left_alone():
    store = IgnoreStore()
    database = sqlite3.connect(store.path)
    database.executescript(
        "CREATE TABLE ignores (word, neighbour, UNIQUE (word, neighbour));"
        "INSERT INTO ignores VALUES ('pes', 's'), ('praha', '*'); PRAGMA user_version = 1"
    )
    assert store.read() == {Ignore("pes", "s"), Ignore("praha")}
    database.executescript("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(KoncovkaError, match="newer release"):
        store.add(Ignore("auto"))


def test_a_kill_in_the_middle_of_a_write_loses_nothing():
    store = IgnoreStore()
    store.add(Ignore("pes"))
    script = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute('PRAGMA cache_size = 1')
database.execute('DELETE FROM ignores')
database.executemany('INSERT INTO ignores VALUES (?, 1)', ([n] for n in range(20000)))
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script, store.path]).returncode == 9
    assert store.read() == {Ignore("pes")}

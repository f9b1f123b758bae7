"""The features of the corpora's commonest tokens, worked out in advance.

Most words are right, and for those a check needs nothing more of the morphology.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import marisa_trie
import numpy as np

from koncovka.features import SEPARATOR, Factors, Word, analyse
from koncovka.morphology import Morphology

_WIDTH = len(Factors._fields) + 1  # and the likeliest cells


class CommonWords:
    def __init__(self, folder: Path, morphology: Morphology) -> None:
        self._morphology = morphology
        self._tokens = marisa_trie.Trie().frombytes((folder / "common.marisa").read_bytes())
        with np.load(folder / "common.npz") as arrays:
            self._rows = arrays["rows"].data
            self._values = arrays["values"].tobytes().decode().split("\n")

    def word(self, token: str) -> Word:
        number = self._tokens.get(token)
        if number is None:
            return analyse(token, self._morphology)
        *factors, cells = map(
            self._values.__getitem__, self._rows[number * _WIDTH : (number + 1) * _WIDTH]
        )
        readings = partial(self._morphology.readings, token)
        return Word(token, token, False, True, SEPARATOR.join(factors), int(cells, 16), readings)


def write_common_words(folder: Path, tokens: Sequence[str]) -> None:
    morphology = Morphology(folder)
    analysed = (analyse(token, morphology) for token in tokens)
    fields = {
        word.token: [*word.factors.split(SEPARATOR), f"{word.likeliest_cells:x}"]
        for word in analysed
        if word.known and word.text == word.token
    }
    trie = marisa_trie.Trie(fields)
    numbers: dict[str, int] = {}
    rows = [
        numbers.setdefault(v, len(numbers))
        for n in range(len(trie))
        for v in fields[trie.restore_key(n)]
    ]
    trie.save(str(folder / "common.marisa"))
    values = np.frombuffer("\n".join(numbers).encode(), dtype=np.uint8)
    np.savez_compressed(folder / "common.npz", rows=np.array(rows, dtype=np.int32), values=values)

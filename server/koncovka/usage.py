"""Facts of usage learned from the corpora: verbs' cases, *v* against *ve*, frozen phrases."""

from collections.abc import Sequence

import msgspec

from koncovka.accents import skeleton

VOCALISED = {"v": "ve", "s": "se", "z": "ze", "k": "ke", "od": "ode", "před": "přede"}
PLAIN = {vocalised: plain for plain, vocalised in VOCALISED.items()}
ONSET_LENGTHS = (1, 2, 3, 4)
SURE_SHARE = 0.9


class Usage(msgspec.Struct, frozen=True):
    government: dict[str, str]  # verb -> the cases of its objects
    vocalised_share: dict[str, float]  # by `onset`
    filing: dict[str, str]  # the treebanks' part of speech, where the dictionary has another
    expressions: dict[str, list[str]]  # frozen or foreign, by their first word, longest first

    def expressions_in(self, words: Sequence[str]) -> dict[int, str]:
        """The index of each word that stands in a frozen expression, with the expression."""
        lower = [word.lower() for word in words]
        found: dict[int, str] = {}
        for start, first in enumerate(lower):
            for expression in self.expressions.get(first, ()):
                end = start + expression.count(" ") + 1
                if " ".join(lower[start:end]) == expression:
                    found = dict.fromkeys(range(start, end), expression) | found
        return found

    def preposition_before(self, preposition: str, word: str) -> str:
        """The preposition in the form that the next word asks for, or as it is if both will do."""
        plain = PLAIN.get(preposition, preposition)
        keys = (onset(plain, word, length) for length in reversed(ONSET_LENGTHS))
        share = next((self.vocalised_share[k] for k in keys if k in self.vocalised_share), 0.5)
        if share >= SURE_SHARE:
            return VOCALISED[plain]
        return plain if share <= 1 - SURE_SHARE else preposition


def onset(preposition: str, word: str, length: int) -> str:
    return f"{preposition} {skeleton(word.lower()[:length])}"

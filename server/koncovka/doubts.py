"""The words of a sentence that may need another form, less those that are not ours to judge."""

import re
from collections.abc import Sequence

from koncovka.accents import has_foreign_accent, skeleton
from koncovka.calibration import Code
from koncovka.cells import Action
from koncovka.features import Word
from koncovka.network import Chances
from koncovka.reader import Reader
from koncovka.spelling import Choice
from koncovka.tokens import token_spans
from koncovka.usage import PLAIN, VOCALISED, Usage

_LEAST_DOUBT = 0.35
# A word broken at a line's end, or an accent typed beside its letter: "Ma´m", "chut'".
_BREAK_IN_WORD = re.compile(r"(?<=[^\W\d])(?:[-\u00ad] +(?=[^\W\d])|(?<=[dtďť])['’])|[´ˇ]")


def doubted_words(
    sentence: str, words: Sequence[Word], chances: Chances, reader: Reader
) -> dict[int, list[Choice]]:
    usage, kept = reader.model.usage, chances[:, Action.KEEP].sum(axis=1).tolist()
    doubted = {
        index: choices
        for index, word in enumerate(words)
        if kept[index] < 1 - _LEAST_DOUBT
        and word.readings
        and not word.marked
        and doubt(choices := reader.speller(word).choices(chances[index])) >= _LEAST_DOUBT
        and _sounds_wrong(index, words, choices[0], usage)
        and not _is_foreign(word, choices[0])
    }
    if not doubted:
        return {}
    spared = {*usage.expressions_in([word.text for word in words]), *_fragments(sentence)}
    # A word alone, as in a list or a table, may be in any case.
    if sum(word.text.isalnum() for word in words) == 1:
        spared |= {
            i for i, (best, *_) in doubted.items() if code_of(words[i], best) != "diacritics"
        }
    return {index: choices for index, choices in doubted.items() if index not in spared}


def doubt(choices: list[Choice]) -> float:
    return sum(choice.chance for choice in choices)


def code_of(word: Word, best: Choice) -> Code:
    written = skeleton(word.text.lower())
    if written == skeleton(best.text):
        return "diacritics"
    return "base-form" if written == skeleton(best.lexeme.lemma.lower()) else "ending"


def _is_foreign(word: Word, best: Choice) -> bool:
    written = word.text.lower()
    if code_of(word, best) != "diacritics":
        return has_foreign_accent(written) and not word.known
    # Loans keep their "ó" or lose it as the writer likes.
    return written.replace("ó", "o") == best.text or has_foreign_accent(written + best.text)


def _sounds_wrong(index: int, words: Sequence[Word], best: Choice, usage: Usage) -> bool:
    """A preposition is judged by the next word as written: in "s pes" only the noun is wrong."""
    written = words[index].text.lower()
    if best.cell.group != "preposition" or skeleton(written) == skeleton(best.text):
        return True
    following = words[index + 1].text if index + 1 < len(words) else ""
    other_form = (VOCALISED | PLAIN).get(best.text, "")
    return usage.preposition_before(other_form, following) == best.text


def _fragments(sentence: str) -> list[int]:
    edges = {edge for gap in _BREAK_IN_WORD.finditer(sentence) for edge in gap.span()}
    spans = token_spans(sentence) if edges else ()
    return [index for index, span in enumerate(spans) if not edges.isdisjoint(span)]

"""Why a word needs its form, where the sentence shows it plainly. In doubt there is no reason."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from koncovka.cells import Cell
from koncovka.tagging import Parse
from koncovka.usage import Usage

ReasonKind = Literal["preposition", "agreement", "quantity", "government", "subject", "sound"]
# The other kinds raise a finding's confidence, but the trees confirm under 95% of them.
STATED_KINDS = ("preposition", "agreement", "government", "sound")
_NOMINAL = ("noun", "agreeing", "third", "pronoun", "numeral")
_VERBS = ("past", "present", "future", "imperative", "infinitive", "short", "transgressive")
_BOUNDARIES = ("punctuation", "conjunction", "other")
_JOINING = {"a", "i", "ani", "nebo", "či", "jako", "než", ",", "-", '"', "“", ")"}
_SUBJECT_PRONOUNS = {"já", "ty", "my", "vy", "on"}


class Reason(NamedTuple):
    kind: ReasonKind
    cause: int  # index of the word that asks for the form


def reason_for(index: int, words: Sequence[Parse], usage: Usage) -> Reason | None:
    """`words` is the sentence with its mistakes put right."""
    cell = words[index].cell
    if cell.group == "preposition":
        return Reason("sound", index + 1) if index + 1 < len(words) else None
    if cell.group in ("past", "present", "future"):
        return _subject(index, words)
    if cell.group not in _NOMINAL:
        return None
    if cell.group == "agreeing":
        return _agreement(index, words)
    before = _phrase_start(index, words) - 1
    if before >= 0:
        lead = words[before]
        if lead.cell.group == "preposition":
            return Reason("preposition", before) if lead.cell.case == cell.case else None
        if cell.case == "2" and lead.cell.group == "numeral" and lead.cell.case in "14":
            return Reason("quantity", before)
    return _government(index, before, words, usage)


def _agrees(one: Cell, other: Cell) -> bool:
    return (one.gender, one.number, one.case) == (other.gender, other.number, other.case)


def _phrase_start(index: int, words: Sequence[Parse]) -> int:
    head = words[index].cell
    while (
        index and words[index - 1].cell.group == "agreeing" and _agrees(words[index - 1].cell, head)
    ):
        index -= 1
    return index


def _agreement(index: int, words: Sequence[Parse]) -> Reason | None:
    own, lexeme = words[index].cell, words[index].lexeme
    if (lexeme and lexeme.lemma in ("který", "on", "jenž")) or words[index].text.lower() == "to":
        return None  # these stand for a noun more often than they go with one
    for later in range(index + 1, len(words)):
        cell = words[later].cell
        if not _agrees(cell, own):
            break
        if cell.group == "noun":
            return Reason("agreement", later)
    return None


def _clause(index: int, words: Sequence[Parse]) -> Iterator[int]:
    for step in (-1, 1):
        other = index + step
        while 0 <= other < len(words) and words[other].cell.group not in _BOUNDARIES:
            yield other
            other += step


def _full_verbs(index: int, words: Sequence[Parse]) -> list[int]:
    return [
        other
        for other in _clause(index, words)
        if words[other].cell.group in _VERBS
        and (lexeme := words[other].lexeme)
        and lexeme.plain_lemma != "být"
    ]


def _government(index: int, before: int, words: Sequence[Parse], usage: Usage) -> Reason | None:
    case = words[index].cell.case
    if before >= 0 and words[before].cell.group not in (
        *_VERBS,
        "pronoun",
        "adverb",
        "conditional",
    ):
        return None
    verbs = _full_verbs(index, words)
    earlier = [verb for verb in verbs if verb < index]
    if (len(earlier) != len(verbs) and len(verbs) > 1) or not verbs:
        return None
    verb = max(verbs)
    lexeme = words[verb].lexeme
    rivals = (
        other
        for other in _clause(index, words)
        if not before < other <= index
        and words[other].cell.case == case
        and _is_object(other, words)
    )
    if (
        lexeme
        and case in usage.government.get(lexeme.plain_lemma, "")
        and not any(True for _ in rivals)
    ):
        return Reason("government", verb)
    return None


def _is_object(index: int, words: Sequence[Parse]) -> bool:
    """Whether a word heads a phrase of its own, with no preposition, and is not reflexive."""
    word, before = words[index], _phrase_start(index, words) - 1
    return (
        word.cell.group in ("noun", "third", "pronoun")
        and word.text.lower() not in ("se", "si")
        and (before < 0 or words[before].cell.group != "preposition")
    )


def _subject(index: int, words: Sequence[Parse]) -> Reason | None:
    """Only a lone nominative that opens the clause: later ones may be objects or predicates."""
    verb = words[index]
    clause = sorted(_clause(index, words))
    nominatives = [o for o in clause if words[o].cell.case == "1" and _is_head(words[o])]
    if len(nominatives) != 1 or (at := nominatives[0]) > index:
        return None
    subject = words[at]
    fits = subject.cell.number in ("", verb.cell.number) and (
        not (verb.cell.gender and subject.cell.gender) or verb.cell.gender == subject.cell.gender
    )
    other_person = verb.cell.person in ("1", "2") and not _is_personal(subject)
    start = clause[0] - 1
    joined = start >= 0 and words[start].text.lower() in _JOINING
    other_verb = any(words[other].cell.group in _VERBS for other in range(clause[0], index))
    return Reason("subject", at) if fits and not (other_person or joined or other_verb) else None


def _is_head(word: Parse) -> bool:
    return word.cell.group == "noun" or _is_personal(word)


def _is_personal(word: Parse) -> bool:
    return word.lexeme is not None and word.lexeme.lemma in _SUBJECT_PRONOUNS

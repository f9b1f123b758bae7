"""What is doubtful in one sentence, before any setting has a say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from koncovka.accents import has_foreign_accent, skeleton
from koncovka.calibration import Code, Evidence, chance, evidence, merit
from koncovka.cells import Action, Cell
from koncovka.features import Word
from koncovka.language import is_czech
from koncovka.network import Answer
from koncovka.reader import Reader
from koncovka.reasons import STATED_KINDS, ReasonKind, reason_for
from koncovka.spelling import Choice, cased_like
from koncovka.tagging import Parse, parse
from koncovka.tokens import Span, token_spans
from koncovka.usage import Usage

_LEAST_DOUBT = 0.35
_MOST_SUGGESTIONS = 3
_RIVAL_SHARE = 0.06
_PHRASE_DOUBT = 0.5
_SURE_CASE = 0.75  # a reason names a case, so it must not be a toss-up
_SURE_DOUBT = 0.95
_PHRASE_GROUPS = ("noun", "agreeing", "numeral", "pronoun", "third")


class Suggestion(NamedTuple):
    text: str
    cell: Cell


class Change(NamedTuple):
    span: Span
    text: str


class Verdict(NamedTuple):
    span: Span  # in the sentence
    word: str
    neighbour: str  # with the word, it names the finding wherever the sentence moves
    code: Code
    merit: float  # decides whether it is shown
    confidence: float  # the chance that the first suggestion is right
    evidence: Evidence
    suggestions: list[Suggestion]
    reason: ReasonKind | None
    cause: str
    phrase: list[Change]  # every change that the word's phrase needs, if there are several


def judge(sentence: str, words: Sequence[Word], answer: Answer, reader: Reader) -> list[Verdict]:
    chances, calibration = answer.chances, reader.model.calibration
    suspects = np.flatnonzero(chances[:, Action.KEEP].sum(axis=1) < 1 - _LEAST_DOUBT).tolist()
    usage = reader.model.usage
    doubted = {
        index: choices
        for index in suspects
        if words[index].readings
        and not words[index].marked
        and _doubt(choices := reader.speller(words[index]).choices(chances[index])) >= _LEAST_DOUBT
        and _sounds_wrong(index, words, choices[0], usage)
        and not _respells_a_foreign_word(words[index], choices[0])
    }
    for index in usage.expressions_in([word.text for word in words]) if doubted else ():
        doubted.pop(index, None)
    if not doubted or not is_czech(words):
        return []
    spans = list(token_spans(sentence))
    mended = parse(words, chances)
    for index, (best, *_) in doubted.items():
        mended[index] = Parse(best.in_place_of(words[index]), best.cell, best.lexeme, None)
    likely = {index for index, choices in doubted.items() if _doubt(choices) >= _PHRASE_DOUBT}
    sure = {index for index, choices in doubted.items() if _doubt(choices) >= _SURE_DOUBT}
    unaccented = len(sure) > 1 and all(w.text.isascii() for w in words if w.text.isalpha())
    verdicts = []
    for index, choices in doubted.items():
        word, best = words[index], choices[0]
        rivals = [c for c in choices[:_MOST_SUGGESTIONS] if c.chance >= _RIVAL_SHARE * best.chance]
        reason = reason_for(index, mended, usage)
        same_case = sum(c.chance for c in choices if c.cell.case == best.cell.case)
        if reason and reason.kind != "agreement" and same_case < _SURE_CASE * _doubt(choices):
            reason = None
        changes = _phrase(index, mended, likely | {index}, usage)
        code = _code(word, best)
        seen = evidence(
            _doubt(choices),
            best.chance,
            answer.learner,
            other_mistakes=len(sure - {index}) * 10 / (10 + len(words)),
            capitalised=index > 0 and word.text.istitle(),
            real_word=any(reading.form == word.text.lower() for reading in word.readings),
            frequency=best.form.frequency,
            reason=reason and reason.kind,
            length=len(words),
            unaccented=unaccented,
        )
        confidence = chance(calibration.right[code], seen)
        reason = reason if reason and reason.kind in STATED_KINDS else None
        verdicts.append(
            Verdict(
                spans[index],
                word.text,
                _neighbour(index, words),
                code,
                merit(chance(calibration.wrong[code], seen), confidence),
                confidence,
                seen,
                [Suggestion(choice.in_place_of(word), choice.cell) for choice in rivals],
                reason and reason.kind,
                _cause(reason.kind, mended[reason.cause]) if reason else "",
                [Change(spans[i], text) for i, text in changes.items()] if len(changes) > 1 else [],
            )
        )
    return verdicts


def _doubt(choices: list[Choice]) -> float:
    return sum(choice.chance for choice in choices)


def _code(word: Word, best: Choice) -> Code:
    written = skeleton(word.text.lower())
    if written == skeleton(best.text):
        return "diacritics"
    return "base-form" if written == skeleton(best.lexeme.lemma.lower()) else "ending"


def _neighbour(index: int, words: Sequence[Word]) -> str:
    """The word before, or the word after where there is none."""
    near = (words[i].text for i in (index - 1, index + 1) if 0 <= i < len(words))
    return next((text.lower() for text in near if text.isalnum()), "")


def _cause(kind: ReasonKind, cause: Parse) -> str:
    return cause.lexeme.plain_lemma if kind == "government" and cause.lexeme else cause.text


def _respells_a_foreign_word(word: Word, best: Choice) -> bool:
    return _code(word, best) == "diacritics" and has_foreign_accent(word.text.lower() + best.text)


def _sounds_wrong(index: int, words: Sequence[Word], best: Choice, usage: Usage) -> bool:
    """A preposition is judged by the next word as written: in "s pes" only the noun is wrong."""
    written = words[index].text.lower()
    if best.cell.group != "preposition" or skeleton(written) == skeleton(best.text):
        return True
    following = words[index + 1].text if index + 1 < len(words) else ""
    return usage.preposition_before(skeleton(written), following) == best.text


def _phrase(index: int, words: Sequence[Parse], changed: set[int], usage: Usage) -> dict[int, str]:
    """The changes within a preposition and the run of words that stand in its case."""
    case = words[index].cell.case

    def belongs(other: int) -> bool:
        cell = words[other].cell if 0 <= other < len(words) else None
        return cell is not None and cell.group in _PHRASE_GROUPS and cell.case == case

    start, end = index + (words[index].cell.group == "preposition"), index
    while belongs(start - 1):
        start -= 1
    while belongs(end + 1):
        end += 1
    changes = {i: words[i].text for i in range(start, end + 1) if i in changed}
    if 0 < start <= end and (lead := words[start - 1]).cell.group == "preposition":
        fitting = usage.preposition_before(lead.text.lower(), words[start].text)
        if start - 1 in changed or fitting != lead.text.lower():
            changes = {start - 1: cased_like(lead.text, fitting)} | changes
    return changes

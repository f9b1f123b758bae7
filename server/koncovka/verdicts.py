"""What is wrong in one sentence, and why."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from koncovka.calibration import Code, Evidence, evidence
from koncovka.cells import Cell
from koncovka.doubts import code_of, doubt, doubted_words
from koncovka.features import Word
from koncovka.language import is_czech
from koncovka.network import Answer
from koncovka.reader import Reader, is_shouted
from koncovka.reasons import STATED_KINDS, Reason, ReasonKind, reason_for
from koncovka.spelling import Choice, cased_like
from koncovka.tagging import Parse, parse
from koncovka.tokens import Span, token_spans
from koncovka.usage import Usage

_MOST_SUGGESTIONS = 3
_RIVAL_SHARE = 0.06
_PHRASE_DOUBT = 0.5
_SURE_CASE = 0.75  # a reason names a case, so it must not be a toss-up
_SURE_DOUBT = 0.95
_UNLIKE_REASONS = (None, "preposition", "agreement")  # the calibration tells no others apart
_PHRASE_GROUPS = ("noun", "agreeing", "numeral", "pronoun", "third")
LeastMerit = Mapping[Code, float]  # a code that it lacks is not reported


class Suggestion(NamedTuple):
    text: str
    cell: Cell


class Replacement(NamedTuple):
    span: Span
    text: str


class Verdict(NamedTuple):
    span: Span  # in the sentence
    word: str
    neighbour: str  # with the word, it names the finding wherever the sentence moves
    code: Code
    merit: float  # what the strictness levels go by
    confidence: float  # the chance that the first suggestion is right
    evidence: Evidence
    suggestions: list[Suggestion]
    reason: ReasonKind | None
    cause: str
    cause_as_written: str  # for a hint, which must not give the next answer away
    phrase: list[Replacement]  # every change that the word's phrase needs, if there are several


def judge(
    sentence: str, words: Sequence[Word], answer: Answer, reader: Reader, least_merit: LeastMerit
) -> list[Verdict]:
    if not (doubted := doubted_words(sentence, words, answer.chances, reader)):
        return []
    calibration, usage = reader.model.calibration, reader.model.usage
    codes = {index: code_of(words[index], best) for index, (best, *_) in doubted.items()}

    def has_merit(index: int, seen: Evidence) -> bool:
        return calibration.merit(codes[index], seen) >= least_merit.get(codes[index], inf)

    # Reasons need the whole sentence parsed, so they wait until one could make a difference.
    hopeful = {
        index: seen
        for index, seen in _evidence(words, doubted, answer.learner)
        if any(has_merit(index, seen.with_reason(kind)) for kind in _UNLIKE_REASONS)
    }
    if not hopeful or not is_czech(words):
        return []
    spans, mended = list(token_spans(sentence)), parse(words, answer.chances)
    for index, (best, *_) in doubted.items():
        mended[index] = Parse(best.in_place_of(words[index]), best.cell, best.lexeme, None)
    likely = {index for index, choices in doubted.items() if doubt(choices) >= _PHRASE_DOUBT}
    cased = str.upper if is_shouted(sentence) else str  # a lone "V" does not show it
    verdicts = []
    for index, unexplained in hopeful.items():
        word, choices = words[index], doubted[index]
        reason = _sure_reason(index, choices, mended, usage)
        if not has_merit(index, seen := unexplained.with_reason(reason and reason.kind)):
            continue
        reason = reason if reason and reason.kind in STATED_KINDS else None
        least = _RIVAL_SHARE * choices[0].chance
        rivals = [choice for choice in choices[:_MOST_SUGGESTIONS] if choice.chance >= least]
        changes = _phrase(index, mended, likely | {index}, usage)
        phrase = [Replacement(spans[i], cased(text)) for i, text in changes.items()]
        verdicts.append(
            Verdict(
                spans[index],
                word.text,
                _neighbour(index, words),
                codes[index],
                calibration.merit(codes[index], seen),
                calibration.confidence(codes[index], seen),
                seen,
                [Suggestion(cased(c.in_place_of(word)), c.cell) for c in rivals],
                reason and reason.kind,
                *(_cause(reason, words, mended) if reason else ("", "")),
                phrase if len(phrase) > 1 else [],
            )
        )
    return verdicts


def _evidence(
    words: Sequence[Word], doubted: dict[int, list[Choice]], learner: float
) -> Iterator[tuple[int, Evidence]]:
    sure = {index for index, choices in doubted.items() if doubt(choices) >= _SURE_DOUBT}
    unaccented = len(sure) > 1 and all(w.text.isascii() for w in words if w.text.isalpha())
    for index, choices in doubted.items():
        word = words[index]
        seen = evidence(
            doubt(choices),
            choices[0].chance,
            learner,
            other_mistakes=(len(sure) - (index in sure)) * 10 / (10 + len(words)),
            capitalised=index > 0 and word.text.istitle(),
            real_word=any(reading.form == word.text.lower() for reading in word.readings),
            frequency=choices[0].form.frequency,
            length=len(words),
            unaccented=unaccented,
        )
        yield index, seen


def _sure_reason(
    index: int, choices: list[Choice], mended: Sequence[Parse], usage: Usage
) -> Reason | None:
    reason = reason_for(index, mended, usage)
    same_case = sum(c.chance for c in choices if c.cell.case == choices[0].cell.case)
    toss_up = same_case < _SURE_CASE * doubt(choices)
    return None if toss_up and reason and reason.kind != "agreement" else reason


def _neighbour(index: int, words: Sequence[Word]) -> str:
    """The word before, or the word after where there is none."""
    near = (words[i].text for i in (index - 1, index + 1) if 0 <= i < len(words))
    return next((text.lower() for text in near if text.isalnum()), "")


def _cause(reason: Reason, words: Sequence[Word], mended: Sequence[Parse]) -> tuple[str, str]:
    cause = mended[reason.cause]
    if reason.kind == "government" and cause.lexeme:
        return cause.lexeme.plain_lemma, cause.lexeme.plain_lemma
    return cause.text, words[reason.cause].text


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

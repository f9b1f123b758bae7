"""What is wrong in one sentence, and why."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from koncovka.accents import has_foreign_accent, skeleton
from koncovka.calibration import Code, Evidence, evidence
from koncovka.cells import Action, Cell
from koncovka.features import Word
from koncovka.language import is_czech
from koncovka.network import Answer, Chances
from koncovka.reader import Reader
from koncovka.reasons import STATED_KINDS, Reason, ReasonKind, reason_for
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
LeastMerit = Mapping[Code, float]  # a code that it lacks is not reported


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


def judge(
    sentence: str, words: Sequence[Word], answer: Answer, reader: Reader, least_merit: LeastMerit
) -> list[Verdict]:
    if not (doubted := _doubted(words, answer.chances, reader)):
        return []
    calibration, usage = reader.model.calibration, reader.model.usage
    codes = {index: _code(words[index], best) for index, (best, *_) in doubted.items()}

    def has_merit(index: int, seen: Evidence) -> bool:
        return calibration.merit(codes[index], seen) >= least_merit.get(codes[index], inf)

    # Reasons need the whole sentence parsed, so they wait until one could make a difference.
    hopeful = {
        index: seen
        for index, seen in _evidence(words, doubted, answer.learner)
        if any(has_merit(index, seen.with_reason(kind)) for kind in (None, *STATED_KINDS[:2]))
    }
    if not hopeful or not is_czech(words):
        return []
    spans, mended = list(token_spans(sentence)), parse(words, answer.chances)
    for index, (best, *_) in doubted.items():
        mended[index] = Parse(best.in_place_of(words[index]), best.cell, best.lexeme, None)
    likely = {index for index, choices in doubted.items() if _doubt(choices) >= _PHRASE_DOUBT}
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
        verdicts.append(
            Verdict(
                spans[index],
                word.text,
                _neighbour(index, words),
                codes[index],
                calibration.merit(codes[index], seen),
                calibration.confidence(codes[index], seen),
                seen,
                [Suggestion(choice.in_place_of(word), choice.cell) for choice in rivals],
                reason and reason.kind,
                _cause(reason.kind, mended[reason.cause]) if reason else "",
                [Change(spans[i], text) for i, text in changes.items()] if len(changes) > 1 else [],
            )
        )
    return verdicts


def _doubted(words: Sequence[Word], chances: Chances, reader: Reader) -> dict[int, list[Choice]]:
    """The words that may need another form, with the forms."""
    usage, kept = reader.model.usage, chances[:, Action.KEEP].sum(axis=1).tolist()
    doubted = {
        index: choices
        for index, word in enumerate(words)
        if kept[index] < 1 - _LEAST_DOUBT
        and word.readings
        and not word.marked
        and _doubt(choices := reader.speller(word).choices(chances[index])) >= _LEAST_DOUBT
        and _sounds_wrong(index, words, choices[0], usage)
        and not _respells_a_foreign_word(word, choices[0])
    }
    for index in usage.expressions_in([word.text for word in words]) if doubted else ():
        doubted.pop(index, None)
    return doubted


def _evidence(
    words: Sequence[Word], doubted: dict[int, list[Choice]], learner: float
) -> Iterator[tuple[int, Evidence]]:
    sure = {index for index, choices in doubted.items() if _doubt(choices) >= _SURE_DOUBT}
    unaccented = len(sure) > 1 and all(w.text.isascii() for w in words if w.text.isalpha())
    for index, choices in doubted.items():
        word = words[index]
        seen = evidence(
            _doubt(choices),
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
    toss_up = same_case < _SURE_CASE * _doubt(choices)
    return None if toss_up and reason and reason.kind != "agreement" else reason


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
    written = word.text.lower()
    # Loans keep their "ó" or lose it as the writer likes.
    foreign = "ó" in written or has_foreign_accent(written + best.text)
    return foreign and _code(word, best) == "diacritics"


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

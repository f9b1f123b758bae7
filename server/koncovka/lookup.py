"""The word at one place in a document, read in its sentence."""

from bisect import bisect_right
from typing import NamedTuple

from koncovka.draft import Draft
from koncovka.features import Word
from koncovka.formats import Passage
from koncovka.inflection import ranked_forms, sentences_in_context
from koncovka.language import is_czech
from koncovka.reader import Reader
from koncovka.spelling import Choice
from koncovka.tagging import Parse, parse
from koncovka.tokens import Span, token_spans

_REACH = 1200  # characters on either side, which is enough for the sentence's context
_MOST_NESTED = 20  # a footnote is a passage inside another


class Lookup(NamedTuple):
    span: Span
    word: Word
    parsed: Parse
    choices: list[Choice]


def look_up(draft: Draft, offset: int, reader: Reader, gender: str) -> Lookup | None:
    """The Czech word that the offset is in or at the end of."""
    prose = draft.prose
    begun = bisect_right(prose, offset, key=lambda passage: passage.extent[0])
    candidates = reversed(prose[max(0, begun - _MOST_NESTED) : begun])
    return next(filter(None, (_in_passage(p, offset, reader, gender) for p in candidates)), None)


def _in_passage(passage: Passage, offset: int, reader: Reader, gender: str) -> Lookup | None:
    if passage.extent[1] < offset:
        return None
    at = passage.index_at(offset)
    left = max(0, at - _REACH)
    near = passage.text[left : at + _REACH]
    for (start, end), words, context in sentences_in_context(near, reader, gender):
        if not start <= at - left <= end:
            continue
        for index, token in enumerate(token_spans(near[start:end])):
            span = Span(*passage.span(left + start + token.start, left + start + token.end))
            if span.start <= offset <= span.end and words[index].text.isalpha() and is_czech(words):
                chances = next(reader.answers([(words, context)])).chances
                choices = ranked_forms(words[index], chances[index], context, reader)
                parsed = parse(words[index : index + 1], chances[index : index + 1])[0]
                return Lookup(span, words[index], parsed, choices)
    return None

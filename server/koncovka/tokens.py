"""Prose to sentences and tokens."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ufal.morphodita import Tokenizer, TokenRanges

from koncovka.formats.passage import OPAQUE

_INVISIBLE = "\u00ad\u200b-\u200d\u2060\ufeff"
_LETTER = r"[^\W¹²³⁰⁴-⁹]"  # a raised digit marks a note
_LETTERS = rf"{_LETTER}++(?:[{_INVISIBLE}\u0300-\u036f]*+{_LETTER}++)*+[\u0300-\u036f]*+"
_ADDRESS = (
    r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\"“”]"
    r"|(?<![\w.+-])[\w.+-]{1,64}+@\w[\w.-]*\w"
    r"|(?<![\w./~-])(?:~|\.{1,2})?/[\w.-]++/[\w./-]*\w"
    r"|(?<![\w.-])[\w-]{2,64}+(?:\.[\w-]{1,64}){0,4}\.(?:cz|sk|eu|com|org|net|txt|md|pdf|py|html)\b"
    r"|(?<!\w)@\w++"
)
_TOKEN = re.compile(rf"\d++(?:[.,]\d++)?(?!\w)|(?:(?<![\w#&])#)?{_LETTERS}|[^\s{_INVISIBLE}]")
_TOKEN_OR_ADDRESS = re.compile(f"({_ADDRESS})|{_TOKEN.pattern}")
_MAY_HOLD_ADDRESS = re.compile(r"[@/]|\.[a-z]")
_UNSAFE = re.compile("[\0\r\n]")
_LONGEST_RUN = 1000
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN},}}")
_RULER = re.compile(r"\b[A-ZČŘŠŽ]\w+\s+[IVX]+\.$")
_DROP_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_per_thread = threading.local()


class Span(NamedTuple):
    start: int
    end: int


def sentence_spans(prose: str) -> list[Span]:
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = Tokenizer.newCzechTokenizer()
    tokenizer, ranges = _per_thread.tokenizer, TokenRanges()
    if len(prose) > _LONGEST_RUN:  # the tokenizer takes quadratic time in a run such as "a.a.a."
        prose = _LONG_RUN.sub(lambda run: "x" * len(run[0]), prose)
    tokenizer.setText(_UNSAFE.sub(" ", prose))
    spans: list[Span] = []
    while tokenizer.nextSentence(None, ranges):
        start, last = ranges[0].start, ranges[-1]
        # The tokenizer takes the dot of "Karel IV." for a full stop.
        if spans and _RULER.search(prose, max(0, spans[-1].end - 30), spans[-1].end):
            start = spans.pop().start
        spans.append(Span(start, last.start + last.length))
    return spans


def token_spans(sentence: str) -> Iterator[Span]:
    pattern = _TOKEN_OR_ADDRESS if _MAY_HOLD_ADDRESS.search(sentence) else _TOKEN
    return (Span(*match.span()) for match in pattern.finditer(sentence))


def tokens(sentence: str) -> list[str]:
    """The tokens of `token_spans` as written, with OPAQUE for each address."""
    if _MAY_HOLD_ADDRESS.search(sentence):
        return [OPAQUE if m[1] else m[0] for m in _TOKEN_OR_ADDRESS.finditer(sentence)]
    return _TOKEN.findall(sentence)


def normalised(token: str) -> str:
    return unicodedata.normalize("NFC", _DROP_INVISIBLE.sub("", token))

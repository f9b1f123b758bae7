"""What holds for any input, however broken."""

import random
import re
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from koncovka import KoncovkaError
from koncovka.formats import Format, limits, passages
from koncovka.reparse import reparsed

WORD = "žůžo"
COMMON = [WORD, f" {WORD} ", " ", "\t", "\n", "\n\n", "\r\n", "\r", "\0", "\ud800", "😀", "\ufeff"]
TAGS = (
    '< > <p> </p> <b> </b> <code> <br> <li> <script> </script> <div¶lang=en> </div> <a¶b=" " \' '
    "<!-- --> <? <![CDATA[ & &amp; &#0; &#x110000; &fjlig; <!--koncovka:off--> <!--koncovka:on-->"
)
MARKUP: dict[Format, str] = {
    "text": "-¶ 1.¶ a) •",
    "commit": "# ` -¶ Signed-off-by:¶",
    "html": TAGS,
    "markdown": TAGS + " * ** _ ~~ ` ``` $ $$ [ ] ]( ) ![ [^a] [^a]: [a]: #¶ -¶ [x]¶ >¶ | |-| :¶ "
    "--- \\ {#a} ¶¶¶¶",
    "latex": r"{ } [ ] $ $$ \( \) \[ \] % & ~ -- \ \\ \' \v \i \d{q} \verb | \x \emph{ \uv{ \item "
    r"\footnote{ \section{ \def \newcommand \url{ \begin \iffalse \fi \begin{document} \bf "
    r"\end{document} \begin{align} \end{align} \begin{tabular} \begin{frame} %koncovka:off",
}


def fragments(format: Format) -> list[str]:
    return COMMON + [fragment.replace("¶", " ") for fragment in MARKUP[format].split()]


def check_spans(source: str, format: Format) -> None:
    starts = []
    for passage in passages(source, format):
        spans = [passage.span(index, index + 1) for index in range(len(passage.text))]
        assert spans == sorted(spans)
        assert all(0 <= start < end <= len(source) for start, end in spans)
        starts.append(spans[0])
        for word in re.finditer(WORD, passage.text):
            assert source[slice(*passage.span(*word.span()))] == WORD
        if len(set(spans)) == len(spans):
            spanned = source[spans[0][0] : spans[-1][1]]
            assert passage.rewrite(0, len(spans), passage.text) == spanned
    assert starts == sorted(starts)


@pytest.mark.parametrize("format", get_args(Format))
@settings(derandomize=True, deadline=None, max_examples=150)
@given(data=st.data())
def test_spans_are_ordered_and_slice_their_word(format: Format, data: st.DataObject) -> None:
    parts = data.draw(st.lists(st.sampled_from(fragments(format)), min_size=4, max_size=30))
    check_spans("".join(parts), format)


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_reparsed_passage_equals_a_fresh_parse(format: Format) -> None:
    def essence(prose):
        return [(p.text, [p.span(i, i + 1) for i in range(len(p.text))]) for p in prose]

    chance, quick = random.Random(0), 0
    for _ in range(4000):
        old = "".join(chance.choices(fragments(format) + 6 * COMMON[:6], k=12))
        at, typed = chance.randrange(len(old)), chance.choice(["", "a", " ", ".", ":", ")", "*"])
        new = old[:at] + typed + old[at + chance.randrange(3) :]
        if prose := reparsed(old, passages(old, format), new, format):
            assert essence(prose) == essence(passages(new, format)), (old, new)
            quick += new != old
    assert quick > 100


def test_an_unchanged_letter_after_a_macro_is_left_as_it_is() -> None:
    check_spans(rf"a\begin{WORD}", "latex")


@pytest.mark.parametrize(
    ("format", "opener"),
    [
        *(("markdown", opener) for opener in ("[", ">", "<b>")),
        *(("html", opener) for opener in ("<b>", '<a "', "<!--")),
        *(("latex", opener) for opener in ("{", r"\x[", r"\(")),
    ],
)
def test_deep_nesting(format: Format, opener: str) -> None:
    assert passages(opener * 100_000 + "\n\nkonec", format)[-1].text.endswith("konec")


@pytest.mark.parametrize("format", get_args(Format))
def test_a_megabyte_with_no_space(format: Format) -> None:
    [passage] = passages("ž" * 1_000_000, format)
    assert passage.span(999_999, 1_000_000) == (999_999, 1_000_000)


@pytest.mark.parametrize(
    ("format", "unit", "limit", "named"),
    [
        ("markdown", ">", limits.MAX_DEPTH, "200,000 levels"),
        ("html", "<b>", limits.MAX_DEPTH, "200,000 levels"),
        ("latex", "{", limits.MAX_DEPTH, "200,000 levels"),
        ("text", "a\n\n", limits.MAX_PASSAGES, "500,000 paragraphs"),
        ("text", "a", limits.MAX_CHARACTERS, "20,000,000 characters"),
    ],
)
def test_a_text_past_a_limit_is_refused(format: Format, unit: str, limit: int, named: str) -> None:
    with pytest.raises(KoncovkaError, match=named):
        passages(unit * (limit + 1), format)

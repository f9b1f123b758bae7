import pytest

from koncovka.formats import Format, passages


@pytest.mark.parametrize(
    ("format", "source", "old", "new", "spanned", "rewritten"),
    [
        ("text", "\ufeffŽiju 😀\r\n\r\n bez\r\nauto\r\n", "auto", "auta", "auto", "auta"),
        ("text", "bez\r\nauto", "bez auto", "bez auta", "bez\r\nauto", "bez\r\nauta"),
        (
            "commit",
            "A\n\nbez\n# c\nauto",
            "bez auto",
            "bez auta",
            "bez\n# c\nauto",
            "bez\n# c\nauta",
        ),
        (
            "markdown",
            "---\na: ž\n---\n" + "😀ž\ud800 " * 200 + "auto",
            "auto",
            "aut",
            "auto",
            "aut",
        ),
        ("markdown", "bez **a**uto", "auto", "auta", "a**uto", "a**uta"),
        ("markdown", "aut**o** a", "auto", "autem", "aut**o", "aut**em"),
        ("markdown", "aut**o** a", "auto", "aut", "aut**o", "au**t"),
        ("markdown", "p*e*s", "pes", "psem", "p*e*s", "ps*e*m"),
        ("markdown", "> bez\n> auto", "bez auto", "bez auta", "bez\n> auto", "bez\n> auta"),
        ("markdown", "s&nbsp;pes", "s\xa0pes", "se psem", "s&nbsp;pes", "se&nbsp;psem"),
        ("markdown", "ž\n\n> <p>ž\n> auto</p>", "auto", "a*", "auto", "a&#42;"),
        ("html", "<p>ko&#269;ka", "kočka", "kočkou", "ko&#269;ka", "ko&#269;kou"),
        ("html", "ž mal&yacute;", "malý", "malá", "mal&yacute;", "malá"),
        ("html", "&fjlig;ord", "fjord", "fjordu", "&fjlig;ord", "fjordu"),
        ("html", "a", "a", "a<b", "a", "a&lt;b"),
        ("latex", r"s ko\v{c}ka", "kočka", "kočkou", r"ko\v{c}ka", r"ko\v{c}kou"),
        ("latex", r"mal{\'y}", "malý", "malého", r"mal{\'y", "mal{ého"),
        ("latex", r"jarn\'\i.", "jarní", "jarního", r"jarn\'\i", r"jarn\'\i{}ho"),
        ("latex", r"\bf\v{c}as", "čas", "cas", r"\v{c}as", "{}cas"),
        ("latex", r"s~\emph{pes}", "s pes", "se psem", r"s~\emph{pes", r"se~\emph{psem"),
        ("latex", r"a\\ko\v{c}ka", "kočka", "kička", r"ko\v{c}ka", r"ki\v{c}ka"),
        ("latex", "a", "a", "5%", "a", r"5\%"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_rewrite(
    format: Format, source: str, old: str, new: str, spanned: str, rewritten: str
) -> None:
    passage = passages(source, format)[-1]
    start = passage.text.index(old)
    left, right = passage.span(start, start + len(old))
    assert source[left:right] == spanned
    assert passage.rewrite(start, start + len(old), new) == rewritten
    fixed = passages(source[:left] + rewritten + source[right:], format)[-1]
    assert fixed.text.split() == passage.text.replace(old, new).split()


@pytest.mark.parametrize(("start", "end"), [(1, 1), (-1, 2), (0, 5)])
def test_span_refuses_a_range_outside_the_text(start: int, end: int) -> None:
    with pytest.raises(ValueError, match="not a range"):
        passages("auto", "text")[0].span(start, end)

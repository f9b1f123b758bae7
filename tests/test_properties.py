import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import koncovka
from koncovka.changes import Change
from koncovka.checker import Checker
from koncovka.lines import Lines
from koncovka.lsp.positions import Positions
from koncovka.settings import Settings

PIECES = [
    "Byl jsem v Praha. ", "Šla jsem s kočka. ", "Jana být doma. ",
    "Žiju bez auto", "To je dům. ", "Bydlim tu. ",
    "😀 ", "s\u030cel ", "\n", "\r\n", "\n\n", "\r", "\u2028", "\u00a0",
    "\u00ad", "\ufeff", "\0", "￨", "İ", "ß",
    "**", "`", "# ", "#pes ", "$", "{", "}", "<b>", "&amp;", "\\emph{", "% ",
]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
formats = st.sampled_from(["text", "markdown", "latex", "html", "commit"])
quick = settings(derandomize=True, max_examples=80, deadline=None, database=None)


@quick
@given(texts, formats)
def test_every_range_slices_its_word_in_every_encoding(text, format):
    lines = re.split("\r\n|\r|\n", text)
    for finding in koncovka.check(text, format):
        assert text[finding.start : finding.end] == finding.word
        assert lines[finding.line - 1][finding.column - 1 :].startswith(finding.word)
        for encoding, unit in (("utf-8", 1), ("utf-16", 2), ("utf-32", 4)):
            positions, codec = Positions(Lines(text), encoding), encoding + "-le" * (unit > 1)
            start, end = positions.range(finding.start, finding.end).values()
            units = lines[start["line"]].encode(codec)[
                unit * start["character"] : unit * end["character"]
            ]
            assert units.decode(codec) == finding.word
            assert positions.offset(**end) == finding.end


@quick
@given(
    st.lists(
        st.tuples(st.integers(0, 200), st.integers(0, 12), st.sampled_from(PIECES)), max_size=6
    ),
    texts,
    formats,
)
def test_incremental_results_equal_a_fresh_check(edits, text, format):
    def essence(findings):
        return [(f.start, f.end, f.message, f.suggestions[0]) for f in findings]

    checker = Checker(Settings())
    for start, removed, piece in [(0, 0, ""), *edits]:
        text = text[:start] + piece + text[start + removed :]
        assert essence(checker.check(text, format)) == essence(koncovka.check(text, format))


@quick
@given(texts, formats)
def test_fix_changes_only_the_reported_words(text, format):
    cuts = [
        0,
        *(at for f in koncovka.check(text, format) if f.certain for at in (f.start, f.end)),
        len(text),
    ]
    kept = (re.escape(text[start:end]) for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    assert re.fullmatch(r"\S+".join(kept), koncovka.fix(text, format))


@quick
@given(texts, formats)
def test_tags_are_valid_conllu(text, format):
    for token in (token for sentence in koncovka.tag(text, format) for token in sentence):
        assert all(field and not re.search(r"\s", field) for field in token)
        assert len(token.xpos) == 15


@quick
@given(texts, texts)
def test_a_change_turns_the_old_text_into_the_new(old, new):
    start, old_end, new_end = Change.between(old, new)
    assert old[:start] + new[start:new_end] + old[old_end:] == new


@pytest.mark.parametrize("separator", ["\n", "\n\n"], ids=["one paragraph", "many"])
def test_a_keystroke_sends_only_its_sentence_to_the_network(separator, monkeypatch):
    sentences = [f"Mám tady {number} knih." for number in range(5, 10_005)]
    checker = Checker(Settings())
    checker.check(separator.join(sentences))
    network, sent = checker.reader.model.network, []
    answers = network.answers
    monkeypatch.setattr(
        network, "answers", lambda sources: sent.extend(sources) or answers(sources)
    )
    sentences[5000] = "Mám tady 5 kniha."
    assert [f.word for f in checker.check(separator.join(sentences))] == ["kniha"]
    assert len(sent) == 1

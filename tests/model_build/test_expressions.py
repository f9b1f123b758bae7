"""Expression discovery and its comparison, on corpora of a few sentences."""

import argparse
from math import log2

import numpy as np
import pytest

from koncovka.morphology import Morphology
from model_build.corpus import Sentence
from model_build.dictionary import ListedForms
from model_build.expressions.annotation import fixed_pairs, foreign_pairs
from model_build.expressions.association import dice, mutual_information, overlap
from model_build.expressions.comparison import area_under_curve, average_precision
from model_build.expressions.discovery import discover
from model_build.expressions.phrases import Phrases, Text
from model_build.expressions.steps import add_steps
from model_build.learn_morphology import learn_morphology

NOUNS = ("krok kroku kroku krok kroku kroku krokem", "forma formy formě formu formo formě formou")
UNINFLECTED = {
    "F%-------------": "de facto rolling stones in vitro",
    "Db-------------": "chtě nechtě dnes včera tady tam hned zase jevo najevo",
    "RR--4----------": "za na",
}
FRAMES = ("dnes {} tady", "včera {} tam", "hned {} zase", "tady {} dnes", "tam {} .")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    entries = [(word, tag, word) for tag, words in UNINFLECTED.items() for word in words.split()]
    for gender, table in zip("IF", map(str.split, NOUNS), strict=True):
        entries += [(table[0], f"NN{gender}S{c}-----A----", f) for c, f in enumerate(table, 1)]
    (folder / "forms.tsv").write_text("".join("\t".join(e) + "\n" for e in entries), "utf-8")
    seen = [Sentence([form for _, _, form in entries])] * 3
    learn_morphology(ListedForms(folder / "forms.tsv"), seen, folder / "morphology")
    return folder


@pytest.fixture
def found(model):
    def found(*phrases, sources=("text/a", "text/b", "text/c"), frames=FRAMES):
        lines = [frame.format(phrase) for phrase in phrases for frame in frames]
        # Common words that are free to combine.
        lines += ["dnes , včera , tady , tam , hned , zase , za , na"] * 300
        corpus = sentences(*lines)
        return discover(dict.fromkeys(sources, corpus), Morphology(model / "morphology"))

    return found


def sentences(*lines):
    return [Sentence(line.split()) for line in lines]


def test_foreign_and_frozen_expressions_are_found(found):
    wanted = ["chtě nechtě", "de facto", "krok za krokem", "rolling stones"]
    assert found("de facto", "chtě nechtě", "krok za krokem", "Rolling Stones") == wanted


@pytest.mark.parametrize(
    ("phrase", "inflected"), [("forma vitro", "formu vitro"), ("Rolling Stones", "Rolling Stonesu")]
)
def test_a_phrase_seen_in_two_inflections_is_not_frozen(found, phrase, inflected):
    assert found(phrase) == [phrase.lower()]
    assert found(phrase, inflected) == []


def test_a_czech_phrase_needs_several_sources(found):
    assert found("chtě nechtě", "de facto", sources=["text/a"]) == ["de facto"]


def test_names_with_unknown_words_may_inflect(found):
    assert found("Václav Havel") == []


def test_a_word_written_as_two_is_no_expression(found):
    assert found("na jevo") == ["na jevo"]
    assert found("na jevo", "najevo") == []


def test_pieces_of_a_longer_expression_are_left_out(found):
    assert found("de facto vitro") == ["de facto vitro"]


def test_essays_are_not_trusted(found):
    assert found("de facto", sources=["essays/a", "essays/b", "essays/c"]) == []


@pytest.mark.parametrize("lines", [(), ("",), ("de",), ("de facto",), (". ,",)])
def test_a_tiny_corpus_has_no_expressions(model, lines):
    assert discover({"text/a": sentences(*lines)}, Morphology(model / "morphology")) == []


def test_phrases_stop_at_punctuation_and_sentence_ends():
    text = Text([sentences("A b , c", "a b"), sentences("a b c")])
    pairs = Phrases.of(text, 2)
    assert pairs.spelled() == [("a", "b"), ("b", "c")]
    assert (pairs.counts.tolist(), pairs.corpus_counts.tolist()) == ([3, 1], [2, 1])
    assert pairs.total_count([["a", "b", "x"], ["b", "c"]]) == 4
    assert Phrases.of(text, 2, lower_case_only=True).counts.tolist() == [2, 1]
    assert Phrases.of(text, 3).spelled() == [("a", "b", "c")]


def test_association_scores_match_a_hand_computation():
    pairs = Phrases.of(Text([sentences("a b", "a b", "a b", "a", "a", "b", "c")]), 2)
    assert mutual_information(pairs) == pytest.approx([log2(3 * 10 / (5 * 4))])
    assert dice(pairs) == pytest.approx([2 * 3 / (5 + 4)])
    assert overlap(pairs) == pytest.approx([2 / 4])


def test_ranking_measures_match_a_hand_computation():
    wanted = np.array([True, False, True, False])
    assert average_precision(np.array([4, 3, 2, 1]), wanted) == pytest.approx((1 + 2 / 3) / 2)
    assert area_under_curve(np.array([4, 3, 2, 1]), wanted) == 0.75
    assert average_precision(np.zeros(4), wanted) == area_under_curve(np.zeros(4), wanted) == 0.5


def test_annotated_pairs():
    sentence = Sentence(
        ["v", "rámci", "fair", "play"],
        tags=["RR--6----------", "NNIS6-----A----", "AAXXX----1A----", "NNFXX-----A----"],
        heads=[3, 0, 3, -1],
        relations=["case", "fixed", "amod", "root"],
    )
    assert foreign_pairs([sentence]) == {("fair", "play")}
    assert fixed_pairs([sentence]) == {("v", "rámci")}


def test_the_similarity_is_the_sum_of_nine_cosines():
    embeddings = pytest.importorskip("model_build.expressions.embeddings")
    triples = np.array([[[1, 0], [2, 0], [3, 0]], [[1, 0], [0, 1], [1, 1]]], float)
    assert embeddings.similarity_sums(triples) == pytest.approx([9, 3 + 4 / 2**0.5])


def test_the_comparison_step(model, tmp_path, capsys):
    pytest.importorskip("gensim")
    foreign, adverb = "F%-------------", "Db-------------"
    blocks = [[("de", foreign), ("facto", foreign)], [("dnes", adverb), ("tam", adverb)]] * 2
    (tmp_path / "treebanks").mkdir()
    (tmp_path / "treebanks" / "tiny-train.conllu").write_text(
        "\n".join(
            "".join(
                f"{n}\t{w}\t{w}\t_\t{t}\t_\t0\tdep\t_\t_\n" for n, (w, t) in enumerate(block, 1)
            )
            for block in [*blocks, [("tam", adverb)], [("dnes", adverb)]]
        )
    )
    parser = argparse.ArgumentParser()
    add_steps(parser.add_subparsers(), [])
    args = parser.parse_args(
        ["compare-expressions"], argparse.Namespace(data=tmp_path, model=model)
    )
    args.run(args)
    output = capsys.readouterr().out
    assert "2 pairs: 1 foreign, 0 fixed" in output
    assert "| Dice | 100.0 | 100.0 |" in output

"""The trigram models, on corpora small enough to work out by hand."""

import argparse
from itertools import product

import numpy as np
import pytest

from koncovka.morphology import Morphology
from model_build.corpus import Sentence
from model_build.dictionary import ListedForms
from model_build.inflection_cases import Case
from model_build.learn_morphology import learn_morphology
from model_build.ngrams.inflector import TrigramInflector
from model_build.ngrams.interpolation import MIXTURES, fitted_weights, perplexities
from model_build.ngrams.kneser_ney import Table, Trigrams, discounts
from model_build.ngrams.models import WORD, Models, Options, split
from model_build.ngrams.paper_tests import answer_ranks
from model_build.ngrams.reranker import Opinions, answered_rightly, best_weight
from model_build.ngrams.steps import add_steps

TABLES = (
    "žena ženy ženě ženu ženo ženě ženou",
    "škola školy škole školu školo škole školou",
    "ryba ryby rybě rybu rybo rybě rybou",
)
CASES = {"bez": 2, "k": 3, "pro": 4, "o": 6, "před": 7}


def noun(table, case):
    return table.split()[case - 1], table.split()[0], f"NNFS{case}-----A----"


def phrase(preposition, table):
    case = CASES[preposition]
    words = [(preposition, preposition, f"RR--{case}----------"), noun(table, case)]
    return Sentence(*map(list, zip(*words, strict=True)))


# "Rybou" and "rybě" never follow these prepositions; "rybou" occurs only alone.
CORPUS = [
    *(phrase(preposition, table) for preposition, table in product(CASES, TABLES[:2])),
    phrase("bez", TABLES[2]),
    phrase("bez", TABLES[2]),
    Sentence(*([field] for field in noun(TABLES[2], 7))),
] * 3


@pytest.fixture(scope="module")
def models():
    return Models(CORPUS)


@pytest.fixture(scope="module")
def morphology(tmp_path_factory):
    folder = tmp_path_factory.mktemp("morphology")
    nouns = [noun(table, case) for table in TABLES for case in range(1, 8)]
    lines = "".join(f"{lemma}\t{tag}\t{form}\n" for form, lemma, tag in nouns)
    (folder / "forms.tsv").write_text(lines, "utf-8")
    learn_morphology(ListedForms(folder / "forms.tsv"), CORPUS, folder)
    return Morphology(folder)


def test_discounts_match_a_hand_computation():
    # Y = 8 / (8 + 2 * 4), and D(k) = k - (k + 1) Y n(k + 1) / n(k).
    counts = np.repeat([1, 2, 3, 4, 9], [8, 4, 2, 1, 5])
    assert discounts(counts) == pytest.approx([0.5, 1.25, 2.0])


def test_too_few_events_get_fixed_discounts():
    assert discounts(np.array([1, 1, 7])).tolist() == [0.5, 1.0, 1.5]


def test_a_table_gives_what_it_discounts_to_the_simpler_distribution():
    table = Table(np.array([0, 0, 0, 0]), np.array([1, 1, 1, 2]), size=4)
    # 1.5 and 0.5 are taken from counts of 3 and 1, so half is spread evenly.
    assert table.chances(np.array(0), np.arange(4), 0.25) == pytest.approx(
        [1 / 8, 1 / 2, 1 / 4, 1 / 8]
    )
    assert table.chances(np.array(3), np.arange(4), 0.25) == pytest.approx([0.25] * 4)


def test_every_history_gives_a_distribution():
    text = np.random.default_rng(0).zipf(1.4, 600) % 18
    model, symbols = Trigrams(text[:-2], text[1:-1], text[2:], size=20), np.arange(20)
    chances = model.chances(*np.ix_(symbols, symbols, symbols))
    assert chances.min() > 0
    assert chances.sum(axis=2) == pytest.approx(np.ones((20, 20)))


def test_after_a_new_history_variety_counts_and_frequency_does_not():
    rows = np.array([(0, 1, 2)] * 50 + [(0, 1, 3), (0, 4, 3)])
    chances = Trigrams(*rows.T, size=6).chances(np.array(5), np.array(5), np.array([2, 3]))
    assert chances == pytest.approx([0.5 / 3 + 0.5 / 6, 1 / 3 + 0.5 / 6])


def test_em_finds_the_best_weights():
    held_out = np.array([[1, 1, 1, 0], [0, 0, 0, 1], [9, 9, 9, 9]], float)
    weights = fitted_weights(held_out, np.array([0.5, 0.5, 0]))
    assert weights == pytest.approx([0.75, 0.25, 0])
    assert perplexities(weights, held_out) == pytest.approx((0.75**3 * 0.25) ** -0.25)


def test_a_tenth_is_held_out_in_blocks():
    counted, held_out = split(range(2000))
    assert (len(counted), held_out[:11]) == (1800, [*range(10, 20), 110])


@pytest.mark.parametrize("model", range(3))
def test_each_model_sums_to_one_over_its_words_and_classes(models, model):
    words, classes = (range(len(models.numbers[stream])) for stream in (WORD, model))
    pairs = product(words, classes) if model else zip(words, words, strict=True)
    history = models.encode(CORPUS[:1])[1:3]
    total = 0.0
    for word, its_class in pairs:
        token = [word, its_class * (model == 1), its_class * (model == 2)]
        total += models.chances(np.vstack([history, token]))[1][model, 0]
    assert total == pytest.approx(1)


def test_the_fit_of_a_word_is_the_product_of_its_trigrams(models):
    tokens = models.encode(CORPUS[:1])
    chances = models.weights @ models.chances(tokens)[1]
    for gap, first_trigram in ((2, 0), (3, 1)):
        window = [Options.of_word(row[None]) for row in tokens[gap - 2 : gap + 3]]
        expected = chances[:, first_trigram:].prod(axis=1)
        assert models.fit(window, models.weights)[:, 0] == pytest.approx(expected)


def test_the_word_model_counts_an_ambiguous_word_once(models):
    window = [Options.of_word(row[None]) for row in models.encode([phrase("k", TABLES[0])])[1:]]
    alone = models.fit(window, models.weights)[0, 0]
    window[2] = Options.of_word(*models.seen_analyses(models.numbers[WORD]["ženě"]))
    assert len(window[2].analyses) == 2
    assert models.fit(window, models.weights)[0].sum() == pytest.approx(alone)


def test_tags_rank_a_word_higher_in_a_new_context(models):
    window = models.encode([phrase("před", TABLES[2])])[1:]
    alone, among_all = answer_ranks(models, [window], (1, 100))[0]
    assert alone.tolist() == [1] * len(MIXTURES)
    assert among_all[MIXTURES.index("T")] == 1
    assert among_all[MIXTURES.index("W")] > 2  # behind "ženou" and "školou" at least


@pytest.mark.parametrize(
    ("preposition", "form"), [("Před", "rybou"), ("k", "rybě"), ("pro", "rybu")]
)
def test_tags_inflect_where_the_corpus_lacks_the_phrase(models, morphology, preposition, form):
    case = Case([preposition, "ryba"], 1, form, "N")
    assert TrigramInflector(models, morphology, "T")(case) == form


def test_words_inflect_where_the_corpus_has_the_phrase(models, morphology):
    inflector = TrigramInflector(models, morphology, "W")
    assert inflector(Case(["před", "škola"], 1, "školou", "N")) == "školou"
    assert inflector(Case(["?", "qq", "?"], 1, "qq", "N")) == "qq"


def test_the_reranker_takes_the_least_weight_that_helps():
    mended = Opinions([False, True], np.array([0.6, 0.4]), np.array([1.0, 10.0]))
    spoiled = Opinions([True, False], np.array([0.8, 0.2]), np.array([1.0, 10.0]))
    assert best_weight([mended, spoiled]) == 0.2  # 10 ** 0.2 is just over 0.6 / 0.4
    assert answered_rightly([mended, spoiled], 1).tolist() == [True, False]


def run_step(*arguments):
    parser = argparse.ArgumentParser()
    add_steps(parser.add_subparsers(), [])
    args = parser.parse_args(["ngrams", *arguments], argparse.Namespace(data=None))
    args.run(args)


def test_the_step_reads_any_conllu_file(tmp_path, capsys):
    path = tmp_path / "corpus.conllu"
    rows = (enumerate(zip(s.forms, s.lemmas, s.tags, strict=True), 1) for s in CORPUS)
    blocks = (
        "".join(f"{n}\t{f}\t{x}\t_\t{t}\t_\t_\t_\t_\t_\n" for n, (f, x, t) in r) for r in rows
    )
    path.write_text("\n".join(blocks), "utf-8")
    run_step(f"--train={path}", f"--test={path}", "--only", "perplexity", "estimation")
    output = capsys.readouterr().out
    assert "0.0% of the test words are unknown" in output
    assert "75 gaps" in output

    path.write_text("")
    with pytest.raises(SystemExit, match="Fewer than two train sentences"):
        run_step(f"--train={path}")

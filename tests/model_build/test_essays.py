"""Learners' sentences with their corrections, as training sees them."""

import pytest

from koncovka.checker import reader_for
from model_build import corpus
from model_build.mistakes import Habits
from model_build.variants import UNLABELLED, Labeller


@pytest.fixture(scope="module")
def labeller():
    return Labeller(reader_for("").model.morphology)


def test_corrections_count_only_marked_words(tmp_path, monkeypatch):
    rows = ["Mam i,! i,se i,v c,škola i,hezky c", "Bez c,oprava i", "Ahoj c"]
    essays = tmp_path / "essays-train.tsv"
    essays.write_text("\n\n".join(rows).replace(",", "\n").replace(" ", "\t"), "utf-8")
    (tmp_path / "essays-train.txt").write_text("0 1Mám 3škole hezky>hezký\n", "utf-8")
    monkeypatch.setattr(corpus, "CORRECTIONS", tmp_path)
    assert [(" ".join(s.written), " ".join(s.forms)) for s in corpus.read_essays(essays)] == [
        ("Mam ! se v škola hezky", "Mám ! se v škole hezký"),
        ("Ahoj", "Ahoj"),
    ]


@pytest.mark.parametrize(
    ("written", "form", "learned"),
    [
        ("Praha", "Praze", ("Praze", "Praha")),
        ("roku", "roce", ("roku", "")),
        ("pracuju", "pracuji", ("pracuju", "")),
        ("roce", "roku", ("roku", "roce")),
    ],
)
def test_a_standard_variant_is_no_mistake(labeller, written, form, learned):
    source, _ = labeller.corrected(form, written, True)
    assert (source.form, source.written) == learned


def test_a_misspelt_word_with_no_correction_teaches_nothing(labeller):
    assert labeller.corrected("kavarna", "kavarna", True)[1] == UNLABELLED
    assert labeller.corrected("kavárna", "kavárna", True)[1] != UNLABELLED


def test_a_habit_carries_over_to_words_of_the_same_kind(labeller):
    habits = Habits([labeller.traced("školou", "školu")])
    assert list(habits.of(labeller.exact("knihou")[0])) == ["knihu"]

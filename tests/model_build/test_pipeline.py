"""A miniature run of every step."""

import gc
import re
import subprocess
import sys
from pathlib import Path

import miniature_data
import numpy as np
import pytest
import torch

import koncovka
from koncovka.checker import reader_for
from koncovka.context import Context
from koncovka.features import MAX_TOKENS, SEPARATOR
from koncovka.network import source_of
from model_build import corpus
from model_build.__main__ import main
from model_build.noise import Batches
from model_build.train import load_network


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    miniature_data.write(folder / "data")

    def step(*arguments):
        names = ("data", "prepared", "checkpoint", "model")
        main([*arguments, *(f"--{name}={folder / name}" for name in names)])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "EVERYDAY", folder / "none")
        patch.setattr(corpus, "CORRECTIONS", folder / "data" / "corrections")
        step("prepare")
    gc.enable()
    step("train", "--recipe=miniature", "--threads=1")
    step("convert", "--average-with", str(folder / "checkpoint"))
    return folder, step


def test_the_model_has_learned_its_prepositions(run):
    model = run[0] / "model"
    assert koncovka.inflect("jsem v #Praha.", model=model) == "jsem v Praze."
    assert koncovka.inflect("je před #dům.", model=model) == "je před domem."
    assert [f.suggestions[0] for f in koncovka.check("je bez ryba.", model=model)] == ["ryby"]


def test_patterns_carry_over_to_a_new_word(run):
    forms = [form.form for form in koncovka.forms("vrba", model=run[0] / "model")]
    assert forms[:7] == ["vrba", "vrby", "vrbě", "vrbu", "vrbo", "vrbě", "vrbou"]


@pytest.mark.parametrize("length", [4, MAX_TOKENS])
def test_converted_logits_match_torch(run, length):
    network, layout = load_network(run[0] / "checkpoint")
    reader = reader_for(str(run[0] / "model"))
    words = reader.words("jsem v Praha . je před #dům , " * 8)[:length]
    answer = next(reader.answers([(words, Context("feminine", "past"))]))
    ours = answer.chances.reshape(length, -1)
    factors = [
        [
            v.index(f) if f in v else 0
            for v, f in zip(layout["vocabularies"].values(), token.split(SEPARATOR), strict=True)
        ]
        for token in source_of(words, Context("feminine", "past"))
    ]
    previous = torch.tensor([[0, *ours.argmax(axis=1)[:-1]]])
    logits = network(torch.tensor([factors]), torch.zeros_like(previous), previous)[0]
    theirs = logits[:, :-1].log_softmax(-1).numpy()
    assert np.abs(np.log(ours) - theirs).mean() < 0.1
    assert np.abs(ours - np.exp(theirs)).max() < 0.08
    assert answer.learner == pytest.approx(logits[:, -1].mean().item(), abs=0.1)


def test_batches_follow_their_seed_and_every_word_has_an_answer(run):
    batches = Batches(run[0] / "prepared", torch.device("cpu"))
    first, other, again = (batches.draw(8, seed) for seed in (1, 2, 1))
    assert torch.equal(first.factors, again.factors)
    assert not torch.equal(first.factors, other.factors)
    assert (first.allowed.sum((-1, -2)) > 0).all()
    assert first.allowed[first.sentences >= 0][:, 1:].sum() > 0


def test_training_resumes_without_the_package(run, tmp_path):
    checkpoint = tmp_path / "checkpoint"
    saved = torch.load(run[0] / "checkpoint")
    steps = saved["progress"]["step"]
    saved["progress"] |= {"step": steps - 5, "seconds": 1000.0}
    torch.save(saved, checkpoint)
    script = (
        "import sys; sys.modules['koncovka'] = None; from model_build.__main__ import main; main()"
    )
    arguments = [
        "train",
        "--recipe=miniature",
        f"--prepared={run[0] / 'prepared'}",
        f"--checkpoint={checkpoint}",
    ]
    subprocess.run(
        [sys.executable, "-c", script, *arguments], check=True, cwd=Path(__file__).parents[2]
    )
    progress = torch.load(checkpoint)["progress"]
    assert (progress["step"], progress["seconds"] > 1000) == (steps, True)


def test_calibrate_and_evaluate(run, capsys, tmp_path):
    folder, step = run
    before = (folder / "model" / "model.json").read_bytes()
    step("calibrate")
    assert (folder / "model" / "model.json").read_bytes() != before
    step("evaluate", f"--figures={tmp_path}")
    report = capsys.readouterr().out
    assert re.search(r"\| nouns \(\d+\)( \| 100.0){4}", report)
    assert "| Copy the lemma | 0.0 | 0.0 | 0.0 |" in report
    assert "| normal | 0.00 |" in report
    assert {path.name for path in tmp_path.iterdir()} == {
        "precision-recall.png",
        "tagger-confusion.png",
    }

import argparse
import random
from collections import Counter
from itertools import count

import pytest

from model_build.corpus import Sentence
from model_build.inflection_cases import Case

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from model_build.thesis import examples, seq2seq, steps, training, vocabulary  # noqa: E402
from model_build.thesis.language_model import LemmatizedLanguageModel  # noqa: E402

TEXT = [
    "Vidím malou kočku/kočka .",
    "Jdu s kočkou/kočka .",
    "Tady spí kočka/kočka .",
    "Tady spí dva psi/pes",
]
PIECES = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[SOL]", "[EOL]"),
    *"Vidím vidím Jdu jdu Tady tady mal koč s spí dva pes ps .".split(),
    *"##ou ##k ##a ##u ##i".split(),
]
SIZES = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
SHAPE = SIZES | {"initializer_range": 0.2}  # BERT's own 0.02 suits far wider layers
TAG = "NNFS1-----A----"


def sentence(text):
    """Only a word written as form/lemma has a tag, and so can be asked for."""
    words = [word.split("/") for word in text.split()]
    tags = [TAG if len(word) == 2 else "_" for word in words]
    return Sentence([w[0] for w in words], [w[-1] for w in words], tags)


SENTENCES = [sentence(text) for text in TEXT]


def tiny_language_model(_sentences=()):
    return LemmatizedLanguageModel(vocabulary.Vocabulary(PIECES), SHAPE | {"num_hidden_layers": 1})


def tiny_seq2seq(_sentences=()):
    return seq2seq.LemmatizedSeq2Seq(vocabulary.Vocabulary(PIECES), SHAPE)


RECIPES = {
    "llm": training.Recipe(LemmatizedLanguageModel, tiny_language_model, 8, 1e-2),
    "seq2seq": training.Recipe(seq2seq.LemmatizedSeq2Seq, tiny_seq2seq, 8, 1e-2),
}


def spelled(ids):
    return " ".join(PIECES[piece] for piece in ids)


def train(name, checkpoint, seconds, ticks=None):
    """Each step takes one second of the clock."""
    clock = (ticks or count()).__next__
    return training.train(RECIPES[name], SENTENCES, checkpoint, seconds / 60, clock=clock)


def write_treebank(path, sentences):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for s in sentences:
            for number, (form, lemma) in enumerate(zip(s.forms, s.lemmas, strict=True), 1):
                print(number, form, lemma, "_", TAG, "_", 0, "dep", "_", "_", sep="\t", file=file)
            print(file=file)


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def test_training_never_reads_dev_or_test(tmp_path):
    names = ("cs_a-train", "cs_a-dev", "cs_a-test", "auto/cs_b")
    for name, written in zip(names, SENTENCES, strict=True):
        write_treebank(tmp_path / "treebanks" / f"{name}.conllu", [written])
    read = examples.training_sentences(tmp_path)
    assert [s.forms for s in read] == [SENTENCES[0].forms, SENTENCES[3].forms]


def test_a_learned_vocabulary_keeps_common_words_whole_and_spells_others():
    learned = vocabulary.learned_vocabulary(Counter(pes=50, les=1), size=16)
    assert [learned.pieces[i] for i in learned.encode("pes", "sel")] == ["pes", "s", "##e", "##l"]
    assert learned.decode_word([*learned.encode("sel"), vocabulary.END, 7]) == "sel"


@pytest.mark.parametrize(
    ("lemma", "form", "inputs", "targets"),
    [
        ("kočka", "kočkou", "koč ##k ##a [EOL]", "koč ##k ##ou [SEP]"),
        ("pes", "psi", "pes [EOL]", "ps ##i"),
        ("kočka", "koček", "koč ##k ##a [EOL]", "[UNK] [SEP] [SEP] [SEP]"),
    ],
)
def test_the_language_model_predicts_only_at_the_lemma(lemma, form, inputs, targets):
    example = tiny_language_model().encode(["Tady", lemma, "."], {1: form})
    assert spelled(example.inputs) == f"[CLS] tady {inputs} . [SEP]"
    assert spelled(example.targets) == f"[PAD] [PAD] {targets} [PAD] [PAD]"


def test_fifteen_percent_of_words_become_lemmas():
    model, chance, cats = tiny_language_model(), random.Random(0), sentence("kočku/kočka " * 10)
    text = " ".join(spelled(model.example(cats, chance).inputs) for _ in range(1000))
    assert text.count("koč ##k ##a [EOL]") == pytest.approx(1500, abs=50)
    assert text.count("koč ##k ##a [EOL]") + text.count("koč ##k ##u") == 10_000


def test_seq2seq_marks_the_lemma_in_a_short_context():
    long = sentence(". . . . . . kočkou/kočka . . . .")
    example = tiny_seq2seq().example(long, random.Random(0))
    assert spelled(example.inputs) == "[CLS] . . . . [SOL] koč ##k ##a [EOL] . . [SEP]"
    assert spelled(example.targets) == "koč ##k ##ou [SEP]"


def test_seq2seq_starts_from_the_pretrained_weights():
    pieces = [*PIECES[:4], "unused", "[", "]", *PIECES[6:]]
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=3, **SIZES)
    bert = transformers.BertForMaskedLM(config)
    model = seq2seq.started_from(bert, pieces, SENTENCES)
    assert "unused" not in model.vocabulary.pieces
    kept = model.vocabulary.pieces.index("koč")
    pretrained = bert.get_input_embeddings().weight[pieces.index("koč")]
    assert torch.equal(model.encoder.get_input_embeddings().weight[kept], pretrained)
    assert torch.equal(model.decoder.get_output_embeddings().weight[kept], pretrained)
    for half in (model.encoder, model.decoder.bert):
        for layer, source in zip(half.encoder.layer, bert.bert.encoder.layer, strict=False):
            assert torch.equal(layer.output.dense.weight, source.output.dense.weight)


@pytest.mark.parametrize("name", RECIPES)
def test_a_tiny_model_learns_to_inflect_its_sentences(name, tmp_path):
    train(name, tmp_path / "model.pt", seconds=100)
    model = training.load_model(RECIPES[name], tmp_path / "model.pt")
    asked = ["Vidím malou kočka .", "Jdu s kočka .", "Tady spí kočka .", "Tady spí dva pes"]
    cases = [Case(text.split(), i, "", "N") for text, i in zip(asked, (2, 2, 2, 3), strict=True)]
    assert [model.inflect(case) for case in cases] == ["kočku", "kočkou", "kočka", "psi"]


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path):
    with pytest.raises(StopIteration):
        train("llm", tmp_path / "resumed.pt", seconds=70, ticks=iter(range(65)))
    assert torch.load(tmp_path / "resumed.pt")["progress"] == {"steps": 60, "seconds": 60}
    assert train("llm", tmp_path / "resumed.pt", seconds=70) == training.Progress(70, 70)
    train("llm", tmp_path / "whole.pt", seconds=70)
    resumed, whole = (torch.load(tmp_path / f)["weights"] for f in ("resumed.pt", "whole.pt"))
    torch.testing.assert_close(resumed, whole, rtol=0, atol=0)


def run_step(folder, *arguments):
    paths = argparse.ArgumentParser(add_help=False)
    paths.set_defaults(data=folder)
    parser = argparse.ArgumentParser()
    steps.add_steps(parser.add_subparsers(), [paths])
    args = parser.parse_args([*arguments, "--runs", str(folder)])
    args.run(args)


def test_the_evaluation_step_prints_the_copy_baseline_and_the_model(tmp_path, capsys):
    write_treebank(tmp_path / "treebanks" / "cs_pdt-dev.conllu", [sentence(". . . psi/pes")])
    with pytest.raises(SystemExit, match="train-thesis llm"):
        run_step(tmp_path, "evaluate-thesis", "llm")
    recipe, taught = RECIPES["llm"], [sentence(". . . psi/pes")]
    training.train(recipe, taught, tmp_path / "llm.pt", minutes=0.5, clock=count().__next__)
    run_step(tmp_path, "evaluate-thesis", "llm")
    printed = capsys.readouterr().out
    assert "| Copy the lemma | 0.0 | 0.0 | 0.0 | 0.0 |" in printed
    assert "| Lemmatized Language Model | 100.0 | 100.0 | 100.0 | 100.0 |" in printed

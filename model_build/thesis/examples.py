"""What both models learn from: training sentences, and the words to give as lemmas."""

from pathlib import Path

from model_build.corpus import Sentence, read_treebank, treebank_paths

_TAG_LENGTH = 15
_ABBREVIATION = "8"


def training_sentences(data: Path) -> list[Sentence]:
    automatic = sorted((data / "treebanks" / "auto").glob("*.conllu*"))
    return [
        sentence
        for path in (*treebank_paths(data, "train"), *automatic)
        for sentence in read_treebank(path)
        if len(sentence.forms) >= 4 and askable_words(sentence)
    ]


def askable_words(sentence: Sentence) -> list[int]:
    """The same kind of words as the evaluation asks for: no marks, digits or abbreviations."""
    words = zip(sentence.forms, sentence.lemmas, sentence.tags, strict=True)
    return [
        index
        for index, (form, lemma, tag) in enumerate(words)
        if (form + lemma).isalpha() and len(tag) == _TAG_LENGTH and tag[-1] != _ABBREVIATION
    ]

"""The Lemmatized Language Model: BERT from scratch, with lemmas where BERT has masks.

Each piece of a lemma predicts one piece of the form, so the thesis's model cannot change the
number of pieces. Here the lemma's marker follows it and predicts too, and `END` fills unused
places: the form may be shorter than the lemma, or one piece longer.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch
from transformers import BertConfig, BertForMaskedLM

from koncovka.spelling import cased_like
from model_build.corpus import Sentence
from model_build.inflection_cases import Case, given_lemma
from model_build.thesis.examples import askable_words
from model_build.thesis.model import Example, ThesisModel, padded
from model_build.thesis.vocabulary import (
    END,
    END_OF_LEMMA,
    PAD,
    START,
    Vocabulary,
    learned_vocabulary,
)

LEMMATIZED_SHARE = 0.15
VOCABULARY_SIZE = 4000
WINDOW_WORDS = 13
SHAPE = {
    "num_hidden_layers": 3,
    "hidden_size": 192,
    "num_attention_heads": 6,
    "intermediate_size": 512,
}


class LemmatizedLanguageModel(ThesisModel):
    def __init__(self, vocabulary: Vocabulary, shape: dict[str, Any]) -> None:
        super().__init__(vocabulary, shape)
        self.network = BertForMaskedLM(BertConfig(**self.bert_settings()))

    def encode(self, words: Sequence[str], forms: dict[int, str]) -> Example:
        """`words` has a lemma at each key of `forms`. Other words' targets are `PAD`."""
        inputs, targets = [START], [PAD]
        for index, word in enumerate(words):
            pieces = self.vocabulary.encode(word.lower())
            if index in forms:
                pieces.append(END_OF_LEMMA)
                form = self.vocabulary.encode(forms[index].lower())
                targets += (form + [END] * len(pieces))[: len(pieces)]
            else:
                targets += [PAD] * len(pieces)
            inputs += pieces
        limit = self.network.config.max_position_embeddings
        return Example([*inputs, END][:limit], [*targets, PAD][:limit])

    def example(self, sentence: Sentence, chance: random.Random) -> Example:
        askable = askable_words(sentence)
        window = _window(len(sentence.forms), chance.choice(askable))
        askable = [index for index in askable if index in window]
        # Rounding at random keeps the share right in short sentences.
        count = int(LEMMATIZED_SHARE * len(window) + chance.random())
        chosen = chance.sample(askable, min(len(askable), max(1, count)))
        words = [given_lemma(sentence, i) if i in chosen else sentence.forms[i] for i in window]
        return self.encode(words, {i - window.start: sentence.forms[i] for i in chosen})

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        targets = padded(example.targets for example in batch)
        return torch.nn.functional.cross_entropy(self._logits(batch), targets[targets != PAD])

    @torch.inference_mode()
    def inflect(self, case: Case) -> str:
        lemma = case.forms[case.position]
        window = _window(len(case.forms), case.position)
        words = case.forms[window.start : window.stop]
        example = self.encode(words, {case.position - window.start: lemma})
        pieces = self._logits([example]).argmax(-1).tolist()
        return cased_like(lemma, self.vocabulary.decode_word(pieces))

    def _logits(self, batch: Sequence[Example]) -> torch.Tensor:
        """Only at the lemmas, which saves most of the output layer's work."""
        inputs = padded(example.inputs for example in batch)
        in_lemma = padded(example.targets for example in batch) != PAD
        states = self.network.bert(inputs, inputs != PAD, token_type_ids=in_lemma.long())
        logits: torch.Tensor = self.network.cls(states.last_hidden_state[in_lemma])
        return logits


def new_language_model(sentences: Sequence[Sentence]) -> LemmatizedLanguageModel:
    word_counts = Counter(form.lower() for sentence in sentences for form in sentence.forms)
    return LemmatizedLanguageModel(learned_vocabulary(word_counts, VOCABULARY_SIZE), SHAPE)


def _window(length: int, centre: int) -> range:
    start = max(0, min(centre - WINDOW_WORDS // 2, length - WINDOW_WORDS))
    return range(start, min(length, start + WINDOW_WORDS))

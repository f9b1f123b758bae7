"""Lemmatized Seq2Seq: BERT as encoder and decoder, `[SOL] lemma [EOL]` in and the form out."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch
from transformers import (
    AutoTokenizer,
    BertConfig,
    BertForMaskedLM,
    BertLMHeadModel,
    BertModel,
)

from model_build.corpus import Sentence
from model_build.inflection_cases import Case, given_lemma
from model_build.thesis.examples import askable_words
from model_build.thesis.model import Example, ThesisModel, padded
from model_build.thesis.vocabulary import (
    END,
    END_OF_LEMMA,
    PAD,
    START,
    START_OF_LEMMA,
    Vocabulary,
    pruned_vocabulary,
)

PRETRAINED = "google-bert/bert-base-multilingual-cased"
VOCABULARY_SIZE = 5000
ENCODER_LAYERS, DECODER_LAYERS = 2, 1
WORDS_BEFORE, WORDS_AFTER = 4, 2
CONTEXT_PIECES = 16  # at most, on each side
FORM_PIECES = 12
# Every lemma starts at the same position, so the decoder need not learn to look for it.
LEMMA_POSITION = CONTEXT_PIECES + 2
_ROW_FOR_EACH_PIECE = (
    "word_embeddings.weight",
    "decoder.weight",
    "decoder.bias",
    "predictions.bias",
)
_STAND_INS = {"[SOL]": "[", "[EOL]": "]"}  # pretrained pieces that the markers start from


class LemmatizedSeq2Seq(ThesisModel):
    def __init__(self, vocabulary: Vocabulary, shape: dict[str, Any]) -> None:
        super().__init__(vocabulary, shape)
        settings = self.bert_settings()
        encoder = BertConfig(**settings, num_hidden_layers=ENCODER_LAYERS)
        decoder = BertConfig(
            **settings, num_hidden_layers=DECODER_LAYERS, is_decoder=True, add_cross_attention=True
        )
        self.encoder = BertModel(encoder, add_pooling_layer=False)
        self.decoder = BertLMHeadModel(decoder)
        self.encoder.embeddings.word_embeddings = self.decoder.bert.embeddings.word_embeddings
        # Frozen, so that pieces which training never reaches stay comparable with the rest.
        self.encoder.embeddings.word_embeddings.requires_grad_(False)

    def encode(self, forms: Sequence[str], position: int, lemma: str) -> list[int]:
        before = self.vocabulary.encode(*forms[:position][-WORDS_BEFORE:])[-CONTEXT_PIECES:]
        after = self.vocabulary.encode(*forms[position + 1 :][:WORDS_AFTER])[:CONTEXT_PIECES]
        marked = [START_OF_LEMMA, *self.vocabulary.encode(lemma), END_OF_LEMMA]
        return [START, *before, *marked, *after, END]

    def example(self, sentence: Sentence, chance: random.Random) -> Example:
        position = chance.choice(askable_words(sentence))
        inputs = self.encode(sentence.forms, position, given_lemma(sentence, position))
        form = self.vocabulary.encode(sentence.forms[position])
        return Example(inputs, [*form, END][:FORM_PIECES])

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        inputs = padded(example.inputs for example in batch)
        targets = padded(example.targets for example in batch)
        written = padded([START, *example.targets[:-1]] for example in batch)
        states = self._decode(written, inputs, self._read(inputs))
        logits = self.decoder.cls(states[targets != PAD])
        return torch.nn.functional.cross_entropy(logits, targets[targets != PAD])

    @torch.inference_mode()
    def inflect(self, case: Case) -> str:
        inputs = padded([self.encode(case.forms, case.position, case.forms[case.position])])
        memory = self._read(inputs)
        written = [START]
        while written[-1] != END and len(written) <= FORM_PIECES:
            states = self._decode(padded([written]), inputs, memory)
            written.append(int(self.decoder.cls(states[0, -1]).argmax()))
        return self.vocabulary.decode_word(written[1:])

    def _read(self, inputs: torch.Tensor) -> torch.Tensor:
        lemma_starts = (inputs == START_OF_LEMMA).int().argmax(1, keepdim=True) + 1
        positions = torch.arange(inputs.shape[1]) - lemma_starts + LEMMA_POSITION
        output = self.encoder(inputs, inputs != PAD, position_ids=positions)
        memory: torch.Tensor = output.last_hidden_state
        return memory

    def _decode(
        self, written: torch.Tensor, inputs: torch.Tensor, memory: torch.Tensor
    ) -> torch.Tensor:
        states: torch.Tensor = self.decoder.bert(
            written,
            position_ids=torch.arange(written.shape[1])[None] + LEMMA_POSITION,
            encoder_hidden_states=memory,
            encoder_attention_mask=inputs != PAD,
            use_cache=False,
        ).last_hidden_state
        return states


def new_seq2seq(sentences: Sequence[Sentence]) -> LemmatizedSeq2Seq:
    ids = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    pieces = sorted(ids, key=ids.__getitem__)
    return started_from(BertForMaskedLM.from_pretrained(PRETRAINED), pieces, sentences)


def started_from(
    bert: BertForMaskedLM, pieces: Sequence[str], sentences: Sequence[Sentence]
) -> LemmatizedSeq2Seq:
    """Both halves take BERT's lowest layers, and its embeddings of the corpus's pieces."""
    word_counts = Counter(form for sentence in sentences for form in sentence.forms)
    vocabulary = pruned_vocabulary(pieces, word_counts, VOCABULARY_SIZE)
    sizes = ("hidden_size", "num_attention_heads", "intermediate_size", "max_position_embeddings")
    model = LemmatizedSeq2Seq(vocabulary, {name: getattr(bert.config, name) for name in sizes})

    ids = {piece: index for index, piece in enumerate(pieces)}
    rows = [ids[_STAND_INS.get(piece, piece)] for piece in vocabulary.pieces]
    weights = {
        name: weight[rows] if name.endswith(_ROW_FOR_EACH_PIECE) else weight
        for name, weight in bert.state_dict().items()
    }
    encoder_weights = {name.removeprefix("bert."): weight for name, weight in weights.items()}
    model.encoder.load_state_dict(encoder_weights, strict=False)
    model.decoder.load_state_dict(weights, strict=False)
    _start_by_copying(model.decoder)
    return model


def _start_by_copying(decoder: BertLMHeadModel) -> None:
    """BERT has no cross-attention. From identity matrices, it passes the lemma's pieces on."""
    for name, weight in decoder.named_parameters():
        if "crossattention" in name and name.endswith(("value.weight", "dense.weight")):
            torch.nn.init.eye_(weight)

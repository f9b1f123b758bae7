"""What a published corrector costs at best: Transformer-base in int8, with random weights."""

import time
from pathlib import Path
from statistics import median
from typing import Any

import ctranslate2
import numpy as np
from ctranslate2 import specs

_LAYERS, _WIDTH, _HEADS, _SUBWORDS = 6, 512, 8, 32_000
_SENTENCE_SUBWORDS, _SENTENCE_WORDS = 22, 13
_THREADS = 2


def measure(folder: Path) -> tuple[float, float]:
    """Seconds for one sentence, and words a second in batches; each in its better threading."""
    _write_model(folder)
    chance = np.random.default_rng(0)
    sentences = [
        [str(n) for n in row] for row in chance.integers(3, _SUBWORDS, (512, _SENTENCE_SUBWORDS))
    ]

    def seconds(translator: ctranslate2.Translator, batch: list[list[str]]) -> float:
        started = time.perf_counter()
        length = _SENTENCE_SUBWORDS
        translator.translate_batch(
            batch,
            max_batch_size=64,
            beam_size=1,
            min_decoding_length=length,
            max_decoding_length=length,
        )
        return time.perf_counter() - started

    single, batched = [], []
    for inter in (1, _THREADS):
        translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=inter, intra_threads=_THREADS // inter
        )
        single.append(median(seconds(translator, [sentence]) for sentence in sentences[:15]))
        batched.append(len(sentences) * _SENTENCE_WORDS / seconds(translator, sentences))
    return min(single), max(batched)


def _write_model(folder: Path) -> None:
    chance = np.random.default_rng(0)
    spec = specs.TransformerSpec.from_config(_LAYERS, _HEADS)

    def fill(part: Any, rows: int, columns: int = _WIDTH) -> None:
        part.weight = 0.02 * chance.standard_normal((rows, columns), dtype=np.float32)

    def fill_norm(norm: Any) -> None:
        norm.gamma, norm.beta = np.ones(_WIDTH, np.float32), np.zeros(_WIDTH, np.float32)

    for table in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        fill(table, _SUBWORDS)
    for stack in (spec.encoder, spec.decoder):
        fill_norm(stack.layer_norm)
        for layer in stack.layer:
            attentions: list[tuple[Any, tuple[int, ...]]] = [(layer.self_attention, (3, 1))]
            attentions += [(layer.attention, (1, 2, 1))] if stack is spec.decoder else []
            for attention, multiples in attentions:
                fill_norm(attention.layer_norm)
                for linear, multiple in zip(attention.linear, multiples, strict=True):
                    fill(linear, multiple * _WIDTH)
            fill_norm(layer.ffn.layer_norm)
            fill(layer.ffn.linear_0, 4 * _WIDTH)
            fill(layer.ffn.linear_1, _WIDTH, 4 * _WIDTH)
    vocabulary = ["<unk>", "<s>", "</s>", *map(str, range(3, _SUBWORDS))]
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))

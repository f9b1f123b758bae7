"""The `ngrams` step."""

import argparse
import gc
import time
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from model_build.corpus import Sentence
    from model_build.ngrams.models import Models

_PARTS = ("perplexity", "estimation", "inflection", "reranker")


def add_steps(
    steps: "argparse._SubParsersAction[argparse.ArgumentParser]",
    parents: list[argparse.ArgumentParser],
) -> None:
    """`parents` must provide `--data` and `--model`."""
    step = steps.add_parser("ngrams", parents=parents, help="train and score the trigram baseline")
    step.add_argument("--train", type=Path, help="a CoNLL-U file, instead of PDT's training set")
    step.add_argument("--test", type=Path, help="a CoNLL-U file, instead of PDT's dev set")
    step.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    step.add_argument("--cases", type=_positive, default=2000, help="gaps, or words to inflect")
    step.set_defaults(run=_run)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _run(args: argparse.Namespace) -> None:
    from model_build.ngrams.paper_tests import report_estimation, report_perplexity

    models = _trained(_sentences(args.train, args.data, "train"))
    for part in args.only:
        print(f"\n## {part}\n")
        if part == "perplexity":
            report_perplexity(models, _sentences(args.test, args.data, "dev"))
        elif part == "estimation":
            report_estimation(models, _sentences(args.test, args.data, "dev"), args.cases)
        else:
            _report_on_inflection(models, args, as_reranker=part == "reranker")


def _sentences(path: Path | None, data: Path, split: str) -> "list[Sentence]":
    from model_build.corpus import read_treebank, treebank_paths

    paths = [path] if path else treebank_paths(data, split)
    paths = [p for p in paths if p.name.startswith("cs_pdt-")] or paths
    sentences = [sentence for p in paths for sentence in read_treebank(p) if sentence.forms]
    if len(sentences) < 2:
        raise SystemExit(f"Fewer than two {split} sentences in {path or data / 'treebanks'}.")
    gc.freeze()  # or every full collection walks the corpus
    return sentences


def _trained(sentences: "list[Sentence]") -> "Models":
    from model_build.ngrams.models import BOUNDARY, WORD, Models

    started = time.process_time()
    models = Models(sentences)
    words, lemmas, tags = (len(numbers) - 2 for numbers in models.numbers)
    print(
        f"{models.counts[WORD][BOUNDARY + 1 :].sum()} tokens counted: {words} words, "
        f"{lemmas} lemmas, {tags} tags. Tables of {models.nbytes / 1e6:.0f} MB "
        f"in {time.process_time() - started:.0f} CPU seconds."
    )
    return models


def _report_on_inflection(models: "Models", args: argparse.Namespace, as_reranker: bool) -> None:
    from koncovka.checker import reader_for
    from model_build import inflection_cases as task
    from model_build.ngrams import reranker
    from model_build.ngrams.inflector import TrigramInflector

    cases = task.inflection_cases(args.data, args.cases)
    if not cases:
        raise SystemExit(f"No dev sentences in {args.data / 'treebanks'}.")
    reader = reader_for(str(args.model))
    morphology = reader.model.morphology
    if as_reranker:
        reranker.report(args.data, cases, reader, TrigramInflector(models, morphology))
        return
    print(task.HEADER)
    task.report("Copy the lemma", task.copy_baseline, cases)
    task.report("Word trigrams", TrigramInflector(models, morphology, "W"), cases)
    task.report("Word, lemma and tag trigrams", TrigramInflector(models, morphology), cases)

"""The `train-thesis` and `evaluate-thesis` steps."""

import argparse
import gc
import os
from pathlib import Path

_TITLES = {"llm": "Lemmatized Language Model", "seq2seq": "Lemmatized Seq2Seq"}


def add_steps(
    steps: "argparse._SubParsersAction[argparse.ArgumentParser]",
    parents: list[argparse.ArgumentParser],
) -> None:
    """`parents` must provide `--data`."""
    shared = argparse.ArgumentParser(add_help=False, parents=parents)
    shared.add_argument("system", choices=_TITLES)
    shared.add_argument("--runs", type=Path, default=Path("work/thesis"), help="holds SYSTEM.pt")
    shared.add_argument("--threads", type=int, default=1)

    step = steps.add_parser("train-thesis", parents=[shared], help="train a baseline, or resume")
    step.add_argument("--minutes", type=float, default=30, help="CPU time, over all resumptions")
    step.add_argument("--seed", type=int, default=0)
    step.set_defaults(run=_train)

    step = steps.add_parser("evaluate-thesis", parents=[shared], help="score a baseline on dev")
    step.add_argument("--cases", type=int, default=2000)
    step.set_defaults(run=_evaluate)


def _train(args: argparse.Namespace) -> None:
    from model_build.thesis.examples import training_sentences
    from model_build.thesis.recipes import RECIPES
    from model_build.thesis.training import train

    _limit_threads(args.threads)
    sentences = training_sentences(args.data)
    if not sentences:
        raise SystemExit(f"No training treebanks in {args.data / 'treebanks'}.")
    gc.freeze()  # or every full collection walks the corpus
    print(f"{len(sentences)} sentences, {sum(len(s.forms) for s in sentences)} tokens", flush=True)
    progress = train(RECIPES[args.system], sentences, _checkpoint(args), args.minutes, args.seed)
    if not progress.steps:
        raise SystemExit("Loading took the whole budget; raise --minutes.")


def _evaluate(args: argparse.Namespace) -> None:
    if not _checkpoint(args).exists():
        raise SystemExit(f"No {_checkpoint(args)}; run `train-thesis {args.system}` first.")

    from model_build.inflection_cases import HEADER, copy_baseline, inflection_cases, report
    from model_build.thesis.recipes import RECIPES
    from model_build.thesis.training import load_model

    _limit_threads(args.threads)
    model = load_model(RECIPES[args.system], _checkpoint(args))
    cases = inflection_cases(args.data, args.cases)
    if not cases:
        raise SystemExit(f"No dev sentences in {args.data / 'treebanks'}.")
    print(HEADER)
    report("Copy the lemma", copy_baseline, cases)
    report(_TITLES[args.system], model.inflect, cases, by_class=True)


def _checkpoint(args: argparse.Namespace) -> Path:
    return Path(args.runs, f"{args.system}.pt")


def _limit_threads(threads: int) -> None:
    import torch

    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.set_num_threads(threads)

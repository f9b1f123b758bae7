"""`python -m model_build STEP`. Each step imports only what it needs."""

import argparse
import dataclasses
import gc
import sys
from importlib import import_module
from itertools import chain
from pathlib import Path

from model_build.expressions import steps as expressions
from model_build.ngrams import steps as ngrams
from model_build.thesis import steps as thesis

SHIPPED_MODEL = Path(__file__).parent.parent / "server" / "koncovka" / "model"
_BENCHMARKS = ("library", "check", "editor", "commands", "scale")
_EVALUATIONS = ("inflection", "checking", "morphology", "reasons", "tagger")


def _prepare(args: argparse.Namespace) -> None:
    from model_build.corpus import training_corpora
    from model_build.dictionary import open_dictionary
    from model_build.learn_morphology import learn_morphology
    from model_build.learn_usage import learn_usage
    from model_build.prepare import prepare_arrays

    gc.disable()  # millions of objects, none in a cycle
    dictionary, corpora = open_dictionary(args.data), training_corpora(args.data)
    if not args.keep_morphology:
        learn_morphology(dictionary, chain(*corpora.values()), args.prepared / "morphology")
        learn_usage(corpora, args.prepared / "morphology")
    prepare_arrays(corpora, args.data, args.prepared)


def _train(args: argparse.Namespace) -> None:
    import torch

    from model_build.recipes import RECIPES
    from model_build.train import train

    if args.threads:
        torch.set_num_threads(args.threads)
    recipe = RECIPES[args.recipe or ("gpu" if torch.cuda.is_available() else "cpu")]
    recipe = dataclasses.replace(recipe, minutes=args.minutes or recipe.minutes)
    train(args.prepared, args.checkpoint, recipe, args.start_from)


def _convert(args: argparse.Namespace) -> None:
    from model_build.convert import convert

    convert([args.checkpoint, *args.average_with], args.prepared, args.model)


def _calibrate(args: argparse.Namespace) -> None:
    from model_build.calibrate import calibrate

    calibrate(args.data, args.model)


def _evaluate(args: argparse.Namespace) -> None:
    from koncovka.checker import reader_for

    for part in args.only or _EVALUATIONS:
        print(f"\n## {part}\n")
        module = import_module(f"model_build.evaluation.{part}")
        module.report(args.data, reader_for(str(args.model)), args.figures)


def _benchmark(args: argparse.Namespace) -> None:
    from model_build.benchmark.run import benchmark

    benchmark(args.data, args.only or list(_BENCHMARKS), args.edits)


def _parser() -> argparse.ArgumentParser:
    paths = argparse.ArgumentParser(add_help=False)
    paths.add_argument("--data", type=Path, default=Path("data"), help="the public sources")
    paths.add_argument("--prepared", type=Path, default=Path("work/prepared"))
    paths.add_argument("--checkpoint", type=Path, default=Path("work/checkpoint.pt"))
    paths.add_argument("--model", type=Path, default=SHIPPED_MODEL, help="the model folder")
    parser = argparse.ArgumentParser(prog="python -m model_build")
    steps = parser.add_subparsers(required=True, metavar="STEP")

    step = steps.add_parser("prepare", parents=[paths], help="learn the morphology, make arrays")
    step.add_argument("--keep-morphology", action="store_true", help="only remake the arrays")
    step.set_defaults(run=_prepare)

    step = steps.add_parser("train", parents=[paths], help="train the network, or resume")
    step.add_argument("--recipe", choices=("cpu", "gpu", "miniature"))
    step.add_argument("--minutes", type=float, help="instead of the recipe's time budget")
    step.add_argument("--threads", type=int)
    step.add_argument("--start-from", type=Path, help="an earlier run's checkpoint")
    step.set_defaults(run=_train)

    step = steps.add_parser("convert", parents=[paths], help="write the int8 model folder")
    step.add_argument("--average-with", nargs="+", type=Path, default=[], metavar="CHECKPOINT")
    step.set_defaults(run=_convert)

    step = steps.add_parser("calibrate", parents=[paths], help="fit confidence and thresholds")
    step.set_defaults(run=_calibrate)

    step = steps.add_parser("evaluate", parents=[paths], help="measure the model folder")
    step.add_argument("--only", nargs="+", choices=_EVALUATIONS)
    step.add_argument("--figures", type=Path, default=Path("work/figures"), help="for the plots")
    step.set_defaults(run=_evaluate)

    step = steps.add_parser("benchmark", parents=[paths], help="time the installed package")
    step.add_argument("--only", nargs="+", choices=_BENCHMARKS)
    step.add_argument("--edits", type=int, default=10_000)
    step.set_defaults(run=_benchmark)

    for comparison in (thesis, ngrams, expressions):
        comparison.add_steps(steps, [paths])
    return parser


def main(argv: list[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except Exception as error:
        # By name, because `train` must run where the koncovka package is not installed.
        if not isinstance(error, OSError) and type(error).__name__ != "KoncovkaError":
            raise
        print(f"model_build: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()

"""`python -m model_build STEP`. Each step imports only what it needs."""

import argparse
import dataclasses
import gc
from itertools import chain
from pathlib import Path

SHIPPED_MODEL = Path(__file__).parent.parent / "server" / "koncovka" / "model"


def _prepare(args: argparse.Namespace) -> None:
    from model_build.corpus import training_corpora
    from model_build.dictionary import MorfFlex
    from model_build.learn_morphology import learn_morphology
    from model_build.learn_usage import learn_usage
    from model_build.prepare import prepare_arrays

    gc.disable()  # millions of objects, none in a cycle
    corpora = training_corpora(args.data)
    if not args.keep_morphology:
        dictionary = MorfFlex(args.data / "lexicon")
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

    convert(args.checkpoint, args.prepared, args.model)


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
    step.set_defaults(run=_convert)
    return parser


if __name__ == "__main__":
    arguments = _parser().parse_args()
    arguments.run(arguments)

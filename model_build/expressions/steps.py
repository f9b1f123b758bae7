"""The `compare-expressions` step."""

import argparse
import gc
from importlib.util import find_spec


def add_steps(
    steps: "argparse._SubParsersAction[argparse.ArgumentParser]",
    parents: list[argparse.ArgumentParser],
) -> None:
    """`parents` must provide `--data` and `--model`."""
    step = steps.add_parser(
        "compare-expressions", parents=parents, help="score embeddings against association"
    )
    step.set_defaults(run=_compare)


def _compare(args: argparse.Namespace) -> None:
    if not find_spec("gensim"):
        raise SystemExit("This step needs gensim: pip install gensim")

    from koncovka.morphology import Morphology
    from model_build.corpus import read_treebank, treebank_paths
    from model_build.expressions.comparison import repeated_pairs, report
    from model_build.expressions.embeddings import embedding_similarity

    morphology = Morphology(args.model / "morphology")
    sentences = [s for path in treebank_paths(args.data, "train") for s in read_treebank(path)]
    gc.freeze()  # or every full collection walks the corpus
    pairs = repeated_pairs(sentences)
    if not len(pairs.keys):
        raise SystemExit(f"No repeated pairs of words in {args.data / 'treebanks'}.")
    report(sentences, pairs, embedding_similarity(sentences, pairs.spelled()), morphology)

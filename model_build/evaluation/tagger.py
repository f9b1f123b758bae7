"""The tagger's accuracy on PDT, in the measures of Nevěřilová and Stará."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from koncovka.cells import GENDERS, NUMBERS
from koncovka.conllu import Block, tag_blocks
from koncovka.reader import Reader
from model_build.corpus import read_treebank, treebank_paths

# The places in a Prague tag that the paper's attributes have, and that all tag sets share.
_ATTRIBUTES = {
    "part of speech": 0,
    "gender": 2,
    "number": 3,
    "case": 4,
    "person": 7,
    "degree": 9,
    "negation": 10,
}
_MAIN = list(_ATTRIBUTES.values())[:4]
_SEVERAL = {2: GENDERS, 3: NUMBERS}
Pair = tuple[str, str]  # gold tag, our tag


def report(data: Path, reader: Reader, figures: Path) -> None:
    paths = treebank_paths(data, "dev")
    sentences = [
        s for p in [p for p in paths if "pdt-" in p.name] or paths for s in read_treebank(p)
    ]
    blocks = (
        Block([], [[str(i), f, *"_" * 8] for i, f in enumerate(s.forms, 1)]) for s in sentences
    )
    ours = [token for block in tag_blocks(blocks, reader, "prague") for token in block.tokens]
    pairs = list(
        zip((tag for s in sentences for tag in s.tags), (t.xpos for t in ours), strict=True)
    )
    lemmas = zip((lemma for s in sentences for lemma in s.lemmas), ours, strict=True)
    places = _ATTRIBUTES.values()
    measures = {
        "Part of speech": [agrees(pair, 0) for pair in pairs],
        "Part of speech, gender, number and case": [
            all(agrees(p, i) for i in _MAIN) for p in pairs
        ],
        "Exact: all seven attributes": [all(agrees(p, i) for i in places) for p in pairs],
        "Submatch: no given attribute is wrong": [
            all(p[1][i] in "-X" or agrees(p, i) for i in places) for p in pairs
        ],
        "Attributes, one by one": [agrees(p, i) for p in pairs for i in places if p[0][i] != "-"],
        "Lemma": [gold.lower() == token.lemma.lower() for gold, token in lemmas],
    }
    print(f"| Measure, on {len(pairs):,} tokens | % |\n|---|--:|")
    for name, hits in measures.items():
        print(f"| {name} | {100 * sum(hits) / len(hits):.2f} |")
    _plot(pairs, figures / "tagger-confusion.png")


def agrees(pair: Pair, place: int) -> bool:
    """A gold letter that stands for several values accepts any of them."""
    gold, ours = pair[0][place], pair[1][place]
    return gold in (ours, "X") or ours in _SEVERAL.get(place, {}).get(gold, "")


def _plot(pairs: Sequence[Pair], path: Path) -> None:
    from matplotlib.colors import LogNorm
    from matplotlib.figure import Figure

    figure = Figure((11, 10), layout="constrained")
    for axes, (name, place) in zip(figure.subplots(2, 2).flat, _ATTRIBUTES.items(), strict=False):
        counts = Counter((p[1 if agrees(p, place) else 0][place], p[1][place]) for p in pairs)
        letters = sorted({letter for key in counts for letter in key})
        axes.imshow(
            [[counts[g, o] + 1 for o in letters] for g in letters],
            cmap="Blues",
            norm=LogNorm(1, 1e8),
        )
        for (gold, ours), count in counts.items():
            axes.text(
                letters.index(ours), letters.index(gold), count, ha="center", va="center", size=7
            )
        axes.set_xticks(range(len(letters)), letters)
        axes.set_yticks(range(len(letters)), letters)
        axes.set(title=name, xlabel="Koncovka", ylabel="PDT")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=80)

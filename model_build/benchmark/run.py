"""Prints the tables. Figures compare only within one run."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from statistics import median

import koncovka
from koncovka.context import Context
from koncovka.model_folder import SHIPPED, load_model
from koncovka.network import prefer_avx512
from koncovka.reader import Reader
from model_build.benchmark import baseline, editor
from model_build.corpus import read_lines, treebank_paths

_COMMAND = [sys.executable, "-m", "koncovka"]
_LAYOUTS = {
    "txt": "{}\n\n",
    "md": "## Oddíl\n\n{} *Více* je [zde](a.md).\n\n",
    "tex": "\\section{{Oddíl}}\n{} \\emph{{Více}} je v~\\ref{{a}}.\n\n",
    "html": "<h2>Oddíl</h2>\n<p>{} <em>Více</em> je <a href='a'>zde</a>.</p>\n",
}
_PARAGRAPH_SENTENCES = 5


def benchmark(data: Path, parts: list[str], edits: int) -> None:
    lines = chain(*map(read_lines, reversed(treebank_paths(data, "dev"))))
    held_out = list(dict.fromkeys(line[9:] for line in lines if line.startswith("# text = ")))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prefer_avx512()  # for the baseline too
        sentence_seconds, rate = baseline.measure(folder)
        print("| Work | Result | Against the baseline |\n|---|--:|--:|")
        print(f"| Baseline, one sentence | {1000 * sentence_seconds:.1f} ms | |")
        print(f"| Baseline, batched | {rate:,.0f} words/s | |")
        results: dict[str, Callable[[], Iterable[tuple[str, float, str]]]] = {
            "library": lambda: _library(_first(held_out, 20_000)),
            "check": lambda: _check(folder, held_out),
            "editor": lambda: editor.measure(
                _COMMAND, _laid_out(_first(held_out, 10_000), "md"), edits
            ),
            "commands": lambda: _commands(folder, held_out),
            "scale": lambda: _scale(folder, data),
        }
        for part in parts:
            for work, value, unit in results[part]():
                ratio = (
                    value / rate
                    if unit == "words/s"
                    else 1000 * sentence_seconds / max(value, 1e-9)
                )
                compared = unit == "words/s" or "sentence" in work or work.startswith("edit,")
                shown = f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
                print(
                    f"| {part}: {work} | {shown} {unit} | {f'{ratio:.1f}×' * compared} |",
                    flush=True,
                )


def _first(sentences: Iterable[str], words: int) -> list[str]:
    chosen = []
    for sentence in sentences:
        chosen.append(sentence)
        if (words := words - len(sentence.split())) <= 0:
            break
    return chosen


def _laid_out(sentences: list[str], extension: str) -> str:
    if extension in ("tex", "html"):
        sentences = [s.translate(dict.fromkeys(map(ord, "%$<"), " ")) for s in sentences]
    starts = range(0, len(sentences), _PARAGRAPH_SENTENCES)
    return "".join(
        _LAYOUTS[extension].format(" ".join(sentences[i : i + _PARAGRAPH_SENTENCES]))
        for i in starts
    )


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _command_seconds(command: list[str], path: Path, text: str) -> float:
    path.write_text(text, encoding="utf-8")
    started = time.perf_counter()
    done = subprocess.run(
        [part.format(path) for part in command], input=text.encode(), capture_output=True
    )
    if done.returncode > 1:
        raise OSError(done.stderr.decode())
    return time.perf_counter() - started


def _rate(command: list[str], path: Path, sentences: list[str]) -> float:
    text = _laid_out(sentences, path.suffix[1:])
    return sum(len(s.split()) for s in sentences) / _command_seconds(command, path, text)


def _library(sentences: list[str]) -> Iterator[tuple[str, float, str]]:
    koncovka.check("Ahoj.")
    times = [_seconds(lambda: koncovka.check(sentence)) for sentence in sentences[:300]]  # noqa: B023
    yield "`check`, one sentence, median", 1000 * median(times), "ms"
    text = _laid_out(sentences[300:], "txt")
    yield (
        "`check`, 15,000 words",
        len(text.split()) / _seconds(lambda: koncovka.check(text)),
        "words/s",
    )
    reader = Reader(load_model(SHIPPED, threads=1))
    batch = [(reader.words(sentence), Context()) for sentence in sentences]
    seconds = _seconds(lambda: deque(reader.answers(batch), maxlen=0))
    yield (
        "the network alone, one thread",
        sum(len(words) for words, _ in batch) / seconds,
        "tokens/s",
    )


def _check(folder: Path, held_out: list[str]) -> Iterator[tuple[str, float, str]]:
    sentences = _first(held_out, 100_000)
    yield "100,000 words", _rate([*_COMMAND, "check", "{}"], folder / "a.txt", sentences), "words/s"
    if shutil.which("hunspell"):
        spell = ["hunspell", "-l", "-i", "utf-8", "-d", "cs_CZ", "{}"]
        yield "the same through Hunspell", _rate(spell, folder / "a.txt", sentences), "words/s"


def _commands(folder: Path, held_out: list[str]) -> Iterator[tuple[str, float, str]]:
    sentences = _first(reversed(held_out), 30_000)
    marked = [" #".join(sentence.rsplit(" ", 1)) for sentence in sentences]
    for name, arguments in (
        ("check", ["{}"]),
        ("inflect", []),
        ("tag", ["{}"]),
        ("forms", ["pes"]),
    ):
        seconds = _command_seconds(
            [*_COMMAND, name, *arguments], folder / "a.txt", "Jsem v #Praha."
        )
        yield f"`{name}`, smallest input", 1000 * seconds, "ms"
    for extension in _LAYOUTS:
        rate = _rate([*_COMMAND, "check", "{}"], folder / f"a.{extension}", sentences)
        yield f"`check`, 30,000 words of .{extension}", rate, "words/s"
    for name, arguments, texts in (
        ("fix", ["{}"], sentences),
        ("tag", ["{}"], sentences),
        ("inflect", [], marked),
    ):
        yield (
            f"`{name}`, 30,000 words",
            _rate([*_COMMAND, name, *arguments], folder / "a.txt", texts),
            "words/s",
        )
    words = sorted({word for s in sentences for word in s.split() if word.isalpha()})[:1000]
    yield (
        "`forms`, 1,000 words",
        1000 * _command_seconds([*_COMMAND, "forms", *words], folder / "a.txt", ""),
        "ms",
    )


def _scale(folder: Path, data: Path) -> Iterator[tuple[str, float, str]]:
    novels = chain.from_iterable(map(read_lines, sorted((data / "text").glob("fiction-*"))))
    sentences = _first(novels, 1_000_000)
    for size in (100_000, 1_000_000):
        rate = _rate([*_COMMAND, "check", "{}"], folder / "a.txt", _first(sentences, size))
        yield f"`check`, {size:,} words of novels", rate, "words/s"

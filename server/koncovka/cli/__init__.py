"""The `koncovka` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

from koncovka.calibration import Strictness
from koncovka.cli import checking, commands
from koncovka.cli.files import STANDARD_INPUT
from koncovka.cli.options import EXIT_ERROR, complain
from koncovka.conllu import Tagset
from koncovka.errors import KoncovkaError
from koncovka.formats import Format
from koncovka.settings import Gender, Language

_EXIT_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    args = _parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_ERROR
    except (KoncovkaError, OSError, MemoryError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    return status


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *ignored: object) -> None:
        from importlib.metadata import version  # slow to import

        print("koncovka", version("koncovka"))
        parser.exit()


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return name


_FLAGS: dict[str, dict[str, Any]] = {
    "--model": {"metavar": "DIR", "help": "another model folder"},
    "--encoding": {"type": _encoding, "default": "utf-8", "help": "of the input (default: utf-8)"},
    "--gender": {"choices": get_args(Gender), "help": "the writer's"},
    "--language": {"choices": get_args(Language), "help": "of the messages"},
    "--strictness": {"choices": get_args(Strictness)},
    "--hints": {
        "action": argparse.BooleanOptionalAction,
        "help": "name the form, but hide the answer",
    },
    "--format": {"choices": ("text", "json", "github"), "default": "text", "help": "of the report"},
    "--input": {
        "choices": get_args(Format),
        "help": "the input's format, if its name does not tell",
    },
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "koncovka", description="Checks Czech endings and accents, offline."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        run: Callable[[argparse.Namespace], int], summary: str, *flags: str
    ) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(run.__name__, help=summary, description=summary)
        subparser.set_defaults(run=run)
        for flag in flags:
            subparser.add_argument(flag, **_FLAGS[flag])
        return subparser

    check = command(checking.check, "report wrong endings and accents", *_FLAGS)
    check.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="default: standard input"
    )

    fix = command(checking.fix, "apply the certain fixes in place, and list the rest", *_FLAGS)
    fix.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    fix.add_argument("--diff", action="store_true", help="only show the changes")

    inflect = command(commands.inflect, "inflect each #lemma", "--model", "--encoding", "--gender")
    inflect.add_argument("text", nargs="*", metavar="TEXT", help="default: lines of standard input")

    forms = command(
        commands.forms, "print declension or conjugation tables", "--model", "--language"
    )
    forms.add_argument("words", nargs="+", metavar="WORD")
    forms.add_argument("--format", choices=("text", "json"), default="text")

    tag = command(commands.tag, "write lemmas and tags as CoNLL-U", "--model", "--encoding")
    tag.add_argument("path", nargs="?", type=Path, default=STANDARD_INPUT, metavar="PATH")
    tag.add_argument(
        "--input", choices=(*get_args(Format), "conllu"), help="conllu keeps its tokens"
    )
    tag.add_argument("--tagset", choices=get_args(Tagset), default="prague")

    ignore = command(commands.ignore, "ignore words everywhere, or list what is ignored")
    ignore.add_argument("entries", nargs="*", metavar="WORD")
    ignore.add_argument("--undo", action="store_true", help="stop ignoring the words")

    serve = command(
        commands.serve, "run the language server on standard input and output", "--model"
    )
    serve.add_argument(
        "--stdio", action="store_true", help=argparse.SUPPRESS
    )  # some clients add it
    return parser

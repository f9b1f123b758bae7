"""What all commands share: settings from flags, and the way to report a fault."""

import sys
from argparse import Namespace
from pathlib import Path

from koncovka.cli.reports import printable
from koncovka.errors import KoncovkaError
from koncovka.settings import Settings, load_settings

EXIT_ERROR = 2


def flags_of(args: Namespace) -> dict[str, object]:
    return {
        name: getattr(args, name, None) for name in Settings.__struct_fields__ if name != "words"
    }


def settings_for(folder: Path, args: Namespace) -> Settings:
    settings, problems = load_settings(folder, overrides=[("command line", flags_of(args))])
    if problems:
        raise KoncovkaError("; ".join(problems))
    return settings


def complain(error: Exception, path: Path | None = None) -> int:
    cause = "out of memory" if isinstance(error, MemoryError) else str(error)
    if isinstance(error, OSError):
        cause, path = error.strerror or cause, path or error.filename
    print(
        printable(f"koncovka: {path}: {cause}" if path else f"koncovka: {cause}"), file=sys.stderr
    )
    return EXIT_ERROR

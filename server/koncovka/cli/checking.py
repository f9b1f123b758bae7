"""The commands that go through files: `check` and `fix`."""

import difflib
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path

from koncovka.checker import Checker
from koncovka.cli import files, reports
from koncovka.cli.options import complain, settings_for
from koncovka.errors import KoncovkaError
from koncovka.findings import Finding, applied
from koncovka.formats import format_of_path
from koncovka.ignores import IgnoreStore
from koncovka.lines import Lines

Check = Callable[[str], list[Finding]]


def check(args: Namespace) -> int:
    return _each_file(args, lambda file, check_text: (file.text, check_text(file.text)))


def fix(args: Namespace) -> int:
    would_change = False

    def fix_file(file: files.TextFile, check_text: Check) -> tuple[str, list[Finding]]:
        nonlocal would_change
        findings = check_text(file.text)
        fixes = [finding.fix for finding in findings if finding.certain]
        if not fixes:
            return file.text, findings
        fixed = applied(file.text, fixes)
        if args.diff:
            would_change = True
            sys.stdout.writelines(_diff(file, fixed))
            return file.text, [finding for finding in findings if not finding.certain]
        files.rewrite(file, fixed)
        print(reports.printable(f"{file.path}: {len(fixes)} fixed"), file=sys.stderr)
        return fixed, check_text(fixed)

    return max(_each_file(args, fix_file), int(would_change))


def _each_file(
    args: Namespace, work: Callable[[files.TextFile, Check], tuple[str, list[Finding]]]
) -> int:
    ignored = IgnoreStore().read()
    checker_in = cache(lambda folder: Checker(settings_for(folder, args)))
    paths = list(dict.fromkeys(chain(*map(files.walk, args.paths or [files.STANDARD_INPUT]))))
    # Wrong settings stop the run before it prints or changes anything.
    checkers = {path: checker_in(path.parent) for path in paths if isinstance(path, Path)}
    # With --diff, standard output is the patch.
    out = sys.stderr if getattr(args, "diff", False) else sys.stdout
    status, collected = 0, []
    with _progress(len(paths)) as (show, clear):
        for number, path in enumerate(paths):
            try:
                if isinstance(path, OSError):
                    raise path
                checker, format = checkers[path], args.input or format_of_path(path) or "text"

                def check_text(text: str) -> list[Finding]:
                    return checker.check(text, format, ignored, lambda share: show(number + share))  # noqa: B023

                text, findings = work(files.read(path, args.encoding), check_text)
            except (KoncovkaError, OSError, MemoryError) as error:
                clear()
                status = complain(error, path if isinstance(path, Path) else None)
                continue
            clear()
            status = max(status, int(bool(findings)))
            if args.format == "json":
                collected += [reports.for_programs(str(path), finding) for finding in findings]
            elif args.format == "github":
                out.writelines(reports.for_github(path.as_posix(), f) + "\n" for f in findings)
            else:
                report = reports.for_people(
                    str(path), Lines(text), findings, checker.settings.hints
                )
                out.writelines(line + "\n" for line in report)
    if args.format == "json":
        print(json.dumps(collected, ensure_ascii=False), file=out)
    return status


@contextmanager
def _progress(total: int) -> Iterator[tuple[Callable[[float], object], Callable[[], object]]]:
    """A way to show how many files are done, and one to make room for other output."""
    if not sys.stderr.isatty():
        yield (lambda done: None), (lambda: None)
        return
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=total, delay=1, leave=False, bar_format=layout, miniters=0) as bar:
        yield (lambda done: bar.update(done - bar.n)), bar.clear


def _diff(file: files.TextFile, fixed: str) -> Iterator[str]:
    def lines(text: str) -> list[str]:
        *whole, last = (file.bom + text).split("\n")
        unended = [last + "\n\\ No newline at end of file\n"] * bool(last)
        return [line + "\n" for line in whole] + unended

    name = reports.printable(file.path.as_posix())
    return difflib.unified_diff(lines(file.text), lines(fixed), name, name)

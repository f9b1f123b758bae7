"""The commands other than `check` and `fix`."""

import gc
import json
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from koncovka import conllu, inflection, tables
from koncovka.checker import reader_for
from koncovka.cli import files, reports
from koncovka.cli.options import complain, flags_of, settings_for
from koncovka.errors import KoncovkaError
from koncovka.formats import format_of_path, passages
from koncovka.ignores import ANYWHERE, Ignore, IgnoreStore
from koncovka.lines import LINE_BREAK
from koncovka.messages import catalogue


def inflect(args: Namespace) -> int:
    settings = settings_for(Path(), args)
    reader = reader_for(settings.model)
    if args.text:
        lines = [" ".join(args.text)]
    else:
        text = files.read(files.STANDARD_INPUT, args.encoding).text
        lines = LINE_BREAK.split(text)
        lines = lines[:-1] if not lines[-1] else lines
    sys.stdout.writelines(
        f"{line}\n" for line in inflection.inflect(lines, reader, settings.known_gender)
    )
    return 0


def forms(args: Namespace) -> int:
    settings = settings_for(Path(), args)
    morphology, names = reader_for(settings.model).model.morphology, catalogue(settings.language)
    status, rows = 0, []
    for word in args.words:
        if not (lexemes := tables.lexemes_of(word, morphology)):
            status = complain(KoncovkaError(f"{word!r} is not a single word"))
        elif args.format == "json":
            rows += [form._asdict() for form in tables.forms_of(word, morphology)]
        else:
            for lexeme in lexemes:
                print(
                    *reports.table(names.title(lexeme), tables.grid_of(lexeme, names)), "", sep="\n"
                )
    if args.format == "json":
        print(json.dumps(rows, ensure_ascii=False))
    return status


def tag(args: Namespace) -> int:
    reader = reader_for(settings_for(args.path.parent, args).model)
    try:
        text = files.read(args.path, args.encoding).text
        if (args.input or args.path.suffix.lower()[1:]) == "conllu":
            blocks = list(conllu.blocks_of_conllu(text))
        else:
            format = args.input or format_of_path(args.path) or "text"
            blocks = list(conllu.blocks_of_prose(passages(text, format)))
    except KoncovkaError as error:
        return complain(error, args.path)
    sys.stdout.writelines(map(str, conllu.tag_blocks(blocks, reader, args.tagset)))
    return 0


def ignore(args: Namespace) -> int:
    store = IgnoreStore()
    stored = sorted(store.read())
    for word in args.entries:
        entry = Ignore.of(word)
        if not (args.undo or entry.word.isalpha()):
            raise KoncovkaError(f"{word!r} is not a single word")
        if args.undo:
            for match in (other for other in stored if other.word == entry.word):
                store.remove(match)
        else:
            store.add(entry)
    for word, neighbour in () if args.entries else stored:
        print(
            reports.printable(word if neighbour == ANYWHERE else f"{word} (beside “{neighbour}”)")
        )
    return 0


def serve(args: Namespace) -> int:
    with ThreadPoolExecutor(1) as background:  # the model loads while pygls is imported
        loading = background.submit(reader_for, args.model or "")
        from koncovka.lsp.server import serve_forever

    if args.model:
        loading.result()
    gc.freeze()  # no collection during a keystroke need look at all that again
    serve_forever(flags_of(args))
    return 0

"""The first stage of checking: a file becomes passages of prose."""

from importlib import import_module

from koncovka.formats.detect import Format, format_of_language, format_of_path
from koncovka.formats.limits import MAX_CHARACTERS, past
from koncovka.formats.passage import OPAQUE, Passage

__all__ = ["OPAQUE", "Format", "Passage", "format_of_language", "format_of_path", "passages"]


def passages(source: str, format: Format) -> list[Passage]:
    """The paragraphs, headings, items, cells and notes of `source`, ordered by their start."""
    if len(source) > MAX_CHARACTERS:
        raise past(MAX_CHARACTERS, "characters")
    # Each format is the module of its name, so a parser loads only when it is used.
    found: list[Passage] = import_module(f"{__name__}.{format}").read(source)
    return found

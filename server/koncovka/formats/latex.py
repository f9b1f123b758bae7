"""LaTeX, scanned once from left to right with no macro expansion."""

import re
import unicodedata

from koncovka.formats import latex_macros as macros
from koncovka.formats.latex_extents import BLANK_LINE, SPACE, VERBATIM, Extents, skip
from koncovka.formats.latex_macros import Role
from koncovka.formats.passage import OPAQUE, Passage, Piece
from koncovka.formats.prose import Prose
from koncovka.formats.source import Source

# Every branch begins with a fixed character, which lets the search skip prose quickly.
_TOKEN = re.compile(
    rf"{VERBATIM}|\\(?:(?P<word>[A-Za-z]++)\*?|(?P<symbol>[^\n]|\n(?![ \t]*+\n))|)"
    rf"|%(?P<comment>.*+)(?:\n[ \t]*+(?!\n))?|{BLANK_LINE}|\{{|\}}|&|\$\$?|~|---?|,,|``|''"
)
_AFTER_WORD = re.compile(r"\{\}|[ \t]*+(?:\n[ \t]*+(?!\n))?")
_ACCENTED = re.compile(
    rf" *+(?:\{{\\?([A-Za-z]) *+\}}|([A-Za-z])|\\([ij])(?![A-Za-z])(?:{_AFTER_WORD.pattern}))"
)
_NAME = re.compile(r" *+\{([\w*@-]++)\}")
_PARAMETERS = re.compile(rf"{SPACE}\\[^{{\n]*+")
_ENDS_IN_MACRO = re.compile(r"(?<!\\)\\[A-Za-z]+\Z")


class _LatexSource(Source):
    def spell(self, character: str, preceding: str) -> str:
        # A macro's name would absorb a letter and swallow a space.
        if (character.isalpha() or character == " ") and _ENDS_IN_MACRO.search(preceding):
            return "{}" + character
        return macros.ESCAPES.get(character, character)


class _Scanner:
    """A method that reads a construct returns the offset where scanning goes on."""

    def __init__(self, source: Source) -> None:
        self._text = source.text
        self._prose = Prose(source)
        self._extents = Extents(source.text)
        self._table_depth = 0
        self._has_notes = False
        # Both by the end of the group whose closing brace they wait for.
        self._suspended: dict[int, list[Piece]] = {}
        self._quotes: set[int] = set()

    def read(self) -> list[Passage]:
        text, prose, position = self._text, self._prose, 0
        while token := _TOKEN.search(text, position):
            prose.add(text[position : token.start()], position, token.start())
            position = self._token(token)
        prose.add(text[position:], position, len(text))
        for pieces in self._suspended.values():
            prose.resume(pieces)
        found = prose.finish()
        # A note is finished before the paragraph that holds it.
        return sorted(found, key=lambda passage: passage.span(0, 1)) if self._has_notes else found

    def _token(self, token: re.Match[str]) -> int:
        mark, kind, (start, end) = token[0], token.lastgroup, token.span()
        if mark in ("$", "$$", r"\(", r"\["):
            return self._add(OPAQUE, start, self._extents.math(end, mark))
        if kind == "word" or kind == "symbol":
            return self._macro(token[kind], start, end)
        if kind == "comment":
            self._prose.comment(token[kind].lstrip("%"), start, end)
        elif kind == "fence":
            self._add(OPAQUE, start, end)
        elif mark in macros.LIGATURES:
            self._add(macros.LIGATURES[mark], start, end)
        elif end in self._suspended:
            self._prose.resume(self._suspended.pop(end))
        elif end in self._quotes:
            self._add("“", start, end)
        elif mark[0] in "&\n":
            self._prose.end_passage()
        return end

    def _add(self, text: str, start: int, end: int) -> int:
        self._prose.add(text, start, end)
        return end

    def _macro(self, name: str, start: int, end: int) -> int:
        text, extents = self._text, self._extents
        if name in macros.ROLES:
            return self._known_macro(*macros.ROLES[name], start, end)
        if name in macros.ACCENTS and (base := _ACCENTED.match(text, end)):
            letter = (base[1] or base[2] or base[3]) + macros.ACCENTS[name]
            return self._add(unicodedata.normalize("NFC", letter), start, base.end())
        if name in macros.LETTERS:
            return self._add(macros.LETTERS[name], start, skip(_AFTER_WORD, text, end))
        if name in macros.SYMBOLS:
            return self._add(macros.SYMBOLS[name], start, end)
        if name in macros.DECLARATIONS:
            return skip(_AFTER_WORD, text, end) if name.isalpha() else end
        match name:
            case "begin" | "end" if environment := _NAME.match(text, end):
                read = self._begin if name == "begin" else self._end
                return read(environment[1], start, environment.end())
            case "\\":
                end += text.startswith("*", end)
                return self._known_macro(
                    Role.BREAK if self._table_depth else Role.SPACE, 0, start, end
                )
            case "item":
                self._prose.end_passage()
                label = extents.space(end)
                end = extents.options(label)
                return self._add(OPAQUE, label, end) if end > label else end
            case "def" | "gdef" | "edef" | "xdef":
                return extents.arguments(skip(_PARAMETERS, text, end), 1)
            case "iffalse":
                return extents.region(end, r"\iffalse", r"\\(?:fi|else)\b")
            case "foreignlanguage" if text.startswith("{czech}", end):
                return extents.arguments(end, 1)
        return self._add(OPAQUE, start, extents.attached_arguments(end))

    def _known_macro(self, role: Role, skipped_arguments: int, start: int, end: int) -> int:
        end = self._extents.arguments(end, skipped_arguments)
        if role is Role.SILENT:
            return end
        if role is Role.SPACE:
            return self._add(" ", start, end)
        if role in (Role.BREAK, Role.TITLE):
            self._prose.end_passage()
        if role is Role.BREAK:
            return end
        group = self._extents.space(end)
        group_end = self._extents.group_ends.get(group)
        if role is Role.QUOTE:
            if group_end:
                self._quotes.add(group_end)
            return self._add("„", start, group + 1 if group_end else end)
        if not group_end:
            self._prose.end_passage()
            return end
        self._has_notes |= role is Role.NOTE
        self._suspended[group_end] = self._prose.suspend()
        return group

    def _begin(self, name: str, start: int, end: int) -> int:
        kind = name.removesuffix("*")
        foreign = kind == "otherlanguage" and not self._text.startswith("{czech}", end)
        if kind not in macros.MATH:
            self._prose.end_passage()
        if foreign or kind in macros.MATH or kind in macros.CODE:
            end = self._extents.region(end, rf"\begin{{{name}}}", re.escape(rf"\end{{{name}}}"))
            return self._add(OPAQUE, start, end) if kind in macros.MATH else end
        if kind == "document":
            self._prose.discard()
            self._suspended.clear()
            return end
        if kind in macros.TITLED and self._text.startswith("{", self._extents.options(end)):
            return self._known_macro(Role.TITLE, 0, start, end)
        if kind in macros.TABLES:
            self._table_depth += 1
        return self._extents.attached_arguments(end)

    def _end(self, name: str, start: int, end: int) -> int:
        self._prose.end_passage()
        if self._table_depth and name.removesuffix("*") in macros.TABLES:
            self._table_depth -= 1
        return len(self._text) if name == "document" else end


def read(original: str) -> list[Passage]:
    return _Scanner(_LatexSource(original)).read()

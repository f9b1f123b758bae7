"""Where LaTeX groups, arguments, formulas and environments end.

Each search stops at the next opener of its kind, so half-typed input stays linear and local.
"""

import re

from koncovka.formats.limits import MAX_DEPTH, too_deep

BLANK_LINE = r"\n[ \t]*+(?=\n)"
# White space and comments that stay within the paragraph.
SPACE = r"[ \t]*+(?:(?:%.*+)?\n[ \t]*+(?!\n))*+"
VERBATIM = (
    r"\\(?:verb\*?+|lstinline(?:\[[^\[\]\n]*+\])?+|mintinline\{\w*+\})"
    r"(?P<fence>[^\sA-Za-z{])(?:(?!(?P=fence)).){0,500}+(?P=fence)"
)

_BRACE = re.compile(rf"\{{|\}}|%.*|{VERBATIM}|\\(?:url|href)(\{{[^{{}}\n]*+\}})|\\[\\%{{}}]")
_OPTION = re.compile(
    r"\[(?:[^\[\]{}\n]++|\n(?![ \t]*+\n)|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\]|<[-+\d,]++>"
)
_SPACE = re.compile(SPACE)
_BARE_ARGUMENT = re.compile(r"\\(?:[A-Za-z@]++|.)|\{[^\s{}]*+|")
_MATH_TOKEN = re.compile(rf"\\.|[{{}}$]|{BLANK_LINE}")
_MATH_ENDS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_PARAGRAPH_END = re.compile(rf"{BLANK_LINE}|\Z")


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


class Extents:
    """Each method takes the offset where something begins and gives the offset after it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.group_ends: dict[int, int] = {}
        """For every opening brace that is closed."""
        opened: list[int] = []
        for brace in _BRACE.finditer(text):
            if brace[0] == "{":
                opened.append(brace.start())
                if len(opened) > MAX_DEPTH:
                    raise too_deep()
            elif brace[0] == "}" and opened:
                self.group_ends[opened.pop()] = brace.end()
            elif brace[2]:  # an address, in which "%" begins no comment
                self.group_ends[brace.start(2)] = brace.end()

    def space(self, position: int) -> int:
        return skip(_SPACE, self._text, position)

    def options(self, position: int) -> int:
        while option := _OPTION.match(self._text, position):
            position = option.end()
        return position

    def arguments(self, position: int, count: int) -> int:
        """`count` mandatory arguments and the options around them."""
        for _ in range(count):
            position = self.space(self.options(self.space(position)))
            position = self.group_ends.get(position) or skip(_BARE_ARGUMENT, self._text, position)
        return self.options(position)

    def attached_arguments(self, position: int) -> int:
        """All that follow with no space, for a macro whose arguments are not known."""
        position = self.options(position)
        while self._text.startswith("{", position):
            position = self.arguments(position, 1)
        return position

    def math(self, position: int, opener: str) -> int:
        """An unclosed formula is only its opener."""
        closer, cursor = _MATH_ENDS[opener], position
        while token := _MATH_TOKEN.search(self._text, cursor):
            if self._text.startswith(closer, token.start()):
                return token.start() + len(closer)
            if token[0] in ("}", opener) or token[0].startswith("\n"):
                break
            cursor = self.group_ends.get(token.start(), token.end())
        return position

    def region(self, position: int, opener: str, closer: str) -> int:
        """An unclosed environment or conditional ends with its paragraph."""
        marks = re.compile(f"{re.escape(opener)}|({closer})")
        if (mark := marks.search(self._text, position)) and mark[1]:
            return mark.end()
        paragraph_end = _PARAGRAPH_END.search(self._text, position)
        return paragraph_end.start() if paragraph_end else position

"""HTML, as a whole file or as fragments in Markdown.

The standard library's parser gives no end offsets and takes quadratic time on unclosed tags.
"""

import re
from collections import Counter
from html import escape, unescape
from html.entities import html5
from typing import NamedTuple

from koncovka.formats import html_elements as elements
from koncovka.formats.limits import MAX_DEPTH, too_deep
from koncovka.formats.passage import OPAQUE, Passage
from koncovka.formats.prose import Prose
from koncovka.formats.source import Utf8Source

_MARKUP = re.compile(
    rb"""
      <(?P<slash>/?)(?P<name>[A-Za-z][^\s/<>]*+)
       (?: (?P<attributes>(?:[^<>"']++|(?:"[^"]*+"|'[^']*+')(?=[\s/>]))*+|[^<>]*+)>
         | (?:\s++[\w-]++=[^\s<]*+)*+ )  # half-typed: only what looks like attributes
    | <(?P<section>!--|\?|!\[CDATA\[)
    | <![^<>]*+>
    | &(?P<entity>\#[0-9]{1,8}+;?|\#[xX][0-9A-Fa-f]{1,8}+;?|[A-Za-z][A-Za-z0-9]{1,31}+;?)
    """,
    re.VERBOSE,
)
_SECTION_ENDS = {
    b"!--": re.compile(rb"-->"),
    b"?": re.compile(rb"\?>"),
    b"![CDATA[": re.compile(rb"\]\]>"),
}
_RAW_TEXT_ENDS = {name: re.compile(b"</" + name, re.IGNORECASE) for name in elements.RAW_TEXT}
_REST_OF_LINE = re.compile(rb"[^\n<]*")
_ATTRIBUTE = re.compile(rb"""([^\s=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+))?""")
_CZECH = re.compile(rb"(?:cs|cz|ces|cze)(?:[-_]|$)")


class _HtmlSource(Utf8Source):
    def spell(self, character: str, preceding: str) -> str:
        return escape(character, quote=False)


class _Element(NamedTuple):
    name: bytes
    code: bool
    foreign: bool
    nearest_block: int
    """The depth of the innermost block element, which may be this one."""


class HtmlReader:
    """Keeps the open elements between fragments, since Markdown may stand inside them."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._open = [_Element(b"", code=False, foreign=False, nearest_block=0)]
        self._open_names: Counter[bytes] = Counter()

    @property
    def depth(self) -> int:
        return len(self._open)

    def close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._open_names[self._open.pop().name] -= 1
        self._prose.hidden = self._open[-1].code or self._open[-1].foreign

    def feed(self, data: bytes, offset: int = 0) -> None:
        """Reads a fragment that begins at byte `offset` of the source."""
        prose, position = self._prose, 0
        missing: set[re.Pattern[bytes]] = set()

        def find(ending: re.Pattern[bytes]) -> re.Match[bytes] | None:
            # Searching again for an ending that is not there would take quadratic time.
            if ending not in missing and (found := ending.search(data, position)):
                return found
            missing.add(ending)
            return None

        while markup := _MARKUP.search(data, position):
            start = offset + markup.start()
            prose.add(data[position : markup.start()].decode(), offset + position, start)
            position = markup.end()
            slash, name, attributes, section, entity = markup.groups()
            if entity:
                known = entity.startswith(b"#") or entity.decode() in html5
                text = markup[0].decode()
                prose.add(unescape(text) if known else text, start, offset + position)
            elif section:
                if ending := find(_SECTION_ENDS[section]):
                    body = data[position : ending.start()].decode()
                    position = ending.end()
                    prose.comment(body, start, offset + position)
                elif line := _REST_OF_LINE.match(data, position):
                    position = line.end()
                if section != b"!--":
                    prose.add(OPAQUE, start, offset + position)
            elif attributes is None:
                prose.add(OPAQUE, start, offset + position)
            elif slash:
                self._end_tag(name.lower(), start, offset + position)
            else:
                name = name.lower()
                self._start_tag(name, attributes, start, offset + position)
                is_raw = name in _RAW_TEXT_ENDS and self._open[-1].name == name
                if is_raw and (ending := find(_RAW_TEXT_ENDS[name])):
                    position = ending.start()
        prose.add(data[position:].decode(), offset + position, offset + len(data))

    def _start_tag(self, name: bytes, attributes: bytes, start: int, end: int) -> None:
        # Templates often leave lang="en" on the root of a Czech page.
        language = _language(attributes) if name != b"html" else b""
        foreign = bool(language) and not _CZECH.match(language)
        is_block = name in elements.BLOCK
        if is_block:
            self._prose.end_passage()
            self._close_implied(name)
        elif name == b"br":
            self._prose.add(" ", start, end)
        elif foreign or name not in elements.INLINE:
            self._prose.add(OPAQUE, start, end)
        if (
            name in elements.VOID
            or attributes.endswith((b'"/', b"'/", b" /"))
            or attributes == b"/"
        ):
            return
        if self.depth > MAX_DEPTH:
            raise too_deep()
        parent = self._open[-1]
        code = parent.code or name in elements.CODE
        foreign = foreign if language else parent.foreign
        nearest_block = len(self._open) if is_block else parent.nearest_block
        self._open.append(_Element(name, code, foreign, nearest_block))
        self._open_names[name] += 1
        self._prose.hidden = code or foreign

    def _end_tag(self, name: bytes, start: int, end: int) -> None:
        if name in elements.BLOCK:
            self._prose.end_passage()
        elif name not in elements.INLINE:
            self._prose.add(OPAQUE, start, end)
        if self._open_names[name]:
            depth = len(self._open) - 1
            while self._open[depth].name != name:
                depth -= 1
            self.close_to(depth)

    def _close_implied(self, name: bytes) -> None:
        siblings = elements.ENDED_BY.get(name, ())
        while True:
            depth = self._open[-1].nearest_block
            block = self._open[depth].name
            if block not in elements.ENDED_BY_ANY_BLOCK and block not in siblings:
                return
            self.close_to(depth)


def _language(attributes: bytes) -> bytes:
    attributes = attributes.lower()
    if b"lang" in attributes:
        for attribute in _ATTRIBUTE.finditer(attributes):
            if attribute[1] in (b"lang", b"xml:lang"):
                return (attribute[2] or b"").strip(b"\"' ")
    return b""


def read(original: str) -> list[Passage]:
    source = _HtmlSource(original)
    prose = Prose(source)
    HtmlReader(prose).feed(source.data)
    return prose.finish()

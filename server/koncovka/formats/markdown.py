"""Markdown: CommonMark with GitHub's extensions, math and front matter."""

import re
from collections.abc import Iterator
from typing import Any

from pyromark import Options, events_with_range

from koncovka.formats.html import HtmlReader
from koncovka.formats.limits import MAX_DEPTH, too_deep
from koncovka.formats.passage import OPAQUE, Passage
from koncovka.formats.prose import Prose
from koncovka.formats.source import Utf8Source

_Events = Iterator[tuple[Any, Any]]

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_WIKILINKS
)
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Link"})
_CONTAINERS = _INLINE_TAGS - {"Link"} | {"BlockQuote", "List", "DefinitionList"}
_OPAQUE_EVENTS = frozenset({"Code", "InlineMath", "DisplayMath"})
_OPAQUE_TAGS = ("Image", "Strikethrough")
# In other links the text is the address or its label too, and a fix would break them.
_LINKS_WITH_PROSE = ("Inline", "Reference")

# The parser's own front-matter option would also take a "---" block in mid-file.
_FRONT_MATTER = re.compile(
    rb"(?:---[ \t]*+\n(?!\n).*?^(?:---|\.\.\.)|\+\+\+[ \t]*+\n.*?^\+\+\+)[ \t]*+$",
    re.DOTALL | re.MULTILINE,
)
_COMMENT_LINE = re.compile(rb"^[ >]*+<!--.*", re.MULTILINE)
_LINK_TARGET = re.compile(rb'\]\((?:[^()\n"<]++|\([^()\n]*+\))*+\)')
_QUOTE_PREFIX = re.compile(rb"\n[ >]*>(?=.)")
_MASKED_SPACE = "\x7f"


class _MarkdownSource(Utf8Source):
    def spell(self, character: str, preceding: str) -> str:
        # Unlike a backslash, an entity also works in an HTML block.
        return f"&#{ord(character)};" if character in "\\`*_[]<&$|~" else character


def read(original: str) -> list[Passage]:
    source = _MarkdownSource(original)
    prose = Prose(source)
    html = HtmlReader(prose)
    events: _Events = events_with_range(_mask(source.data).decode(), options=_OPTIONS)
    depth = depth_before_inline_html = 0
    for event, at in events:
        if type(event) is str:
            if event != "Rule":
                prose.add(" ", at["start"], at["end"])
            continue
        kind, value = event.popitem()
        if kind == "Text":
            prose.add(value.replace(_MASKED_SPACE, " "), at["start"], at["end"])
        elif kind == "Start" or kind == "End":
            tag, details = (value, None) if type(value) is str else value.popitem()
            if tag in _CONTAINERS and (depth := depth + (1 if kind == "Start" else -1)) > MAX_DEPTH:
                raise too_deep()
            if tag in _OPAQUE_TAGS or (
                details and tag == "Link" and details["link_type"] not in _LINKS_WITH_PROSE
            ):
                prose.add(OPAQUE, at["start"], at["end"])
                _skip_content(events)
            elif tag not in _INLINE_TAGS:
                prose.end_passage()
                # An inline tag left open ends with its paragraph.
                if depth_before_inline_html:
                    html.close_to(depth_before_inline_html)
                    depth_before_inline_html = 0
                if tag == "CodeBlock":
                    _skip_content(events)
                elif tag == "HtmlBlock":
                    html.feed(_html_block(events, source.data, at["start"]), at["start"])
                    prose.end_passage()
        elif kind in _OPAQUE_EVENTS:
            prose.add(OPAQUE, at["start"], at["end"])
        elif kind == "InlineHtml":
            depth_before_inline_html = depth_before_inline_html or html.depth
            # A tag wrapped in a block quote would seem to end at the quote's ">".
            fragment = _QUOTE_PREFIX.sub(_blank, source.data[at["start"] : at["end"]])
            html.feed(fragment, at["start"])
    return prose.finish()


def _mask(data: bytes) -> bytes:
    """Hides, byte for byte, what the parser would read differently from the writer."""
    if front_matter := _FRONT_MATTER.match(data):
        data = _blank(front_matter) + data[front_matter.end() :]
    # A comment that is never closed would hide the rest of the file.
    closed = data.rfind(b"-->") + 1
    if data.find(b"<!--", closed) >= 0:
        data = data[:closed] + _COMMENT_LINE.sub(_blank, data[closed:])
    # A space in its target would make a link plain text.
    return _LINK_TARGET.sub(lambda target: target[0].replace(b" ", _MASKED_SPACE.encode()), data)


def _blank(match: re.Match[bytes]) -> bytes:
    return b" " * len(match[0])


def _skip_content(events: _Events) -> None:
    depth = 1
    for event, _ in events:
        if type(event) is dict:
            depth += ("Start" in event) - ("End" in event)
            if not depth:
                return


def _html_block(events: _Events, data: bytes, start: int) -> bytes:
    """The block's lines, with spaces for the markers of the quotes that hold it."""
    block = bytearray()
    for event, at in events:
        if "End" in event:
            break
        if "Html" in event:
            block += b" " * (at["start"] - start - len(block)) + data[at["start"] : at["end"]]
    return bytes(block)

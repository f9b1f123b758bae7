"""After a keystroke in plain prose, only the lines of its passage are parsed again."""

import re
from bisect import bisect_left

from koncovka.changes import Change
from koncovka.formats import Format, Passage, passages

# Plain text is quick anyway, and in LaTeX a footnote is a passage inside another.
_FORMATS = ("markdown", "html")
_PLAIN = r"[^\W_]|[ ,.;:?!„“()–]"
_PLAIN_TEXT = re.compile(f"(?:{_PLAIN})*")
# A word that is no name of an entity or a tag, and whatever plain text follows it.
_PLAIN_LEAD = re.compile(rf"(?<![^\s>])[^\s&<]*?([^\W\d_])(?:{_PLAIN}|[-\"/])*\Z")
_LEAD_REACH = 48
_LONGEST_LINES = 10_000  # they are parsed twice, which must cost less than the whole text
_UNFINISHED_MARKUP = re.compile(r"[<\[\]]")  # letters could make it a tag or a reference


def reparsed(old: str, prose: list[Passage], new: str, format: Format) -> list[Passage] | None:
    """The passages of `new`, or None if the edit could reach beyond its own passage."""
    if new == old:
        return prose
    if format not in _FORMATS:
        return None
    start, old_end, new_end = Change.between(old, new)
    lead = _PLAIN_LEAD.search(old, max(0, start - _LEAD_REACH), start)
    plain = _PLAIN_TEXT.fullmatch(old[start:old_end] + new[start:new_end])
    if not (lead and plain):
        return None
    letter = lead.start(1)
    number = bisect_left(prose, letter + 1, key=_start) - 1
    if number < 0 or not prose[number].copies(letter):
        return None
    left = old.rfind("\n", 0, _start(prose[number])) + 1
    right = old.find("\n", max(prose[number].extent[1], old_end)) + 1 or len(old)
    first, last = (bisect_left(prose, at, key=_start) for at in (left, right))
    unfinished = (_UNFINISHED_MARKUP.search(passage.text) for passage in prose[first:last])
    if right - left > _LONGEST_LINES or any(unfinished):
        return None
    # The lines must read the same alone as they do in their place.
    alone = [passage.shifted(left) for passage in passages(old[left:right], format)]
    if _outline(alone) != _outline(prose[first:last]):
        return None
    growth = new_end - old_end
    fresh = [passage.shifted(left) for passage in passages(new[left : right + growth], format)]
    return prose[:first] + fresh + [passage.shifted(growth) for passage in prose[last:]]


def _start(passage: Passage) -> int:
    return passage.extent[0]


def _outline(prose: list[Passage]) -> list[tuple[str, tuple[int, int]]]:
    return [(passage.text, passage.extent) for passage in prose]

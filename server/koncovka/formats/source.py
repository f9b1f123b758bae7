"""A file as its parser sees it, and the way back to offsets in the original."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate

_SURROGATE = re.compile("[\ud800-\udfff]")  # half an emoji, which native code refuses
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_CHECKPOINT_BYTES = 512


class Source:
    """`text` is the original without a leading BOM and with LF line ends."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._bom_length = int(original.startswith("\ufeff"))
        self.text = _SURROGATE.sub("\ufffd", original[self._bom_length :])
        if "\r" in self.text:
            self.text = self.text.replace("\r\n", "\n").replace("\r", "\n")

    def text_offset(self, parser_offset: int) -> int:
        return parser_offset

    def original_offset(self, text_offset: int) -> int:
        return self._bom_length + text_offset + bisect_left(self._crlf_offsets, text_offset)

    def spell(self, character: str, preceding: str) -> str:
        """How to write a character of prose after the source text `preceding`."""
        return character

    @cached_property
    def _crlf_offsets(self) -> list[int]:
        return [
            crlf.start() - self._bom_length - earlier
            for earlier, crlf in enumerate(re.finditer("\r\n", self.original))
        ]


class Utf8Source(Source):
    """A source whose parser counts in the bytes of `data`."""

    @cached_property
    def data(self) -> bytes:
        return self.text.encode()

    def text_offset(self, parser_offset: int) -> int:
        checkpoint, rest = divmod(parser_offset, _CHECKPOINT_BYTES)
        return self._checkpoints[checkpoint] + self._characters(parser_offset - rest, rest)

    @cached_property
    def _checkpoints(self) -> list[int]:
        starts = range(0, len(self.data), _CHECKPOINT_BYTES)
        return [0, *accumulate(self._characters(start, _CHECKPOINT_BYTES) for start in starts)]

    def _characters(self, start: int, length: int) -> int:
        return len(self.data[start : start + length].translate(None, _CONTINUATION_BYTES))

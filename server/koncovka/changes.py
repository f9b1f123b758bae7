"""What an edit changed, worked out from the whole text before and after it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from koncovka.findings import Finding


class Change(NamedTuple):
    start: int
    old_end: int
    new_end: int

    @classmethod
    def between(cls, old: str, new: str) -> "Change":
        shorter = min(len(old), len(new))
        start = _longest(shorter, lambda n: old.startswith(new[:n]))
        tail = _longest(shorter - start, lambda n: old.endswith(new[len(new) - n :]))
        return cls(start, len(old) - tail, len(new) - tail)

    def typed_word_end(self, new: str) -> int | None:
        """The cursor, if it has been left at the end of a word by typing or by one backspace."""
        removed, added, cursor = self.old_end - self.start, self.new_end - self.start, self.new_end
        typing = (added > 0 and not removed) or (removed == 1 and not added)
        at_word_end = new[cursor - 1 : cursor].isalpha() and not new[cursor : cursor + 1].isalpha()
        return cursor if typing and at_word_end else None

    def carried_over(self, findings: Sequence[Finding]) -> Iterator[Finding]:
        """The findings that the edit did not touch, at their new offsets."""
        shift = self.new_end - self.old_end
        for finding in findings:
            if finding.end < self.start:
                yield msgspec.structs.replace(finding, phrase=[])
            elif finding.start > self.old_end:
                start, end = finding.start + shift, finding.end + shift
                yield msgspec.structs.replace(finding, start=start, end=end, phrase=[])


def _longest(most: int, holds: Callable[[int], bool]) -> int:
    return bisect_left(range(1, most + 1), True, key=lambda n: not holds(n))

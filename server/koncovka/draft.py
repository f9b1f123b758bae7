"""One version of a document's text, parsed at most once."""

from koncovka.formats import Format, Passage, passages
from koncovka.lines import Lines
from koncovka.reparse import reparsed


class Draft(Lines):
    def __init__(self, text: str, format: Format) -> None:
        super().__init__(text)
        self.format: Format = format
        self._prose: list[Passage] | None = None
        self._earlier: tuple[str, list[Passage]] | None = None  # the last version that was parsed

    def edited(self, text: str) -> "Draft":
        draft = Draft(text, self.format)
        draft._earlier = (self.text, self._prose) if self._prose else self._earlier
        return draft

    @property
    def prose(self) -> list[Passage]:
        if self._prose is None:
            quick = self._earlier and reparsed(*self._earlier, self.text, self.format)
            self._prose, self._earlier = quick or passages(self.text, self.format), None
        return self._prose

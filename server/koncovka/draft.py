"""One version of a document's text, parsed at most once."""

from functools import cached_property

from koncovka.errors import KoncovkaError
from koncovka.formats import Format, Passage, passages
from koncovka.lines import Lines

MAX_CHARACTERS = 20_000_000  # several times the longest novels


class Draft(Lines):
    def __init__(self, text: str, format: Format) -> None:
        super().__init__(text)
        self.format: Format = format

    @cached_property
    def prose(self) -> list[Passage]:
        if len(self.text) > MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise KoncovkaError(f"the text is longer than {limit}")
        return passages(self.text, self.format)

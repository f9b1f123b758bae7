"""What the parsers refuse: each is many times what the longest novel needs."""

from koncovka.errors import KoncovkaError

MAX_CHARACTERS = 20_000_000
MAX_PASSAGES = 500_000
MAX_DEPTH = 200_000


def past(limit: int, things: str) -> KoncovkaError:
    return KoncovkaError(f"the text is past the limit of {limit:,} {things}")


def too_deep() -> KoncovkaError:
    return past(MAX_DEPTH, "levels of nested markup")

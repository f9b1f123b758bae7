"""Changing prose whose letters are interleaved with markup."""

from difflib import SequenceMatcher

from koncovka.formats.source import Source

# Enough to see the macro name that a new letter might run into.
_CONTEXT_LENGTH = 40


def rewrite(source: Source, prose: str, origins: list[tuple[int, int]], replacement: str) -> str:
    """The source for `replacement`; `origins` has the source range of each character of `prose`."""
    original = source.original
    places, kept = _align(prose, replacement)
    gaps = [
        (places[index], original[origins[index - 1][1] : origins[index][0]])
        for index in range(1, len(prose))
        if origins[index - 1][1] < origins[index][0]
    ]
    markup = _spread(gaps, len(replacement))
    context = original[max(0, origins[0][0] - _CONTEXT_LENGTH) : origins[0][0]]
    written = context
    for place, character in enumerate(replacement):
        written += markup[place]
        index = kept.get(place)
        # Characters that share one entity cannot be kept one by one.
        if index is not None and origins.count(origins[index]) == 1:
            spelling = original[slice(*origins[index])]
            # A plain letter with a new neighbour may need protection from it.
            if not spelling.isalpha() or kept.get(place - 1, -1) == index - 1:
                written += spelling
                continue
        written += source.spell(character, written[-_CONTEXT_LENGTH:])
    return written[len(context) :] + markup[-1]


def _align(old: str, new: str) -> tuple[list[int], dict[int, int]]:
    """The place in `new` of each old character, and the old index of each unchanged place."""
    # A plain space matches a no-break one, which so survives the fix.
    if "\xa0" not in new:
        old = old.replace("\xa0", " ")
    places: list[int] = []
    kept: dict[int, int] = {}
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        places += (min(new_start + step, new_end) for step in range(old_end - old_start))
        if change == "equal":
            kept.update(zip(range(new_start, new_end), range(old_start, old_end), strict=True))
    return places, kept


def _spread(gaps: list[tuple[int, str]], length: int) -> list[str]:
    """The markup before each place and at the end, kept apart: an emptied `****` is no markup."""
    markup = [""] * (length + 1)
    previous = 0
    for number, (wanted, gap) in enumerate(gaps):
        latest = length - (len(gaps) - number)
        previous = max(previous, min(max(wanted, previous + 1), latest))
        markup[previous] += gap
    return markup

"""What the morphology says about a word that may be part of an expression."""

from typing import NamedTuple

from koncovka.morphology import Morphology, Reading

_NEGLIGIBLE_READING = 0.02
_RIVAL_READING = 0.5
# The morphology has no tables for foreign words, yet writers decline them: "na Wall Streetu".
_ENDINGS_OF_LOANS = ("", "a", "e", "ě", "em", "ho", "m", "ovi", "u", "y")


class Profile(NamedTuple):
    letter: str  # the Prague part of speech (F is foreign), or one of those in `_letter`
    variants: frozenset[str]  # the word under any ending or accents


def profile(word: str, morphology: Morphology) -> Profile:
    readings = morphology.readings(word)
    likely = [r for r in readings if r.weight >= _NEGLIGIBLE_READING * readings[0].weight]
    variants = {word, *(form.text for reading in likely for form in reading.lexeme.forms())}
    letter = _letter([reading for reading in readings if reading.form == word])
    if letter in "FX?":
        variants |= {word + ending for ending in _ENDINGS_OF_LOANS}
    return Profile(letter, frozenset(variants))


def _letter(exact: list[Reading]) -> str:
    """? is an unknown word, X an indeclinable one, and n a noun that may be inflected."""
    if not exact:
        return "?"
    best = exact[0]
    rivals = [reading for reading in exact if reading.weight >= _RIVAL_READING * best.weight]
    if any(reading.lexeme.kind.part_of_speech == "F" for reading in rivals):
        return "F"
    letter = best.lexeme.kind.part_of_speech
    if letter in "NA" and all(slot.tag[4] == "X" for slot in best.lexeme.pattern.slots):
        return "X"
    # Nouns in -í hide most of their cases.
    return "n" if letter == "N" and (not best.is_lemma or best.form.endswith("í")) else letter

"""Finds the frozen and foreign expressions of the corpora.

Association alone finds ordinary collocations, so a phrase must also keep one form and show a sign
of being frozen: a foreign word, a word that lives nowhere else, or an echo.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from koncovka.morphology import Morphology
from model_build.corpus import Sentence
from model_build.expressions.association import dice, overlap
from model_build.expressions.phrases import Phrases, Text
from model_build.expressions.words import Profile, profile

Phrase = tuple[str, ...]
Profiler = Callable[[str], Profile]

# Patterns over the letters of the words' profiles.
_ALL_FOREIGN = re.compile(r"[FX?]+")
_FOREIGN_NAME = re.compile(r"X*F[FX]*")  # an unknown word in a name may well take Czech endings
_PARTLY_FOREIGN = re.compile(r"[NJR]F+|F+N")
_AROUND_FOSSIL = re.compile(r"R[NnDI]|[NnDI][DTI]|[Nn]N|[DI][JR][DI]")
_UNINFLECTED = re.compile(r"[DI]J?[DI]")
_AROUND_ECHO = re.compile(r"[Nn][RP][Nn]|V[PJ]V")

_LEAST_FOREIGN_OVERLAP = 0.1
_LEAST_OVERLAP = 0.5
_LEAST_DICE = 0.05
_LEAST_FOSSIL_SHARE = 0.72
_LEAST_CORPORA = 3  # a term that one source repeats in one form only looks frozen
_LEAST_INVARIANCE = 0.97
_USES_THAT_EXCUSE_A_SLIP = 10
_FRAGMENT_SHARE = 0.7


def discover(corpora: dict[str, list[Sentence]], morphology: Morphology) -> list[str]:
    """Lower-case expressions of two or three words, sorted."""
    text = Text([corpus for name, corpus in corpora.items() if not name.startswith("essays/")])
    profile_of = cache(partial(profile, morphology=morphology))
    found = []
    for length in (2, 3):
        phrases, common = Phrases.of(text, length), Phrases.of(text, length, lower_case_only=True)
        widespread = common.where(common.corpus_counts >= _LEAST_CORPORA)
        found += [
            " ".join(phrase)
            for phrase in {*_foreign(phrases, common, profile_of), *_frozen(widespread, profile_of)}
            if keeps_its_form(phrase, phrases, profile_of) and _stands_alone(phrase, text)
        ]
    return sorted(found)


def keeps_its_form(phrase: Phrase, phrases: Phrases, profile_of: Profiler) -> bool:
    """Whether its words hardly ever come together under other endings or accents."""
    uses = phrases.total_count([word] for word in phrase)
    in_any_form = phrases.total_count(profile_of(word).variants for word in phrase)
    return uses + (uses >= _USES_THAT_EXCUSE_A_SLIP) >= _LEAST_INVARIANCE * in_any_form


def _stands_alone(phrase: Phrase, text: Text) -> bool:
    """A piece of a longer phrase, such as "dne na den", keeps meeting one neighbour."""
    starts = text.starts(phrase)
    neighbours = [text.tokens[starts - 1], text.tokens[starts + len(phrase)]]
    commonest = max(np.bincount(side)[1:].max(initial=0) for side in neighbours)
    return bool(commonest < _FRAGMENT_SHARE * len(starts))


def _is_split_word(phrase: Phrase, phrases: Phrases) -> bool:
    """As "na jevo" is of "najevo"."""
    uses = phrases.total_count([word] for word in phrase)
    return phrases.text.total_count(["".join(phrase)]) >= uses


def _foreign(phrases: Phrases, common: Phrases, profile_of: Profiler) -> Iterator[Phrase]:
    for among, least, pattern in (
        (phrases, _LEAST_FOREIGN_OVERLAP, _FOREIGN_NAME),
        (common, _LEAST_FOREIGN_OVERLAP, _ALL_FOREIGN),
        (common, _LEAST_OVERLAP, _PARTLY_FOREIGN),
    ):
        yield from _matching(pattern, among.where(overlap(among) >= least), profile_of)


def _frozen(phrases: Phrases, profile_of: Profiler) -> Iterator[Phrase]:
    yield from _matching(_UNINFLECTED, phrases.where(dice(phrases) >= _LEAST_DICE), profile_of)

    bound = phrases.where(overlap(phrases) >= _LEAST_OVERLAP)
    for phrase in _matching(_AROUND_FOSSIL, bound, profile_of):
        rarest = min(phrases.text.total_count(profile_of(word).variants) for word in phrase)
        share = (bound.total_count([word] for word in phrase) - 1) / rarest
        if share >= _LEAST_FOSSIL_SHARE and not _is_split_word(phrase, bound):
            yield phrase

    initials = np.array([word[:1] for word in phrases.text.words])[phrases.word_numbers()]
    for phrase in _matching(_AROUND_ECHO, phrases.where(initials[0] == initials[-1]), profile_of):
        if phrase[-1] in profile_of(phrase[0]).variants:
            yield phrase


def _matching(pattern: re.Pattern[str], phrases: Phrases, profile_of: Profiler) -> Iterator[Phrase]:
    for phrase in phrases.spelled():
        if pattern.fullmatch("".join([profile_of(word).letter for word in phrase])):
            yield phrase

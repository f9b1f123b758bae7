"""Telling Czech, even a learner's with no accents, from the languages that stand beside it."""

import re
from collections.abc import Sequence

from koncovka.features import Word

# Common words of each language that are no common Czech word, whatever their accents.
_ENGLISH = """the of and is are was were be been it its this that these those with for from in
as or but have has will would can could should you your he she we they them their his
our what which who when where why how there here all any some an if then than out up about into go
goes went get got see like want know think just now very too also does did don am thank thanks
please hello good two day time make use new only after before over other"""
_SLOVAK = """som sme ste sú sa so zo vo cez aj alebo ako čo kto ktorý ktorá ktoré ktorí
ktorej ktorú ktorom ktorých prečo pretože keď kedy tiež ešte iba veľmi nie nič niečo niekto
všetko všetci bol bola bolo boli budú idem ide idú ideme ísť chcem chcú viem vie môže môžem
môj moja tvoja mňa ťa ju ich teraz zajtra ďakujem medzi podľa preto takže majú tejto
týchto svoj svoju svojej mojej mojou našej rokov ľudia veľa viac najmä"""
_FOREIGN_WORDS = frozenset((_ENGLISH + " " + _SLOVAK).split())
_SLOVAK_SPELLING = re.compile(
    "[äôľĺŕ]|(?:[aieúí]ť|ovia|iach|iam|[^aeiou]ej[sš]ie|ujú|ajú|úci|nie)$"
)
_CZECH_SPELLING = re.compile("[ěřů]")


def is_czech(words: Sequence[Word]) -> bool:
    letters = foreign = unknown = czech = 0
    for position, word in enumerate(words):
        if not word.text.isalpha():
            continue
        lower = word.text.lower()
        known = word.marked or word.known
        if position and word.text.istitle() and len(word.text) > 1:
            continue  # names belong to no language
        letters += 1
        if lower in _FOREIGN_WORDS or (not known and _SLOVAK_SPELLING.search(lower)):
            foreign += 1
        elif _CZECH_SPELLING.search(lower):
            czech += 1
        elif not known:
            unknown += 1
    return 3 * foreign + unknown - 3 * czech <= max(0.5 * letters, 2)

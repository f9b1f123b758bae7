"""Prague tags from cells, and other notations from Prague tags."""

from functools import cache

from koncovka.cells import GENDERS, NUMBERS, Cell

# Dots are filled from the cell: gender, number, case, and after two more places the person.
_TEMPLATES = {
    "noun": "NN...-----A----",
    "agreeing": "AA...----1A----",
    "third": "PE...--3-------",
    "pronoun": "PP--.----------",
    "numeral": "Cl--.----------",
    "past": "Vp..----R-AA---",
    "short": "Vs..----X-AP---",
    "present": "VB-.---.P-AA---",
    "future": "VB-.---.F-AA---",
    "conditional": "Vc-.---.-------",
    "imperative": "Vi-.---.--A----",
    "infinitive": "Vf--------A----",
    "transgressive": "VeXX------A----",
    "preposition": "RR--.----------",
    "adverb": "Db-------------",
    "conjunction": "J^-------------",
    "particle": "TT-------------",
    "interjection": "II-------------",
    "punctuation": "Z:-------------",
    "digits": "C=-------------",
    "other": "X@-------------",
}
_UPOS = dict(
    zip("NAPCVDRJTIZ", "NOUN ADJ PRON NUM VERB ADV ADP CCONJ PART INTJ PUNCT".split(), strict=True)
)
_UPOS_BY_DETAIL = {"J,": "SCONJ", "Vs": "ADJ", "Cr": "ADJ", "Cw": "ADJ", "Cv": "ADV", "Co": "ADV"}
_UPOS_BY_DETAIL |= dict.fromkeys(("PD", "PS", "P8", "P9", "P1", "PL", "Ca"), "DET")
_GENDER = {"M": "Masc", "I": "Masc", "F": "Fem", "N": "Neut"}
_CASE = dict(zip("1234567", "Nom Gen Dat Acc Voc Loc Ins".split(), strict=True))
_VERB_FORMS = {"f": "Inf", "p": "Part", "s": "Part", "e": "Conv", "m": "Conv"}
_WORD_CLASSES = dict(zip("NAPCVDRJTIZ", "123456789" + "0I", strict=True))
_MOODS = {"f": "F", "B": "I", "i": "R", "p": "A", "s": "N", "e": "S", "m": "D", "c": "C"}


@cache
def prague_tag(cell: Cell) -> str:
    values = {2: cell.gender, 3: cell.number, 4: cell.case, 7: cell.person}
    letters = enumerate(_TEMPLATES[cell.group])
    return "".join((values[place] or "X") if letter == "." else letter for place, letter in letters)


@cache
def resolved(tag: str, cell: Cell) -> str:
    """The tag with the cell's own gender, number and case for letters that stand for several."""
    if tag[:2] == "Vc":
        return prague_tag(cell) if cell.person != "3" else tag
    gender = cell.gender if tag[2] in GENDERS and cell.gender else tag[2]
    number = cell.number if tag[3] in ("X", "W") and cell.number else tag[3]
    return (
        tag[:2] + gender + number + (cell.case if tag[4] == "X" and cell.case else tag[4]) + tag[5:]
    )


def refiled(tag: str, part_of_speech: str) -> str:
    """The tag under another part of speech, given as the first two letters."""
    if part_of_speech[0] not in "NA":
        return part_of_speech.ljust(len(tag), "-")
    degree = "1" if part_of_speech[0] == "A" else "-"
    return f"{part_of_speech}{tag[2:5].replace('-', 'X')}----{degree}A----"


def universal_part_of_speech(tag: str, lemma: str) -> str:
    if tag[0] == "V" and lemma == "být":
        return "AUX"
    if tag[0] == "N" and lemma[:1].isupper():
        return "PROPN"
    if tag[:2] in ("P4", "PZ", "PW") and tag[2] != "-" and lemma != "jenž":
        return "DET"
    return _UPOS_BY_DETAIL.get(tag[:2]) or _UPOS.get(tag[0], "X")


@cache
def universal_features(tag: str) -> str:
    verb = tag[0] == "V"
    features = {
        "Abbr": "Yes" * (tag[14] == "8"),
        "Animacy": {"M": "Anim", "I": "Inan"}.get(tag[2]),
        "Aspect": {"I": "Imp", "P": "Perf"}.get(tag[12]),
        "Case": _CASE.get(tag[4]),
        "Degree": {"1": "Pos", "2": "Cmp", "3": "Sup"}.get(tag[9]),
        "Gender": ",".join(sorted({_GENDER.get(g, "") for g in GENDERS.get(tag[2], tag[2])})),
        "Mood": verb and {"B": "Ind", "i": "Imp", "c": "Cnd"}.get(tag[1]),
        "Number": {"S": "Sing", "P": "Plur"}.get(NUMBERS.get(tag[3], tag[3])),
        "Person": tag[7] in "123" and tag[7],
        "Polarity": {"A": "Pos", "N": "Neg"}.get(tag[10]),
        "Tense": {"P": "Pres", "R": "Past", "F": "Fut"}.get(tag[8]),
        "VerbForm": verb and _VERB_FORMS.get(tag[1], "Fin"),
        "Voice": {"A": "Act", "P": "Pass"}.get(tag[11]),
    }
    return "|".join(f"{name}={value}" for name, value in features.items() if value) or "_"


@cache
def attributive_tag(tag: str) -> str:
    """The Brno notation, such as k1gInSc1: pairs of an attribute and its value."""
    attributes = {
        "k": "Y" if tag[:2] == "Vc" else _WORD_CLASSES.get(tag[0], "?"),
        "e": tag[0] in "AVD" and tag[10] in "AN" and tag[10],
        "a": tag[12] in "IPB" and tag[12],
        "m": tag[0] == "V" and ("B" if tag[8] == "F" else _MOODS.get(tag[1])),
        "p": tag[7] in "123" and tag[7],
        "g": tag[2] in "MIFN" and tag[2],
        "n": tag[3] in "SPD" and NUMBERS.get(tag[3], tag[3]),
        "c": tag[4] in _CASE and tag[4],
        "d": tag[9] in "123" and tag[9],
    }
    return "".join(f"{name}{value}" for name, value in attributes.items() if value)

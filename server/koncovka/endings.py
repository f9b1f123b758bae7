"""The endings of Czech, without accents: they cut a word, real or invented, down to its base."""

from itertools import product

_NOMINAL = frozenset(
    "a e i o u y em om ou ovi ove um am im ech ich ach ami emi mi ama ema ma eho emu ym ych ymi "
    "yma iho imu imi ima ej ejch ejm yho ymu ho mu ch m".split()
) | {""}
_THEMES = ("", "a", "e", "i", "ova", "uje", "ne", "nu", "je")
_PERSONAL = ("", "t", "l", "la", "lo", "li", "ly", "m", "s", "me", "te", "ji", "ju", "jou", "j")
_VERBAL = frozenset(map("".join, product(_THEMES, _PERSONAL))) | set(
    "u ou uji uju ujou uj ujte ujme nou nout ni nete jte ejte ejme".split()
)
_BY_PART_OF_SPEECH = {**dict.fromkeys("NAPC", _NOMINAL), "V": _VERBAL}
ANY_ENDING = _NOMINAL | _VERBAL
_LONGEST = max(map(len, ANY_ENDING))


def endings_for(part_of_speech: str) -> frozenset[str]:
    return _BY_PART_OF_SPEECH.get(part_of_speech, frozenset([""]))


def base_length(skeleton: str, part_of_speech: str) -> int:
    """How many letters are left after the longest ending is cut off."""
    endings = endings_for(part_of_speech)
    shortest = max(min(2, len(skeleton)), len(skeleton) - _LONGEST)
    return next(n for n in range(shortest, len(skeleton) + 1) if skeleton[n:] in endings)

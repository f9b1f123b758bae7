"""The public functions."""

from os import PathLike, fspath
from typing import TypeVar, get_args

from koncovka import inflection
from koncovka.checker import Checker, reader_for
from koncovka.conllu import Tagset, Token, blocks_of_prose, tag_blocks
from koncovka.errors import KoncovkaError
from koncovka.findings import Finding, applied
from koncovka.formats import Format, passages
from koncovka.settings import Settings, merged
from koncovka.tables import InflectedForm, forms_of

Choice = TypeVar("Choice")


def check(text: str, format: Format = "text", **settings: object) -> list[Finding]:
    """The words whose ending or accents are wrong, in order."""
    return Checker(_settings(settings)).check(text, _one_of(format, Format))


def fix(text: str, format: Format = "text", **settings: object) -> str:
    """The text with the certain fixes applied."""
    return applied(text, (f.fix for f in check(text, format, **settings) if f.certain))


def inflect(text: str, **settings: object) -> str:
    """The text with every `#lemma` in the form that its sentence needs."""
    chosen = _settings(settings)
    return inflection.inflect([text], reader_for(chosen.model), chosen.known_gender)[0]


def forms(word: str, **settings: object) -> list[InflectedForm]:
    """The word's standard forms: the likeliest reading and the preferred variant first."""
    return forms_of(word, reader_for(_settings(settings).model).model.morphology)


def tag(
    text: str, format: Format = "text", tagset: Tagset = "prague", **settings: object
) -> list[list[Token]]:
    """The text's sentences, each token with its lemma and tags."""
    blocks = blocks_of_prose(passages(text, _one_of(format, Format)))
    reader = reader_for(_settings(settings).model)
    return [block.tokens for block in tag_blocks(blocks, reader, _one_of(tagset, Tagset))]


def _settings(values: dict[str, object]) -> Settings:
    plain = {name: fspath(v) if isinstance(v, PathLike) else v for name, v in values.items()}
    settings, problems = merged([("koncovka", plain)])
    if problems:
        raise KoncovkaError(problems[0])
    return settings


def _one_of(value: Choice, choices: object) -> Choice:
    if value not in get_args(choices):
        raise KoncovkaError(f"{value!r} is not one of {', '.join(get_args(choices))}")
    return value

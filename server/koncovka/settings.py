"""One schema for the editor's settings, a project's `koncovka.toml` and the user's."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
import platformdirs

from koncovka.calibration import Code, Strictness

FILE_NAME = "koncovka.toml"
Language = Literal["en", "cs", "uk"]
Gender = Literal["auto", "masculine", "feminine"]
Layer = tuple[str, object]  # where some settings come from, and their values


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    strictness: Strictness = "normal"
    codes: dict[Code, bool] = {}
    gender: Gender = "auto"
    language: Language = "en"
    hints: bool = False
    model: str = ""
    words: list[str] = []

    @property
    def known_gender(self) -> str:
        return self.gender.removeprefix("auto")


def settings_files(folder: Path | None) -> list[Path]:
    """The user's file, then the nearest project file at or above the folder."""
    user = platformdirs.user_config_path("koncovka", appauthor=False) / FILE_NAME
    folders = (folder.resolve() / FILE_NAME).parents if folder else ()
    project = next((f / FILE_NAME for f in folders if (f / FILE_NAME).is_file()), None)
    return [user] * user.is_file() + ([project] if project else [])


def load_settings(
    folder: Path | None, defaults: Iterable[Layer] = (), overrides: Iterable[Layer] = ()
) -> tuple[Settings, list[str]]:
    """The settings for a folder, and one message for each wrong value, which is left out."""
    layers, problems = list(defaults), []
    for path in settings_files(folder):
        try:
            values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            problems.append(f"{path}: {error}")
            continue
        if isinstance(model := values.get("model"), str) and model:
            values["model"] = str(path.parent / os.path.expanduser(model))
        layers.append((str(path), values))
    settings, wrong = merged([*layers, *overrides])
    return settings, problems + wrong


def merged(layers: Iterable[Layer]) -> tuple[Settings, list[str]]:
    """Later layers win, except that words add up and codes merge one by one."""
    chosen: dict[str, Any] = {"words": [], "codes": {}}
    problems = []
    for origin, values in layers:
        if not isinstance(values, Mapping):
            problems += [f"{origin}: expected a table of settings"] if values else []
            continue
        for name, value in values.items():
            if value is None:
                continue
            try:
                msgspec.convert({name: value}, Settings)
            except msgspec.ValidationError as error:
                problems.append(f"{origin}: wrong setting {name!r}: {_explained(name, error)}")
                continue
            if name == "words":
                value = chosen[name] + list(value)
            chosen[name] = chosen[name] | value if name == "codes" else value
    return msgspec.convert(chosen, Settings), problems


def _explained(name: str, error: msgspec.ValidationError) -> str:
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    if name not in types:
        return f"the settings are {', '.join(types)}"
    choice = get_args(types[name])[0] if get_origin(types[name]) is dict else types[name]
    choices = (
        f"; the choices are {', '.join(get_args(choice))}" if get_origin(choice) is Literal else ""
    )
    return str(error).partition(" - at")[0] + choices

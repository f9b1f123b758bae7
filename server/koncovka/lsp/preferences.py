"""The settings and ignores in force, read again whenever their files change."""

from collections.abc import Callable
from pathlib import Path

from koncovka.errors import KoncovkaError
from koncovka.ignores import Ignore, IgnoreStore
from koncovka.settings import Layer, Settings, load_settings, settings_files

Stamp = tuple[Path, int, int]


class Preferences:
    def __init__(self, flags: dict[str, object], warn: Callable[[str], None]) -> None:
        self.store = IgnoreStore()
        self._warn = warn
        self._layers: dict[str, object] = {"locale": None, "command line": flags}
        self._settings: dict[Path | None, tuple[list[Stamp], Settings]] = {}
        self._ignored: tuple[list[Stamp] | None, frozenset[Ignore]] = None, frozenset()

    def set_layer(self, origin: str, values: object) -> bool:
        """Whether that changes anything."""
        changed = self._layers.get(origin) != values
        self._layers[origin] = values
        self._settings.clear()
        return changed

    def settings(self, folder: Path | None) -> Settings:
        stamps = _stamps(settings_files(folder))
        if folder not in self._settings or self._settings[folder][0] != stamps:
            layers: list[Layer] = list(self._layers.items())
            settings, problems = load_settings(folder, layers[:1], layers[1:])
            self._settings[folder] = stamps, settings
            for problem in problems:
                self._warn(problem)
        return self._settings[folder][1]

    def ignored(self, reread: bool = False) -> frozenset[Ignore]:
        stamps = _stamps([self.store.path])
        if reread or self._ignored[0] != stamps:
            try:
                self._ignored = stamps, self.store.read()
            except KoncovkaError as error:
                self._ignored = stamps, self._ignored[1]
                self._warn(str(error))
        return self._ignored[1]


def _stamps(paths: list[Path]) -> list[Stamp]:
    statuses = ((path, path.stat()) for path in paths if path.exists())
    return [(path, status.st_mtime_ns, status.st_size) for path, status in statuses]

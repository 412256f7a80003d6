"""The files that were opened or saved last."""

from pathlib import Path

from PySide6.QtCore import QSettings

_KEPT = 8


class RecentFiles:
    def __init__(self, preferences: QSettings) -> None:
        self._preferences = preferences

    def paths(self) -> list[Path]:
        names = str(self._preferences.value("recent", "")).splitlines()
        return [path for name in names if (path := Path(name)).exists()]

    def folder(self) -> Path:
        return next((path.parent for path in self.paths()), Path.home())

    def add(self, path: Path) -> None:
        newest_first = dict.fromkeys([path.absolute(), *self.paths()])
        self._preferences.setValue("recent", "\n".join(map(str, list(newest_first)[:_KEPT])))

"""The panel that saves the match, and opens saved ones."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

import pbgames
from pbgames import Error, Match
from pbgames.core.saves import is_saved_match
from pbwidgets.table.parts import Guard, button, styled


class Files:
    """Files live in the kernel's working folder: the notebook's own."""

    def __init__(
        self,
        guard: Guard,
        match: Callable[[], Match],
        save: Callable[[Path], None],
        opened: Callable[[Match, Path], None],
    ) -> None:
        self._match, self._save_as, self._opened = match, save, opened
        self._name = w.Text()
        self._saved = w.Dropdown()
        self._open_button = button("Open", guard(self._open), "folder-open")
        save_row = [w.HTML("Save as"), self._name, button("Save", guard(self._save), "save")]
        open_row = [w.HTML("Saved games"), self._saved, self._open_button]
        self.widget = styled(w.HBox([w.HBox(save_row), w.HBox(open_row)]), "pb-drawer", "pb-files")

    def show(self, current: Path | None) -> None:
        match = self._match()
        self._name.value = str(current or f"{match.game.id}.json")
        saved = sorted(filter(is_saved_match, Path().glob("*.json")), key=_age)
        self._saved.options = [path.name for path in saved]
        self._saved.index = 0 if saved else None
        self._open_button.disabled = not saved

    def _save(self) -> None:
        name = self._name.value.strip()
        if not name:
            raise Error("Type a name for the file.")
        self._save_as(Path(name if name.endswith(".json") else f"{name}.json"))

    def _open(self) -> None:
        path = Path(self._saved.value)
        self._opened(self._read(path), path)

    def _read(self, path: Path) -> Match:
        """A file names its overrides. Those of the game on the table may be the ones it needs."""
        try:
            return pbgames.open_match(path)
        except Error:
            if not (overrides := self._match().game.overrides):
                raise
            return pbgames.open_match(path, overrides)


def _age(path: Path) -> float:
    return -path.stat().st_mtime

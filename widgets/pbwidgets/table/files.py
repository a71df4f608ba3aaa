"""The panel that saves or exports the match, and opens saved ones."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import ipywidgets as w

import pbgames
from pbgames import Error, Match
from pbgames.core import saves
from pbwidgets.table.parts import Guard, button, styled


class Files:
    """Files live in the kernel's working folder: the notebook's own."""

    def __init__(
        self,
        guard: Guard,
        match: Callable[[], Match],
        save: Callable[[Path], None],
        export: Callable[[Path], None],
        opened: Callable[[Match, Path], None],
    ) -> None:
        self._match, self._opened = match, opened
        self._name = w.Text()
        self._saved = w.Dropdown()
        self._open_button = button(
            "Open", guard(lambda: self.open(Path(self._saved.value))), "folder-open"
        )
        save_row = [
            w.HTML("Save as"),
            self._name,
            button("Save", guard(lambda: save(self._path(".json"))), "save"),
            button("Export web page", guard(lambda: export(self._path(".html"))), "share"),
        ]
        open_row = [w.HTML("Saved games"), self._saved, self._open_button]
        self.widget = styled(w.HBox([w.HBox(save_row), w.HBox(open_row)]), "pb-drawer", "pb-files")

    def show(self, current: Path | None, autosaves: Sequence[Path]) -> None:
        self._name.value = str(current or f"{self._match().game.id}.json")
        own = [(path.name, path.name) for path in saves.listed(Path(), "*.json")]
        self._saved.options = own + [(f"Autosave: {autosave_label(p)}", str(p)) for p in autosaves]
        self._saved.index = 0 if self._saved.options else None
        self._open_button.disabled = not self._saved.options

    def open(self, path: Path) -> None:
        """A file names its overrides. Those of the game on the table may be the ones it needs."""
        try:
            match = pbgames.open_match(path)
        except Error:
            if not (overrides := self._match().game.overrides):
                raise
            match = pbgames.open_match(path, overrides)
        self._opened(match, path)

    def _path(self, suffix: str) -> Path:
        name = self._name.value.strip().removesuffix(".json").removesuffix(".html")
        if not name:
            raise Error("Type a name for the file.")
        return Path(name + suffix)


def autosave_label(path: Path) -> str:
    game = next((id for id in pbgames.games() if path.name.startswith(id)), path.stem)
    return f"{game}, {time.strftime('%d %b %H:%M', time.localtime(saves.changed_at(path)))}"

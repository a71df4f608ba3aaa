"""The panel that saves or exports the match, and opens saved matches and positions."""

from collections.abc import Callable, Sequence
from pathlib import Path

import ipywidgets as w

from pbgames.core.data import documents
from pbgames.core.matches import position_files, saves
from pbwidgets.keeping.named import typed_path
from pbwidgets.keeping.shelf import Kept
from pbwidgets.table.parts import Guard, button, styled


class Files:
    """Files live in the kernel's working folder: the notebook's own."""

    def __init__(
        self,
        guard: Guard,
        save: Callable[[Path], None],
        export: Callable[[Path], None],
        open: Callable[[Path | Kept], None],
    ) -> None:
        self._name = w.Text()
        self._proposed = ""
        self._saved = styled(w.Dropdown(), "pb-wide")
        self._open_button = button("Open", guard(lambda: open(self._saved.value)), "folder-open")
        buttons = [
            button("Save", guard(lambda: save(typed_path(self._name.value, ".json"))), "save"),
            button(
                "Export web page",
                guard(lambda: export(typed_path(self._name.value, ".html"))),
                "share",
            ),
        ]
        for each in (*buttons, self._open_button):
            styled(each, "pb-once")
        save_row = w.HBox([w.HTML("Save as"), self._name, *buttons])
        open_row = w.HBox([w.HTML("Saved games"), self._saved, self._open_button])
        self.widget = styled(w.HBox([save_row, open_row]), "pb-drawer", "pb-files")

    def show(self, name: str, kept: Sequence[Kept]) -> None:
        if name != self._proposed:  # Otherwise what was typed stays.
            self._name.value = self._proposed = name
        own = documents.listed(Path(), (saves.FORMAT, position_files.FORMAT))
        self._saved.options = [
            *((path.name, path) for path in own),
            *((f"Autosave: {k}", k) for k in kept if k.label.kind in ("match", "position")),
        ]
        self._saved.index = 0 if self._saved.options else None
        self._open_button.disabled = not self._saved.options

"""Offering kept work back: a button for the latest, and a list of the rest."""

from collections.abc import Callable, Iterable
from html import escape

import ipywidgets as w

from pbgames import Error
from pbwidgets.keeping.keeper import Keeper, flush_all
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.keeping.work import Kind
from pbwidgets.table.parts import Guard, button, set_visible, styled
from pbwidgets.table.picker import Picker


class Offer:
    """`widget` goes in a bar, where it comes and goes without moving anything; `list` under it."""

    def __init__(self, guard: Guard, resume: Callable[[Kept], None]) -> None:
        self._resume = resume
        self._shelf: Shelf | None = None
        self._kept: list[Kept] = []
        self._listing = False
        self._latest = styled(button("", guard(lambda: self._take(0)), "history"), "pb-once")
        self._more = button("", guard(self._toggle), "caret-down", "All unfinished work")
        self.widget = styled(w.HBox([self._latest, self._more]), "pb-resume")
        self.list = styled(Picker(guard(lambda row, _: self._take(int(row)))), "pb-kept")
        self.withdraw()

    def look(self, shelf: Shelf | None, on_show: Iterable[Keeper | None] = ()) -> None:
        """Offer the shelf's unfinished work, but for what the widget is showing."""
        flush_all()
        held = {keeper.path for keeper in on_show if keeper}
        found = shelf.own() if shelf else []
        self._kept = [kept for kept in found if not kept.label.finished and kept.path not in held]
        self._shelf, self._listing = shelf, False
        self._show()

    def has(self, kind: Kind) -> bool:
        return any(kept.label.kind == kind for kept in self._kept)

    def withdraw(self) -> None:
        self._kept, self._listing = [], False
        self._show()

    def _toggle(self) -> None:
        self._listing = not self._listing
        self._show()

    def _take(self, row: int) -> None:
        for kept in self._kept[row : row + 1]:
            if not kept.path.exists():
                self.look(self._shelf)
                raise Error("That has since been taken up elsewhere. The offer is now up to date.")
            self._resume(kept)

    def _show(self) -> None:
        set_visible(self.widget, bool(self._kept))
        set_visible(self.list, self._listing)
        if self._kept:
            self._latest.description = f"Resume: {self._kept[0].label.about}"
            self._latest.tooltip = f"Resume: {self._kept[0]}"
        self.list.html = "".join(
            f'<div><button data-pick="{row}">Resume</button> {escape(str(kept))}</div>'
            for row, kept in enumerate(self._kept * self._listing)
        )

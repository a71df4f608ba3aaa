"""Offering kept work back: a line for the latest of each kind, and for the rest on request."""

import functools
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error
from pbwidgets.keeping.keeper import Keeper, flush_all
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.keeping.work import Kind
from pbwidgets.table.parts import Guard, button, set_visible, styled


class Offer:
    """It stays until it is put away, so that the board does not move under the pointer."""

    def __init__(self, guard: Guard, resume: Callable[[Kept], None]) -> None:
        self._guard, self._resume = guard, resume
        self._shelf: Shelf | None = None
        self._on_show: list[Keeper] = []
        self._kept: list[Kept] = []
        self._listed: list[Kept] = []
        self._rows = styled(w.VBox(), "pb-kept")
        self._more = button("", guard(lambda: self._list(self._kept)), tip="All unfinished work")
        hide = button("", guard(lambda: self._list([])), "times", "Not now: it stays kept")
        self.widget = styled(w.HBox([self._rows, self._more, hide]), "pb-resume")
        self._list([])

    def look(self, shelf: Shelf | None, on_show: Iterable[Keeper]) -> None:
        """Offer the shelf's unfinished work, but for what the widget is showing."""
        flush_all()
        self._shelf, self._on_show = shelf, list(on_show)
        held = {keeper.path for keeper in self._on_show}
        found = shelf.own() if shelf else []
        self._kept = [kept for kept in found if not kept.label.finished and kept.path not in held]
        latest = {kept.label.kind: kept for kept in reversed(self._kept)}
        self._list([kept for kept in self._kept if kept in latest.values()])

    def has(self, kind: Kind) -> bool:
        return any(kept.label.kind == kind for kept in self._listed)

    def _take(self, row: int) -> None:
        for kept in self._listed[row : row + 1]:
            if not kept.path.exists():
                self.look(self._shelf, self._on_show)
                raise Error("That has since been taken up elsewhere. The offer is now up to date.")
            self._resume(kept)

    def _list(self, listed: list[Kept]) -> None:
        self._listed = listed
        while len(self._rows.children) < len(listed):
            self._rows.children += (self._row(len(self._rows.children)),)
        for index, row in enumerate(self._rows.children):
            set_visible(row, index < len(listed))
            if index < len(listed):
                resume, about = row.children
                text = str(listed[index])
                resume.tooltip, about.value = f"Resume {text}", escape(text)
        self._more.description = f"{len(self._kept) - len(listed)} more"
        set_visible(self._more, len(listed) < len(self._kept))
        set_visible(self.widget, bool(listed))

    def _row(self, index: int) -> Any:
        resume = button("Resume", self._guard(functools.partial(self._take, index)), "history")
        resume.button_style = "primary"
        return w.HBox([styled(resume, "pb-once"), w.HTML()])

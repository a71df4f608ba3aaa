"""A page that keeps up with what the other pages of its class write."""

import threading
from collections.abc import Callable
from typing import Any, Self

import ipywidgets as w

from pbgames.classroom.room import Room
from pbwidgets.classroom.seat import SharedTable
from pbwidgets.table.guarded import LOCK, Guarded
from pbwidgets.table.parts import styled


class LivePage(Guarded):
    _look_every = 0.15  # Seconds.

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._stamp: object = None
        self._closing = threading.Event()
        self._message = styled(w.HTML(), "pb-class-notice")
        styled(self, "pb-desk", "pb-class")

    def go_live(self) -> Self:
        threading.Thread(target=self._keep_up, daemon=True).start()
        return self

    def catch_up(self) -> None:
        with LOCK:
            if (stamp := self._room.register.stamp) != self._stamp:
                self._stamp = stamp
                self._redraw()
            tables = self._tables_here()
        for table in filter(None, tables):
            table.let_bots_play()

    def _keep_up(self) -> None:
        while not self._closing.wait(self._look_every):
            self._shielded(self.catch_up)

    def _rest(self) -> None:
        self._closing.set()

    def _tables_here(self) -> list[SharedTable | None]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Slot:
    """Room for one widget, which is made anew only when its key changes."""

    def __init__(self) -> None:
        self.widget = w.VBox()
        self.key: object = None
        self.held: Any = None

    def fill(self, key: object, make: Callable[[], Any]) -> Any:
        if key != self.key:
            made = make()
            self.clear()
            self.key, self.held, self.widget.children = key, made, [made]
        return self.held

    def clear(self) -> None:
        former, self.key, self.held, self.widget.children = self.held, None, None, []
        if former:
            former.close()

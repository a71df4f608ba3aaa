"""What the playtest widgets share: slow work on a thread, and a place for a table."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import ipywidgets as w

from pbgames import Match
from pbwidgets.table.guarded import Guarded
from pbwidgets.table.parts import styled
from pbwidgets.table.table import Table

T = TypeVar("T")
_CSS = Path(__file__).with_name("playtest.css").read_text("utf-8")


class Bench(Guarded):
    """`table` is the one that was last opened here, if any."""

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self._thread: threading.Thread | None = None
        self._busy = False
        self._message = w.HTML()
        self._table_box = w.VBox()
        self._style.value += f"<style>{_CSS}</style>"
        styled(self, "pb-playtest")

    def wait(self) -> None:
        """Block until the work that a button started is done."""
        if self._thread is not None:
            self._thread.join()

    def close(self) -> None:
        if getattr(self, "table", None):
            self._set_table(None)
        super().close()

    def _in_the_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """A long callback would block every other, Cancel among them."""

        def run() -> None:
            result: T
            failure = None
            try:
                result = work()
            except Exception as error:
                failure = error

            def finish() -> None:
                self._busy = False
                if failure:
                    raise failure
                then(result)

            self._guard(finish)()

        if not self._busy:
            self._busy = True
            self._thread = threading.Thread(target=run, daemon=True)
            self._thread.start()

    def _set_table(self, match: Match | None, autosave: bool = False) -> None:
        table = Table(match, autosave=autosave) if match else None
        if self.table is not None:
            self.table.close()
        self.table = table
        self._table_box.children = [table] if table else []
        if table:
            table.errors = self.errors

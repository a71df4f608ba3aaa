"""A widget that can set out a table of its own."""

from collections.abc import Sequence

import ipywidgets as w

from pbgames import Match
from pbwidgets.table.guarded import Guarded
from pbwidgets.table.table import Table


class Seating(Guarded):
    """`table` is the one that was last opened here, if any. Its errors count as this widget's."""

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self._seated = w.VBox()

    def close(self) -> None:
        if getattr(self, "table", None):
            self._seat(None)
        super().close()

    def _seat(
        self, match: Match | None, seats: Sequence[str] | None = None, autosave: bool = True
    ) -> None:
        table = Table(match, seats, autosave=autosave) if match else None
        if self.table is not None:
            self.table.close()
        self.table, self._seated.children = table, [table] if table else []
        if table:
            table.errors = self.errors

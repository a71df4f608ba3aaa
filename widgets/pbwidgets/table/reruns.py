"""Running a cell again leaves its old widgets alive in the kernel, with nobody watching them."""

import weakref
from collections.abc import Callable

from IPython.core.getipython import get_ipython

# For each cell: which run of it made these widgets, and how to quieten each.
_made: dict[str, tuple[str, list[weakref.WeakMethod[Callable[[], None]]]]] = {}


def retire_earlier_runs(rest: Callable[[], None]) -> None:
    """Call `rest` when the cell that is running now next makes a widget."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return
    run = request["header"]["msg_id"]
    earlier, widgets = _made.get(cell, (run, []))
    if earlier != run:
        for ref in widgets:
            if method := ref():
                method()
        widgets = []
    _made[cell] = run, [*widgets, weakref.WeakMethod(rest)]

"""The base of every widget that takes clicks: one lock, and nothing that fails unseen."""

import threading
import traceback
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error, IllegalAction
from pbgames.core.hooks import OverrideError
from pbwidgets.style import CSS
from pbwidgets.table.parts import set_visible, styled

# One for the whole kit, since several widgets may show one match.
LOCK = threading.RLock()

_errors: list[Exception] = []


def errors() -> list[Exception]:
    """What the callbacks of any widget in this kernel have raised."""
    return list(_errors)


class Guarded(w.VBox):
    """`errors` collects what any callback has raised."""

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[Exception] = []
        self._notice = ""
        self._style = styled(w.HTML(f"<style>{CSS}</style>"), "pb-style")
        self._trouble = styled(w.HTML(), "pb-trouble")
        set_visible(self._trouble, False)
        styled(self, "pb-table")

    def _guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Run a callback under the lock, show what it raises, and redraw."""

        def guarded(*args: Any) -> None:
            with LOCK:
                self._notice = ""
                self._shielded(lambda: callback(*args))
                self._redraw()

        return guarded

    def _shielded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except IllegalAction as error:
            self._refuse(error)
        except Exception as error:
            if isinstance(error, Error) and not isinstance(error, OverrideError):
                self._object(str(error))
            else:
                self._fail(error)

    def _say(self, text: str) -> None:
        self._notice = f'<div class="pb-said">{escape(text)}</div>'

    def _object(self, text: str) -> None:
        self._notice = f'<div class="pb-refusal" role="alert">{escape(text)}</div>'

    def _refuse(self, error: IllegalAction) -> None:
        self._object(str(error))

    def _fail(self, error: Exception) -> None:
        self.errors.append(error)
        _errors.append(error)
        trace = escape("".join(traceback.format_exception(error)))
        self._trouble.value = f"<b>Something went wrong. Nothing is lost.</b><pre>{trace}</pre>"
        set_visible(self._trouble, True)

    def _redraw(self) -> None:
        try:
            self._draw()
        except Exception as error:
            self._fail(error)

    def _draw(self) -> None:
        raise NotImplementedError

"""The base of every widget that takes clicks: one lock, and nothing that fails unseen."""

import threading
import traceback
from collections.abc import Callable
from html import escape
from typing import Any, ClassVar

import ipywidgets as w

from pbgames import Error, IllegalAction, ModError
from pbgames.core.errors import Fault
from pbgames.core.tracebacks import brief_traceback
from pbwidgets.table.closing import close_parts
from pbwidgets.table.parts import set_visible, styled
from pbwidgets.table.question import Question
from pbwidgets.table.reruns import retire_earlier_runs
from pbwidgets.table.shell import Shell

# One for the whole kit, since several widgets may show one match.
LOCK = threading.RLock()

_errors: list[Exception] = []


def errors() -> list[Exception]:
    """What the callbacks of any widget in this kernel have raised."""
    return list(_errors)


class Guarded(w.VBox):
    """`errors` collects what any callback has raised."""

    # Where a cause may hold another's secret, as on a learner's page, it is given to this instead.
    _confidant: ClassVar[Callable[[Exception], None] | None] = None

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[Exception] = []
        self._notice = ""
        self._callbacks_begun = self._callbacks_running = 0
        self._failed_at: object = None
        self._shell = Shell()
        self._trouble = styled(w.HTML(), "pb-trouble")
        self._question = Question(self._guard)
        set_visible(self._trouble, False)
        styled(self, "pb-table")
        self._built = False

    def close(self) -> None:
        if getattr(self, "_built", False):
            self._built = False
            self._rest()
            close_parts(self)
        super().close()

    def _begin(self) -> None:
        """The last line of a constructor. It draws, and quietens this cell's earlier widgets."""
        with LOCK:
            self._built = True
            retire_earlier_runs(self._rest)
            self._redraw()

    def _rest(self) -> None:
        """Stop all that runs in the background, and write out any work."""

    def _guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Run a callback under the lock, show what it raises, and redraw."""

        def guarded(*args: Any) -> None:
            with LOCK:
                if not self._callbacks_running:
                    self._callbacks_begun += 1
                    self._notice = ""
                    self._question.withdraw()
                self._callbacks_running += 1
                try:
                    self._shielded(lambda: callback(*args))
                    self._redraw()
                finally:
                    self._callbacks_running -= 1

        return guarded

    def _shielded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except IllegalAction as error:
            self._refuse(error)
        except Exception as error:
            if isinstance(error, Error) and not isinstance(error, Fault):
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
        if confide := Guarded._confidant:
            confide(error)
        cause = " Tell the teacher." if confide else _cause(error)
        self._trouble.value = f"<b>Something went wrong. Nothing is lost.</b>{cause}"
        self._failed_at = self._moment()
        set_visible(self._trouble, True)

    def _moment(self) -> object:
        """A traceback is shown for as long as this stays as it was."""
        return self._callbacks_begun

    def _redraw(self) -> None:
        if not self._built:
            return
        if self._moment() != self._failed_at:
            set_visible(self._trouble, False)
        self._try_to_draw()

    def _try_to_draw(self) -> None:
        try:
            self._draw()
        except Exception as error:
            self._fail(error)

    def _draw(self) -> None:
        raise NotImplementedError


def _cause(error: Exception) -> str:
    """The user's own lines come first. A mod's error has them already, and needs no more."""
    if isinstance(error, ModError):
        return f'<pre tabindex="0">{escape(str(error))}</pre>'
    brief, whole = "\n".join(brief_traceback(error)), "".join(traceback.format_exception(error))
    return (
        f'<pre tabindex="0">{escape(brief)}</pre><details><summary>The whole traceback</summary>'
        f'<pre tabindex="0">{escape(whole)}</pre></details>'
    )

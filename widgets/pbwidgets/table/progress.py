"""A long run's bar, its Cancel button, and what it has found so far."""

import threading
import time
from html import escape

import ipywidgets as w

from pbgames.playtest import Finding
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import Guard, button, set_visible, styled

_TICK = 0.2  # Seconds between updates of the bar.


class Progress:
    """`advance` and `found` are called from the run's own thread."""

    def __init__(self, guard: Guard) -> None:
        self.cancel = threading.Event()
        self._began: tuple[float, int] | None = None
        self._ticked = 0.0
        self._bar, self._done = w.IntProgress(), w.HTML()
        self._found = styled(w.HTML(), "pb-found")
        self.button = button("Cancel", guard(lambda: self.cancel.set()), "stop")
        self.widget = w.VBox(
            [styled(w.HBox([self._bar, self._done, self.button]), "pb-bar"), self._found]
        )

    def begin(self) -> None:
        self.cancel, self._began = threading.Event(), None
        self._bar.value, self._done.value, self._found.value = 0, "Starting…", ""

    def advance(self, done: int, games: int) -> None:
        now = time.monotonic()
        if self._began is None:  # From here, since starting the workers says nothing of their pace.
            self._began, self._ticked = (now, done), now
        elif now - self._ticked >= _TICK and not self.cancel.is_set():
            left = (now - self._began[0]) / (done - self._began[1]) * (games - done)
            about = f"{left:.0f} s" if left < 120 else f"{left / 60:.0f} min"
            with LOCK:
                self._ticked, self._bar.max, self._bar.value = now, games, done
                self._done.value = f"{done} of {games}; about {about} left"

    def found(self, finding: Finding) -> None:
        with LOCK:
            self._found.value += f'<p class="pb-finding-line">{escape(finding.text)}</p>'

    def show(self, is_running: bool) -> None:
        set_visible(self.widget, is_running)
        if is_running and self.cancel.is_set():
            self._done.value = "Stopping, and keeping what has finished…"

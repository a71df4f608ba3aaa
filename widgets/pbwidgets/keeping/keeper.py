"""Writing a widget's work to the shelf as it changes, so that a restart never costs it."""

import atexit
import threading
import weakref
from collections.abc import Callable
from pathlib import Path

from pbgames import Error
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.keeping.work import Work
from pbwidgets.table.guarded import LOCK

_DELAY = 0.3  # Seconds: the board is painted first, and a run of steps is written once.

_living: weakref.WeakSet["Keeper"] = weakref.WeakSet()
# Widgets that hold one thing, such as two tables of a match, share its file.
_files: weakref.WeakKeyDictionary[object, Path] = weakref.WeakKeyDictionary()


class Keeper:
    """Keeps one piece of work, from the moment that a person changes it.

    So an untouched widget leaves no file. `thing` is what stands for the work in memory, where
    several widgets may hold it. `failed` is told once if the folder cannot be written.
    """

    def __init__(
        self,
        shelf: Shelf | None,
        work: Callable[[], Work],
        failed: Callable[[str], None],
        thing: object = None,
    ) -> None:
        self._shelf, self._work, self._failed = shelf, work, failed
        self._thing = thing
        self._replaces: Path | None = None
        self._written: object = None
        self._timer: threading.Timer | None = None
        self._complained = False
        _living.add(self)

    @property
    def path(self) -> Path | None:
        return _files.get(self._thing or self)

    def touch(self, resumed: Kept | None = None) -> None:
        """A person has changed the work, or has `resumed` it: the new file then holds all of it."""
        if self._shelf and not self.path:
            _files[self._thing or self] = self._shelf.new_path(self._work().kind)
            self._replaces = resumed.path if resumed and self._shelf.owns(resumed) else None
        self.soon()

    def soon(self) -> None:
        if self._timer is None and self._due():
            self._timer = threading.Timer(_DELAY, self.flush)
            self._timer.daemon = True
            self._timer.start()

    def is_safe(self) -> bool:
        """Whether the work is on disk as it stands."""
        self.flush()
        return bool(self._shelf and self.path) and not self._complained

    def flush(self) -> None:
        with LOCK:
            if self._timer:
                self._timer.cancel()
            self._timer = None
            if work := self._due():
                self._write(work)

    def discard(self) -> None:
        """Remove the file, once the work has gone on as something else."""
        self.flush()
        if self._shelf and (path := _files.pop(self._thing or self, None)):
            self._shelf.remove(path)

    def _due(self) -> Work | None:
        if not (self._shelf and self.path):
            return None
        work = self._work()
        return None if (work.revision, work.finished) == self._written else work

    def _write(self, work: Work) -> None:
        assert self._shelf and self.path
        self._written = work.revision, work.finished
        try:
            self._shelf.put(work, self.path)
        except (Error, OSError) as error:
            if not self._complained:
                self._complained = True
                self._failed(f"Your work here is not being saved automatically. {error}")
            return
        self._complained = False
        if self._replaces:
            self._shelf.remove(self._replaces)
            self._replaces = None


@atexit.register
def flush_all() -> None:
    for keeper in list(_living):
        if keeper._timer:
            keeper.flush()

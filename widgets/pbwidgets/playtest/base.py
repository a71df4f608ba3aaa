"""What the playtest widgets share: slow work on a thread, and a place for a table."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import ipywidgets as w

from pbwidgets.table.parts import styled
from pbwidgets.table.seating import Seating

T = TypeVar("T")


class Bench(Seating):
    def __init__(self, place: str | None) -> None:
        super().__init__(place)
        self._thread: threading.Thread | None = None
        self._busy = False
        self._message = w.HTML()
        styled(self, "pb-playtest")

    def wait(self) -> None:
        """Block until the work that a button started is done."""
        if self._thread is not None:
            self._thread.join()

    def _repr_mimebundle_(self, **asked: Any) -> Any:
        """With its whole text, which is what a saved notebook keeps."""
        return {**super()._repr_mimebundle_(**asked), "text/plain": repr(self)}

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

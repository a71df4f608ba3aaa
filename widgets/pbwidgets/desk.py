"""What the SAGS explorer and the campaign book share: pages, a notice, and a table to play at."""

import re
import threading
import traceback
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from pbgames import Error, Match
from pbwidgets.table.parts import set_visible, styled
from pbwidgets.table.table import Table

_CSS = "".join(
    (Path(__file__).parent / name).read_text("utf-8") for name in ("table/table.css", "desk.css")
)


class Desk(w.VBox):
    """`errors` collects what any callback has raised, here or at the table."""

    def __init__(self, title: str, pages: Sequence[str]) -> None:
        super().__init__()
        self.table: Table | None = None
        self._errors: list[Exception] = []
        self._lock = threading.RLock()
        self._busy = False
        self._notice = ""
        self._tabs = styled(w.ToggleButtons(options=pages), "pb-tabs")
        self._tabs.observe(self._guard(lambda _: None), "value")
        self._message = styled(w.HTML(), "pb-notice")
        self._trouble = styled(w.HTML(), "pb-trouble")
        self._seated = w.VBox()
        self._top = [
            styled(w.HTML(f"<style>{_CSS}</style>"), "pb-style"),
            styled(w.HBox([styled(w.HTML(f"<b>{title}</b>"), "pb-title"), self._tabs]), "pb-menu"),
        ]
        styled(self, "pb-table", "pb-desk")

    @property
    def errors(self) -> list[Exception]:
        return [*self._errors, *(self.table.errors if self.table else ())]

    def close(self) -> None:
        if getattr(self, "table", None):
            self._clear_table()
        super().close()

    def _clear_table(self) -> None:
        if self.table:
            self._errors += self.table.errors
            self.table.close()
        self.table, self._seated.children = None, []

    def _seat(self, match: Match, seats: Sequence[str]) -> None:
        self._clear_table()
        self.table = Table(match, seats)
        self._seated.children = [self.table]

    def _guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Shows a callback's error, and redraws. What the redrawing sets off is ignored."""

        def guarded(*args: Any) -> None:
            with self._lock:
                if self._busy:
                    return
                self._busy, self._notice = True, ""
                for step in (lambda: callback(*args), self._draw):
                    try:
                        step()
                    except Error as error:
                        self._notice = self._explain(error)
                    except Exception as error:
                        self._errors.append(error)
                        trace = escape("".join(traceback.format_exception(error)))
                        self._trouble.value = f"<b>Something went wrong.</b><pre>{trace}</pre>"
                hint = f'<div class="pb-hint">{escape(self._hint())}</div>'
                self._message.value, self._busy = self._notice or hint, False
                set_visible(self._trouble, bool(self._trouble.value))

        return guarded

    def _say(self, text: str) -> None:
        self._notice = f'<div class="pb-said">{escape(text)}</div>'

    def _explain(self, error: Error) -> str:
        return f'<div class="pb-refusal" role="alert">{escape(str(error))}</div>'

    def _draw(self) -> None:
        raise NotImplementedError

    def _hint(self) -> str:
        raise NotImplementedError


def row(*parts: Any) -> Any:
    """Widgets side by side. Text becomes a label."""
    widgets = [w.HTML(escape(part)) if isinstance(part, str) else part for part in parts]
    return styled(w.HBox(widgets), "pb-line")


def sized(widget: Any, width: int) -> Any:
    widget.layout.width = f"{width}px"
    return widget


def offer(menu: Any, options: Sequence[Any]) -> None:
    """Give a menu new options, and keep its choice if that is still among them."""
    if tuple(options) != tuple(menu.options):
        held, menu.options = menu.value, options
        values = [option[1] if isinstance(option, tuple) else option for option in options]
        menu.index = values.index(held) if held in values else 0 if values else None


def free_name(stem: str, suffix: str) -> str:
    """A file name in the notebook's folder that replaces nothing."""
    stem = re.sub(r"\W+", "-", stem).strip("-")[:60] or "sheet"
    names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in range(1, 10_000))
    return next(name for name in names if not Path(name).exists())

"""What the SAGS explorer and the campaign book share: pages, a notice, and a table to play at."""

import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import styled
from pbwidgets.table.seating import Seating
from pbwidgets.table.shell import full_screen_button


class Desk(Seating):
    def __init__(self, title: str, pages: Sequence[str], place: str) -> None:
        super().__init__(place)
        self._tabs = styled(w.ToggleButtons(options=pages), "pb-tabs")
        self._tabs.observe(self._guard(lambda _: None), "value")
        self._message = styled(w.HTML(), "pb-notice")
        heading = styled(w.HTML(f"<b>{title}</b>"), "pb-title")
        bar = styled(w.HBox([heading, self._tabs, full_screen_button()]), "pb-menu")
        self._top = [self._shell, bar, self._offer.widget]
        styled(self, "pb-desk")

    def _guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """What a callback or the redrawing sets off in other controls is ignored."""
        guarded = super()._guard(callback)

        def outermost(*args: Any) -> None:
            with LOCK:
                if not self._callbacks_running:
                    guarded(*args)

        return outermost

    def _begin(self) -> None:
        self._renew_offer()
        self._guard(super()._begin)()

    def _try_to_draw(self) -> None:
        self._shielded(self._draw)  # Drawing may read a file that someone has since spoilt.
        self._message.value = self._notice or f'<div class="pb-hint">{escape(self._hint())}</div>'

    def _no_game(self, how_to_start: str) -> str:
        """What to say where there is no table."""
        if self._offer.has("match"):
            return (
                f"A game was under way here: press Resume, above. Or start another. {how_to_start}"
            )
        return f"No game has begun. {how_to_start}"

    def _hint(self) -> str:
        raise NotImplementedError


def row(*parts: Any) -> Any:
    """Widgets side by side. Text becomes a label."""
    widgets = [w.HTML(escape(part)) if isinstance(part, str) else part for part in parts]
    return styled(w.HBox(widgets), "pb-line")


def sized(widget: Any, width: int) -> Any:
    widget.layout.width = f"{width}px"
    return widget


def free_name(stem: str, suffix: str) -> str:
    """A file name in the notebook's folder that replaces nothing."""
    stem = re.sub(r"\W+", "-", stem).strip("-")[:60] or "sheet"
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in range(1, 10_000))
    return next(name for name in names if not Path(name).exists())

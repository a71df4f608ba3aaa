"""What every widget needs of the page round it: style, a fit to the window, and the keyboard."""

from typing import Any

import anywidget

from pbwidgets.drawing.scripts import script
from pbwidgets.style import CSS
from pbwidgets.table.parts import button, styled

_PARTS = ("fit", "landing", "focus", "access", "shell")


class Shell(anywidget.AnyWidget):
    """It shows nothing. It looks after the `pb-table` element that it is in."""

    _esm = script(*(f"table/js/{part}.js" for part in _PARTS))
    _css = CSS

    def __init__(self) -> None:
        super().__init__()
        self.add_class("pb-shell")

    def reveal(self, part: str) -> None:
        """Scroll to the part with this class, once it has been drawn."""
        self.send({"reveal": part})


def full_screen_button() -> Any:
    """The shell answers it, since a browser goes to full screen only straight from a click."""
    return styled(button("", lambda: None, "arrows-alt", "Full screen"), "pb-icon", "pb-full")

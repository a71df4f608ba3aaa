"""Small widgets that the table's parts are made of."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeAlias

import ipywidgets as w

from pbwidgets.boards.base import Control

# Wraps a callback so that it runs under the table's lock, shows its errors, and redraws.
Guard: TypeAlias = Callable[[Callable[..., object]], Callable[..., None]]


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def button(label: str, press: Callable[[], None], icon: str = "", tip: str = "") -> Any:
    widget = w.Button(description=label, icon=icon, tooltip=tip or label)
    widget.on_click(lambda _: press())
    return widget


def set_visible(widget: Any, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


class ControlRow:
    """Buttons that change with every decision. They are reused, since widgets are never freed."""

    def __init__(self, press: Callable[[Hashable], None]) -> None:
        self.widget = styled(w.HBox(), "pb-controls")
        self.controls: Sequence[Control] = ()
        self._press = press

    def show(self, controls: Sequence[Control]) -> None:
        self.controls = controls
        while len(self.widget.children) < len(controls):
            self.widget.children += (self._button(len(self.widget.children)),)
        for index, widget in enumerate(self.widget.children):
            set_visible(widget, index < len(controls))
            if index < len(controls):
                label, _, icon, key, primary = controls[index]
                with widget.hold_sync():
                    widget.description = f"{label} ({key.upper()})" if key else label
                    widget.icon, widget.tooltip = icon, label
                    widget.button_style = "primary" if primary else ""

    def press_key(self, key: str) -> None:
        for control in self.controls:
            if control.key == key.lower():
                self._press(control.target)
                return

    def _button(self, index: int) -> Any:
        def press() -> None:
            for control in self.controls[index : index + 1]:
                self._press(control.target)

        return button("", press)

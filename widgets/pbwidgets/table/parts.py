"""Small widgets that the table's parts are made of."""

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeAlias

import ipywidgets as w

from pbgames import Action
from pbwidgets.boards.base import Control

# Wraps a callback so that it runs under the table's lock, shows its errors, and redraws.
Guard: TypeAlias = Callable[[Callable[..., object]], Callable[..., None]]


def raise_again(error: Exception) -> None:
    """Under a guard, this shows an error that another thread has met."""
    raise error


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


def offer(menu: Any, choices: Sequence[Any], value: Any = None) -> None:
    """Give a menu its choices. It keeps its value if it can, unless another is given."""
    values = [each[1] if isinstance(each, tuple) else each for each in choices]
    wanted = menu.value if value is None else value
    if tuple(choices) != tuple(menu.options):
        menu.options = choices
    if values:
        menu.index = values.index(wanted) if wanted in values else 0


class ControlRow:
    """Buttons that change with every decision. They are reused, since widgets are never freed."""

    def __init__(self, press: Callable[[Hashable], None]) -> None:
        self.widget = styled(w.HBox(), "pb-controls")
        self.controls: Sequence[Control] = ()
        self._press = press

    def show(self, controls: Sequence[Control]) -> None:
        """Counted from the end: a late click on the last button still means the last control."""
        self.controls = controls
        while len(self.widget.children) < len(controls):
            self.widget.children = (self._button(len(self.widget.children)), *self.widget.children)
        for index, widget in enumerate(reversed(self.widget.children)):
            set_visible(widget, index < len(controls))
            if index < len(controls):
                label, target, icon, key, primary, enabled = controls[-1 - index]
                with widget.hold_sync():
                    widget.description = f"{label} ({key.upper()})" if key else label
                    widget.icon, widget.tooltip, widget.disabled = icon, label, not enabled
                    widget.button_style = "primary" if primary else ""
                    # bridge.js drops the second half of a double click on such a button.
                    _set_class(widget, "pb-once", primary or isinstance(target, Action))

    def press_key(self, key: str) -> None:
        for control in self.controls:
            if control.key == key.lower():
                self._press(control.target)
                return

    def _button(self, index: int) -> Any:
        def press() -> None:
            if index < len(self.controls):
                self._press(self.controls[-1 - index].target)

        return button("", press)


class Quiet:
    """Inside `with quiet:`, setting a widget from Python does not count as the user's change."""

    def __init__(self) -> None:
        self._depth = 0

    def observe(self, widget: Any, changed: Callable[[Any], object], trait: str = "value") -> None:
        widget.observe(lambda change: self._depth or changed(change.new), trait)

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1


class Tabs:
    """A row of names, of which one is chosen."""

    def __init__(self, changed: Callable[[str], None]) -> None:
        self.widget = styled(w.HBox(), "pb-tab-row")
        self.chosen = ""
        self._changed = changed
        self._names: Sequence[str] = ()
        self._buttons: dict[str, Any] = {}

    def show(self, names: Sequence[str]) -> None:
        self._names = names
        if self.chosen not in names:
            self.chosen = next(iter(names), "")
        for name in names:
            if name not in self._buttons:
                self._buttons[name] = button(name, functools.partial(self.choose, name))
            _set_class(self._buttons[name], "pb-chosen", name == self.chosen)
        self.widget.children = tuple(self._buttons[name] for name in names)

    def choose(self, name: str) -> None:
        self.chosen = name
        self.show(self._names)
        self._changed(name)


def _set_class(widget: Any, name: str, present: bool) -> None:
    (widget.add_class if present else widget.remove_class)(name)

"""The position editor's forms: a tab for each group of settings."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as w
import traitlets

from pbwidgets.boards.base import Control
from pbwidgets.boards.edits import Data, Setting
from pbwidgets.table.parts import ControlRow, Guard, Quiet, Tabs, set_visible, styled


class ListInput(w.HBox):
    """A list of labels, in `value`. A menu adds one, and a click on one takes it out."""

    value = traitlets.List(traitlets.Unicode())

    def __init__(self, labels: Sequence[str]) -> None:
        self._quiet = Quiet()
        self._held = ControlRow(self._take_out)
        self._menu = w.Dropdown(options=[("Add…", ""), *((label, label) for label in labels)])
        self._quiet.observe(self._menu, self._add)
        super().__init__([self._menu, self._held.widget])
        styled(self, "pb-listed")
        self.observe(lambda _: self._show(), "value")
        self._show()

    def _add(self, label: str) -> None:
        if label:
            self.value = [*self.value, label]

    def _take_out(self, index: object) -> None:
        self.value = [label for at, label in enumerate(self.value) if at != index]

    def _show(self) -> None:
        self._held.show([Control(label, at, "times") for at, label in enumerate(self.value)])
        set_visible(self._held.widget, bool(self.value))
        with self._quiet:
            self._menu.value = ""


class SettingsForm:
    """A refused value springs back, except typed text, which stays to be corrected."""

    def __init__(self, guard: Guard, change: Callable[[Callable[[Data], None]], None]) -> None:
        self._guard, self._change = guard, change
        self._quiet = Quiet()
        self._settings: dict[tuple[str, str], Setting] = {}
        self._rows: dict[object, Any] = {}
        self._texts: dict[tuple[str, str], str] = {}
        self._tabs = Tabs(guard(lambda _: None))
        self._page = styled(w.HBox(), "pb-settings")
        self.widget = w.VBox([self._tabs.widget, self._page])

    def show(self, settings: Sequence[Setting]) -> None:
        self._settings = {(s.group, s.label): s for s in settings}
        self._tabs.show(list(dict.fromkeys(setting.group for setting in settings)))
        shown = [setting for setting in settings if setting.group == self._tabs.chosen]
        with self._quiet:
            self._page.children = tuple(map(self._row, shown))

    def _row(self, setting: Setting) -> Any:
        name = setting.group, setting.label
        key = name, repr(setting.choices)
        if key not in self._rows:
            control = _control(setting)
            self._quiet.observe(control, self._guard(lambda new: self._write(name, new)))
            wide = ["pb-wide"] if isinstance(control, w.Textarea | ListInput) else []
            self._rows[key] = styled(w.HBox([w.HTML(escape(setting.label)), control]), *wide)
        control = self._rows[key].children[1]
        if isinstance(control, ListInput):
            labels = {value: label for label, value in _labelled(setting)}
            control.value = [labels[value] for value in setting.value]
        elif not isinstance(control, w.Textarea):
            control.value = setting.value
        elif self._texts.get(name) != setting.value:
            control.value = self._texts[name] = setting.value
            control.rows = min(14, setting.value.count("\n") + 2)
        return self._rows[key]

    def _write(self, name: tuple[str, str], value: Any) -> None:
        setting = self._settings[name]
        if isinstance(setting.value, list):
            values = dict(_labelled(setting))
            value = [values[label] for label in value]
        self._change(lambda data: setting.write(data, value))


def _labelled(setting: Setting) -> list[tuple[str, Any]]:
    assert not isinstance(setting.choices, range)
    return list(setting.choices)


def _control(setting: Setting) -> Any:
    if isinstance(setting.value, bool):
        return w.Checkbox(indent=False)
    if isinstance(setting.choices, range):
        return w.IntText()  # Unbounded, so that the engine says why a number will not do.
    if isinstance(setting.value, list):
        return ListInput([label for label, _ in setting.choices])
    if not setting.choices:
        return w.Textarea(continuous_update=False)
    return w.Dropdown(options=setting.choices)

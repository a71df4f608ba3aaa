"""Filling in an open action, such as an offer, which has too many forms for buttons."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Action, Error
from pbwidgets.boards.base import Field, Form
from pbwidgets.table.parts import Guard, button, set_visible, styled


class FormPanel:
    """It stays open after a refusal, so that nothing typed is lost."""

    def __init__(self, guard: Guard, play: Callable[[Action], None]) -> None:
        self._play = play
        self._form: Form | None = None
        self._inputs: dict[str, Any] = {}
        self._send = button("", guard(self._submit), "check")
        self._send.button_style = "primary"
        self._cancel = styled(button("Cancel", guard(self.close)), "pb-cancel")
        self.widget = styled(w.HBox(), "pb-drawer", "pb-form")
        self.close()

    def open(self, form: Form) -> None:
        self._form = form
        self._inputs = {field.name: _form_input(field) for field in form.fields}
        for control in self._inputs.values():
            control.on_msg(self._take_enter)
        rows: dict[str, list[Any]] = {}
        for field in sorted(form.fields, key=lambda field: not field.row):
            if field.row not in rows:
                heading = w.HTML(f"<b>{escape(field.row)}</b>", layout={"min_width": "70px"})
                rows[field.row] = [heading] if field.row else []
            rows[field.row].append(w.HBox([w.HTML(escape(field.label)), self._inputs[field.name]]))
        rows.setdefault("", []).append(w.HBox([self._send, self._cancel]))
        self._send.description = self._send.tooltip = form.title
        self.widget.children = [styled(w.HBox(row), "pb-row") for row in rows.values()]
        set_visible(self.widget, True)

    def close(self) -> None:
        self._form = None
        set_visible(self.widget, False)

    def _take_enter(self, control: Any, message: dict[str, Any], buffers: Any) -> None:
        if message.get("event") == "submit":
            self._send.click()

    def _submit(self) -> None:
        if self._form:
            values = {f.name: _value(f, self._inputs[f.name].value) for f in self._form.fields}
            self._play(self._form.build(values))


def field_input(field: Field) -> Any:
    """A control whose value is always one that the field allows."""
    if field.choices is None:
        return w.Text(layout={"width": "300px", "max_width": "100%"}, tooltip=_title(field))
    return w.Dropdown(options=field.choices, tooltip=_title(field))


def _title(field: Field) -> str:
    return f"{field.row} {field.label}".strip() or field.name.capitalize()


def _form_input(field: Field) -> Any:
    """A number is kept as typed, so that the engine can say why it will not do."""
    if not isinstance(field.choices, range):
        return field_input(field)
    # An IntText would show 2.5 and send 2.
    width = f"{len(str(field.choices[-1])) + 5}ch"
    return w.FloatText(field.choices[0], step=1, layout={"width": width}, tooltip=_title(field))


def _value(field: Field, typed: Any) -> Any:
    if not isinstance(field.choices, range):
        return typed
    if not typed.is_integer() or typed < 0 <= field.choices[0]:
        least = field.choices[0]
        raise Error(f"“{_title(field)}” needs a whole number from {least}, not {typed:g}.")
    return int(typed)

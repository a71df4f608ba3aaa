"""Filling in an open action, such as an offer, which has too many forms for buttons."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Action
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
        self._cancel = button("Cancel", guard(self.close))
        self.widget = styled(w.HBox(), "pb-drawer", "pb-form")
        self.close()

    def open(self, form: Form) -> None:
        self._form = form
        self._inputs = {field.name: field_input(field) for field in form.fields}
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

    def _submit(self) -> None:
        if self._form:
            self._play(self._form.build({name: box.value for name, box in self._inputs.items()}))


def field_input(field: Field) -> Any:
    if field.choices is None:
        return w.Text(layout={"width": "300px"})
    if isinstance(field.choices, range):
        least, most = field.choices[0], field.choices[-1]
        return w.BoundedIntText(min=least, max=most, layout={"width": f"{len(str(most)) + 5}ch"})
    return w.Dropdown(options=field.choices)

"""Filling in an open action, such as an offer, which has too many forms for buttons."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Action
from pbwidgets.boards.base import Field, Form
from pbwidgets.table.parts import Guard, button, set_visible, styled

_ROW = {"width": "100%", "flex_flow": "row wrap", "grid_gap": "2px 8px"}


class FormPanel:
    """It stays open after a refusal, so that nothing typed is lost.

    A field that is labelled "Heading: label" begins a row, and those after it join that row.
    """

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
        self._inputs = {field.name: _input(field) for field in form.fields}
        loose, rows = list[Any](), list[list[Any]]()
        for field in form.fields:
            heading, _, label = field.label.rpartition(": ")
            if heading:
                rows.append([w.HTML(f"<b>{escape(heading)}</b>", layout={"min_width": "70px"})])
            entry = w.HBox([w.HTML(escape(label)), self._inputs[field.name]])
            (rows[-1] if rows else loose).append(entry)
        self._send.description = self._send.tooltip = form.title
        lines = [w.HBox(row, layout=_ROW) for row in rows]
        self.widget.children = [*lines, *loose, w.HBox([self._send, self._cancel])]
        set_visible(self.widget, True)

    def close(self) -> None:
        self._form = None
        set_visible(self.widget, False)

    def _submit(self) -> None:
        if self._form:
            self._play(self._form.build({name: box.value for name, box in self._inputs.items()}))


def _input(field: Field) -> Any:
    if isinstance(field.choices, range):
        least, most = field.choices[0], field.choices[-1]
        return w.BoundedIntText(min=least, max=most, layout={"width": f"{len(str(most)) + 5}ch"})
    return w.Dropdown(options=field.choices)

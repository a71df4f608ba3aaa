"""One component, large: its live picture, the tools for its shape, and its form."""

from collections.abc import Callable, Hashable
from html import escape
from typing import Any

import ipywidgets as w

from pbwidgets.boards.artists import Artist, Part
from pbwidgets.boards.base import Field
from pbwidgets.boards.edits import Data, Tool
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.table.form import field_input
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import Guard, Tabs, set_visible, styled
from pbwidgets.workbench.entry_form import EntryForm
from pbwidgets.workbench.gallery import drawn


class Easel:
    def __init__(
        self, artist: Artist, guard: Guard, change: Callable[[Callable[[Data], None]], None]
    ) -> None:
        self._artist, self._guard, self._change = artist, guard, change
        self._tool: Tool | None = None
        self._occasion: object = None
        self._inputs: dict[Field, Any] = {}
        self._tools = Tabs(guard(lambda _: None))
        self._fields = styled(w.HBox(), "pb-fields")
        self._palette = styled(w.HBox([self._tools.widget, self._fields]), "pb-palette")
        self._canvas = Canvas(artist.layers, artist.shapes, guard(self._click), _no_key, LOCK)
        self._canvas.counts_every_click = True
        self._form = EntryForm(guard, change)
        self._about = styled(w.HTML(), "pb-help")
        frame = styled(w.Box([self._canvas.view]), "pb-frame")
        self._side = styled(w.VBox([self._form.widget, self._about]), "pb-side", "pb-beside")
        self.widget = w.VBox([self._palette, styled(w.HBox([frame, self._side]), "pb-play")])

    @property
    def hint(self) -> str:
        return (
            self._tool.hint if self._tool else "Change a value. It counts when you leave its box."
        )

    def show(self, part: Part, own: Data | None, is_sound: bool) -> None:
        """`own` is the pack without the mods, unless it is a mod that brings this part."""
        artist = self._artist
        tools = {tool.label: tool for tool in artist.tools(part)} if own else {}
        self._tools.show(list(tools))
        self._tool, artist.tool = tools.get(self._tools.chosen), self._tools.chosen
        if self._occasion != (part.places, artist.tool):
            self._occasion, artist.held = (part.places, artist.tool), None
        self._show_fields()
        set_visible(self._palette, len(tools) > 1 or bool(self._fields.children))
        self._canvas.show(drawn(artist, part, is_sound, to_edit=True)[0])
        set_visible(self._form.widget, bool(own))
        if own:
            self._form.show(artist.sections, own, part)
        about = artist.sections[part.places[0][0]].about
        self._about.value = escape(about if own else "A mod brings this. Change it in that mod.")

    def _show_fields(self) -> None:
        fields = self._tool.fields if self._tool else ()
        for field in fields:
            if field not in self._inputs:
                control = field_input(field)
                control.observe(self._guard(lambda _: None), "value")
                self._inputs[field] = w.HBox([w.HTML(escape(field.label)), control])
        boxes = {field.name: self._inputs[field] for field in fields}
        self._fields.children = tuple(boxes.values())
        self._artist.picked = {name: box.children[1].value for name, box in boxes.items()}

    def _click(self, target: Hashable) -> None:
        if tool := self._tool:
            self._artist.clicked_at = self._canvas.clicked_at
            self._change(lambda pack: tool.use(pack, target))


def _no_key(key: str) -> None:
    """No tool has a key of its own."""

"""The position editor: pieces are changed on the board, and everything else in forms."""

import copy
from collections.abc import Callable, Hashable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error, State
from pbwidgets.boards.base import Control, Field
from pbwidgets.boards.edits import Data, Tool, edits_for
from pbwidgets.boards.mods import edits as mod_edits
from pbwidgets.boards.mods.places import LAYER
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.explore.settings import SettingsForm
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.named import NamedFiles, typed_path
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.keeping.work import Work, position_work
from pbwidgets.table import reports
from pbwidgets.table.form import field_input
from pbwidgets.table.guarded import LOCK, Guarded
from pbwidgets.table.parts import ControlRow, Tabs, button, styled
from pbwidgets.table.shell import full_screen_button


class PositionEditor(Guarded):
    """Every change is checked by the engine, so the position on show can always be played."""

    _writes_files = True

    def __init__(
        self,
        state: State,
        play: Callable[[State], None],
        leave: Callable[[], None] = lambda: None,
        shelf: Shelf | None = None,
        resumed: Kept | None = None,
    ) -> None:
        super().__init__()
        guard = self._guard
        edits = self._edits = edits_for(state.game)
        self._given, self._leave, self._resumed = state, leave, resumed
        self._history: list[State] = [edits.prepare(mod_edits.unpaused(state))]
        self._settling = "" if self._history[0] == state else edits.settling(state)
        self._saved: State | None = None
        self.keeper = Keeper(shelf, self.work, guard(self._object))
        self._named = NamedFiles(self._question.ask)
        self._inputs: dict[Field, Any] = {}
        seats = [(name, seat) for seat, name in enumerate(state.names)]
        self._seat = w.Dropdown(options=seats, value=max(state.to_act or 0, 0), tooltip="Edit for")
        self._seat.observe(guard(lambda _: None), "value")
        self._undo = button("Undo", guard(self._step_back), "undo")
        start = button("Play from here", guard(lambda: play(self.state)), "play")
        start.button_style = "primary"
        cancel = styled(button("Cancel", guard(self._cancel)), "pb-once")
        self._name = w.Text("position.json", tooltip="The name of its file")
        save = styled(button("Save position", guard(self._save), "save"), "pb-once")
        title = styled(w.HTML("<b>Edit the position</b>"), "pb-title")
        saving = [self._name, save] if self._writes_files else []
        bar = [title, w.HTML("For"), self._seat, self._undo, *saving, cancel]
        self._tools = Tabs(guard(lambda _: None))
        self._fields = styled(w.HBox(), "pb-fields")
        self._controls = ControlRow(guard(edits.select))
        self._message = styled(w.HTML(), "pb-notice", "pb-short")
        board, keys = edits.board, self._controls.press_key
        layers = (*board.layers, LAYER) if state.game.mods else board.layers
        self._canvas = Canvas(layers, board.shapes, guard(self._click), keys, LOCK)
        self._canvas.counts_every_click = True
        self._form = SettingsForm(guard, self._change)
        self._echo = w.HTML()
        self._sheet = w.HTML()
        self.children = [
            self._shell,
            styled(w.HBox([*bar, styled(start, "pb-once"), full_screen_button()]), "pb-bar"),
            self._question.widget,
            styled(w.HTML(_settling_note(self._settling)), "pb-settling"),
            styled(w.HBox([self._tools.widget, self._fields, self._controls.widget]), "pb-palette"),
            self._message,
            styled(w.Box([self._canvas.view]), "pb-frame"),
            self._trouble,
            self._form.widget,
            self._echo,
            self._sheet,
        ]
        styled(self, "pb-keys", "pb-editor")
        if resumed:
            self.keeper.touch(resumed)
        self._begin()

    @property
    def state(self) -> State:
        """Until something is changed, it is the very position that the editor was given."""
        return (self._history[-1] if self._history[1:] else self._given).copy()

    @property
    def changed(self) -> bool:
        return bool(self._history[1:] or self._resumed) and self._saved != self.state

    def work(self) -> Work:
        return position_work(self.state)._replace(finished=not self.changed)

    def _rest(self) -> None:
        self.keeper.flush()

    def _cancel(self) -> None:
        if not self.changed:
            self._leave()
        elif self.keeper.is_safe():
            question = "Leave without playing this position? Resume will bring it back."
            self._question.ask(question, "Leave it", self._leave)
        else:
            self._question.ask("Your changes are not saved.", "Discard them", self._leave)

    def _save(self) -> None:
        path, state = typed_path(self._name.value, ".json"), self.state

        def save() -> None:
            state.save(path)
            self._saved = state
            self._say(f"Saved as {path}. Any table opens it, under Save / open.")

        self._named.write(path, save)

    def _step_back(self) -> None:
        if len(self._history) > 1:
            self._history.pop()

    def _click(self, target: Hashable) -> None:
        if not self._edits.select(target):
            self._change(lambda data: self._tool.use(data, target))
        self._seat.value = self._edits.seat  # A click on the board may have chosen another.

    def _change(self, edit: Callable[[Data], None]) -> None:
        before = self._history[-1]
        data = copy.deepcopy(before.to_dict())
        self._edits.told.clear()
        try:
            edit(data)
            after = before.game.state_from_dict(data)
        except Error as error:
            raise Error(f"Not possible: {str(error).removeprefix('The position: ')}") from None
        after.names = before.names
        if self._edits.told:
            self._say(" ".join(self._edits.told))
        if after != before:
            self._history.append(after)
            self.keeper.touch()

    def _draw(self) -> None:
        edits = self._edits
        edits.state, edits.seat = self._history[-1], self._seat.value
        tools = {tool.label: tool for tool in (*edits.tools(), *mod_edits.tools(edits))}
        self._tools.show(list(tools))
        self._tool = tools[self._tools.chosen]
        self._show_fields(self._tool)
        edits.tool = self._tool.label
        self._canvas.show(mod_edits.with_marks(edits.draw(), edits))
        controls: list[Control] = list(edits.controls())
        self._controls.show(controls)
        hint = f"{self._tool.hint} The forms under the board change the rest."
        self._message.value = self._notice or f'<div class="pb-hint">{escape(hint)}</div>'
        self._echo.value = self._notice  # The forms are a screen's height from the other.
        self._undo.disabled = len(self._history) == 1
        self._form.show([*edits.settings(), *mod_edits.settings(edits)])
        remarks = "".join(f"<div>{escape(line)}</div>" for line in edits.remarks())
        self._sheet.value = reports.score_sheet(edits.state) + remarks
        self.keeper.soon()

    def _show_fields(self, tool: Tool) -> None:
        for field in tool.fields:
            if field not in self._inputs:
                control = field_input(field)
                control.observe(self._guard(lambda _: None), "value")
                self._inputs[field] = w.HBox([w.HTML(escape(field.label)), control])
        boxes = {field.name: self._inputs[field] for field in tool.fields}
        self._fields.children = tuple(boxes.values())
        self._edits.picked = {name: box.children[1].value for name, box in boxes.items()}


def _settling_note(sentence: str) -> str:
    unless = "If you change nothing, play goes on just as it was."
    return f"<b>{escape(sentence)}</b> {unless}" if sentence else ""

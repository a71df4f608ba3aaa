"""A control for each of a game's options, whatever the game."""

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as w

from pbgames import Game
from pbgames.core.play.state import SEAT_NAMES
from pbgames.core.rulebook.options import Reader
from pbwidgets import markup
from pbwidgets.boards.editors import editor_for
from pbwidgets.table.parts import Guard, set_visible, styled
from pbwidgets.table.setup import field_row, label_of, option_input


class OptionControls:
    """They start from `game`, whose pack and overrides stay. Any change calls `guard`'s redraw."""

    def __init__(self, game: Game, guard: Guard) -> None:
        self._game = game
        self._editor = editor = editor_for(game)(game, guard)
        options = {
            name: option
            for name, option in game.options.describe().items()
            if name not in editor.options and not isinstance(option.choices, Reader)
        }
        self.inputs = {
            name: option_input(o, getattr(game.options, name)) for name, o in options.items()
        }
        self._rows = {
            name: field_row(label_of(name), options[name].help, widget)
            for name, widget in self.inputs.items()
        }
        self._seats = [
            w.HBox([w.HTML(markup.seat_badge(seat)), *editor.beside(seat)])
            for seat in range(len(SEAT_NAMES))
            if editor.beside(seat)
        ]
        fields = styled(w.HBox(list(self._rows.values())), "pb-options")
        own = [*self._seats, editor.widget]
        self.widget = styled(w.VBox([fields, *own]), "pb-drawer", "pb-setup")
        changed: Callable[..., None] = guard(lambda _: None)
        for control in _controls(self.widget):
            control.observe(changed, "value")
        self._untouched = editor.values(game.options.players)

    def variant(self) -> Game:
        values = {name: control.value for name, control in self.inputs.items()}
        own = self._editor.values(values["players"])
        # An editor may spell a value otherwise than the game does, which is no change.
        edited = {name: value for name, value in own.items() if value != self._untouched.get(name)}
        return self._game.variant(**{**values, **edited})

    def show(self, changed: set[str]) -> None:
        for seat, row in enumerate(self._seats):
            set_visible(row, seat < self.inputs["players"].value)
        for name, row in self._rows.items():
            (row.add_class if name in changed else row.remove_class)("pb-changed")


def _controls(widget: Any) -> Iterator[Any]:
    if isinstance(widget, w.ValueWidget) and not isinstance(widget, w.HTML):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _controls(child)

"""The set-up panel: starts a game without any code. It builds itself from the game's options."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

import pbgames
from pbgames import Error, Game, Match
from pbgames.bots import bot_names
from pbgames.core.options import Option
from pbgames.core.state import SEAT_NAMES
from pbwidgets import markup
from pbwidgets.table.host import HUMAN, default_seats
from pbwidgets.table.parts import Guard, button, set_visible, styled

_LONGEST_MENU = 20


class Setup:
    def __init__(self, guard: Guard, begin: Callable[[Match, list[str]], None]) -> None:
        self._begin = begin
        self._guard = guard
        self._game: Game
        self._fields: dict[str, Any] = {}
        self._names = [w.Text(value=name) for name in SEAT_NAMES]
        self._seats = [w.Dropdown() for _ in SEAT_NAMES]
        self._rows = [
            w.HBox([w.HTML(markup.seat_badge(seat)), name, kind])
            for seat, (name, kind) in enumerate(zip(self._names, self._seats, strict=True))
        ]
        self._games = w.Dropdown(options=[(pbgames.load(id).title, id) for id in pbgames.games()])
        self._games.observe(guard(self._switch_game), "value")
        self._seed = w.Text(placeholder="any")
        self._options = w.VBox()
        start = button("Start the game", guard(self._start), "rocket")
        start.button_style = "primary"
        left = w.VBox([_field("Game", "", self._games), *self._rows, start])
        seed = _field("Seed", "The same seed gives the same luck.", self._seed)
        self.widget = styled(w.HBox([left, w.VBox([self._options, seed])]), "pb-drawer", "pb-setup")

    def show(self, match: Match) -> None:
        """Start from the game on the table, so that its pack and overrides carry over."""
        self._use(match.game)
        self._games.value = match.game.id
        for seat, (name, kind) in enumerate(zip(match.names, default_seats(match), strict=True)):
            self._names[seat].value, self._seats[seat].value = name, kind

    def _switch_game(self, _: object) -> None:
        if self._games.value != self._game.id:
            self._use(pbgames.load(self._games.value))

    def _use(self, game: Game) -> None:
        self._game = game
        options = game.options.describe()
        self._fields = {name: _input(o, getattr(game.options, name)) for name, o in options.items()}
        self._options.children = [
            _field(name.replace("_", " ").capitalize(), options[name].help, widget)
            for name, widget in self._fields.items()
        ]
        kinds = [("Person", HUMAN), *((f"Bot: {name}", name) for name in bot_names(game))]
        for seat, menu in enumerate(self._seats):
            menu.options = kinds
            menu.index = min(seat, 1)
        self._fields["players"].observe(self._guard(self._show_rows), "value")
        self._show_rows()

    def _show_rows(self, _: object = None) -> None:
        for seat, row in enumerate(self._rows):
            set_visible(row, seat < self._fields["players"].value)

    def _start(self) -> None:
        game = self._game.variant(**{name: field.value for name, field in self._fields.items()})
        players, seed = game.options.players, self._seed.value.strip()
        if seed and not (seed.isdecimal() and len(seed) <= 30):
            raise Error(f"The seed must be a whole number, or left empty, not {seed!r}.")
        names = [field.value.strip() for field in self._names[:players]]
        match = game.new_match(int(seed) if seed else None, names)
        self._begin(match, [menu.value for menu in self._seats[:players]])


def _input(option: Option, value: Any) -> Any:
    choices = option.choices
    if isinstance(value, bool):
        return w.Checkbox(value=value, indent=False)
    if isinstance(choices, range) and len(choices) > _LONGEST_MENU:
        return w.BoundedIntText(value=value, min=choices[0], max=choices[-1])
    return w.Dropdown(options=[(str(choice), choice) for choice in choices], value=value)


def _field(label: str, help: str, widget: Any) -> Any:
    name = styled(w.HTML(escape(label)), "pb-label")
    return styled(w.HBox([name, widget, styled(w.HTML(escape(help)), "pb-help")]), "pb-field")

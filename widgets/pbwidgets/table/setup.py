"""The set-up panel: starts a game without any code. It builds itself from the game's options."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

import pbgames
from pbgames import Error, Game, Match
from pbgames.bots import bot_names
from pbgames.catalogue import working_games
from pbgames.core.play.state import SEAT_NAMES
from pbgames.core.rulebook.options import Option, Reader
from pbwidgets import markup
from pbwidgets.boards.editors import Editor, editor_for
from pbwidgets.table.closing import close_all
from pbwidgets.table.host import HUMAN, default_seats
from pbwidgets.table.parts import Guard, Quiet, button, set_visible, styled

_LONGEST_MENU = 20


class Setup:
    def __init__(self, guard: Guard, begin: Callable[[Match, list[str]], None]) -> None:
        self._begin = begin
        self._guard = guard
        self._game: Game
        self._shown: Match | None = None
        self._fields: dict[str, Any] = {}
        self._names = [
            w.Text(name, tooltip=f"Name of seat {seat}") for seat, name in enumerate(SEAT_NAMES, 1)
        ]
        self._seats = [
            w.Dropdown(tooltip=f"Who plays seat {seat + 1}") for seat in range(len(SEAT_NAMES))
        ]
        self._rows = [w.HBox() for _ in SEAT_NAMES]
        self._editor: Editor
        self._own = w.Box()
        self._games = w.Dropdown()
        self._quiet = Quiet()
        self._quiet.observe(self._games, guard(self._switch_game))
        self._seed = w.Text(placeholder="any")
        self._options = styled(w.HBox(), "pb-options")
        start = button("Start the game", guard(self._start), "rocket")
        start.button_style = "primary"
        styled(start, "pb-once")
        seed = field_row("Seed", "The same seed gives the same luck.", self._seed)
        self._head = w.HBox()
        self._go = start
        parts = [self._head, *self._rows, self._own, self._options, seed]
        self.widget = styled(w.VBox(parts), "pb-drawer", "pb-setup")

    def show(self, match: Match) -> None:
        """Start from the game on the table, so that its pack and overrides carry over."""
        if match is self._shown:  # What was typed stays, though the drawer was shut.
            return
        self._shown = match
        self._use(match.game)
        # The game on the table may not be registered, or may have been since this menu was made.
        titles = {game.id: game.title for game in (*working_games(), match.game)}
        with self._quiet:
            self._games.options = [(title, game_id) for game_id, title in titles.items()]
            self._games.value = match.game.id
        for seat, (name, kind) in enumerate(zip(match.names, default_seats(match), strict=True)):
            self._names[seat].value, self._seats[seat].value = name, kind

    def _switch_game(self, _: object) -> None:
        if self._games.value != self._game.id:
            self._use(pbgames.load(self._games.value))

    def _use(self, game: Game) -> None:
        self._game = game
        close_all(self._fields, *self._own.children)
        self._editor = editor_for(game)(game, self._guard)
        self._own.children = [self._editor.widget]
        # An option with neither a menu nor an editor keeps the value that it has.
        options = {
            name: option
            for name, option in game.options.describe().items()
            if name not in self._editor.options and not isinstance(option.choices, Reader)
        }
        self._fields = {
            name: option_input(o, getattr(game.options, name)) for name, o in options.items()
        }
        rows = {
            name: field_row(name.replace("_", " ").capitalize(), options[name].help, widget)
            for name, widget in self._fields.items()
        }
        self._head.children = [
            *field_row("Game", "", self._games).children[:2],
            rows.pop("players"),
            self._go,
        ]
        self._options.children = list(rows.values())
        for seat, row in enumerate(self._rows):
            own = [w.HTML(markup.seat_badge(seat)), self._names[seat], self._seats[seat]]
            row.children = [*own, *self._editor.beside(seat)]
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
        values = {name: field.value for name, field in self._fields.items()}
        game = self._game.variant(**values, **self._editor.values(values["players"]))
        players, seed = game.options.players, self._seed.value.strip()
        if seed and not (seed.isdecimal() and len(seed) <= 30):
            raise Error(f"The seed must be a whole number, or left empty, not {seed!r}.")
        names = [field.value.strip() for field in self._names[:players]]
        match = game.new_match(int(seed) if seed else None, names)
        self._begin(match, [menu.value for menu in self._seats[:players]])


def option_input(option: Option, value: Any) -> Any:
    choices = option.choices
    assert not isinstance(choices, Reader)
    if isinstance(value, bool):
        return w.Checkbox(value=value, indent=False)
    if isinstance(choices, range) and len(choices) > _LONGEST_MENU:
        return w.IntText(value=value)  # Unbounded, so that the game says why a number will not do.
    listed = [(str(choice), choice) for choice in choices]
    # A game may take more than it lists, such as a scenario of the user's own.
    own = [] if any(choice == value for _, choice in listed) else [("as now", value)]
    return w.Dropdown(options=listed + own, value=value)


def field_row(label: str, help: str, widget: Any) -> Any:
    name = styled(w.HTML(escape(label)), "pb-label")
    return styled(w.HBox([name, widget, styled(w.HTML(escape(help)), "pb-help")]), "pb-field")

"""The set-up panel: starts a game without any code. It builds itself from the game's options."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

import pbgames
from pbgames import Error, Game, Match
from pbgames.bots import bot_names
from pbgames.catalogue import working_games
from pbgames.core.play.state import SEAT_NAMES
from pbgames.core.rulebook.options import Option, Reader
from pbgames.designs import HoldsCode, designs_in, open_design
from pbwidgets import markup
from pbwidgets.boards.editors import Editor, editor_for
from pbwidgets.table.closing import close_all
from pbwidgets.table.host import HUMAN, default_seats
from pbwidgets.table.parts import Guard, Quiet, button, set_visible, styled

_LONGEST_MENU = 20


class RulesForm:
    """A game or a design, and its options, with a row for each seat. `go` names its button."""

    _folder = Path()  # Where designs are looked for.

    def __init__(self, guard: Guard, go: str, pressed: Callable[[], None]) -> None:
        self._guard = guard
        self._game: Game
        self._fields: dict[str, Any] = {}
        self._rows = [w.HBox() for _ in SEAT_NAMES]
        self._editor: Editor
        self._own = w.Box()
        self._games = w.Dropdown()
        self._chosen: str | Path = ""
        self._quiet = Quiet()
        self._quiet.observe(self._games, guard(self._switch_game))
        self._options = styled(w.HBox(), "pb-options")
        self._go = styled(button(go, guard(pressed), "rocket"), "pb-once")
        self._go.button_style = "primary"
        self._more: list[Any] = []  # Any buttons that follow it.
        self._head = w.HBox()
        self._untrusted: Path | None = None
        trust = button("Run its code", guard(self._trust), "exclamation-triangle")
        self._warning = w.HBox([w.HTML(), trust])
        set_visible(self._warning, False)
        parts = [self._head, self._warning, *self._rows, self._own, self._options]
        self.widget = styled(w.VBox(parts), "pb-drawer", "pb-setup")

    def offer(self, game: Game) -> None:
        """Start from this game, so that its pack and overrides carry over."""
        self._use(game)
        # It may not be registered, or may have been since this menu was made.
        titles = {each.id: each.title for each in (*working_games(), game)}
        with self._quiet:
            games = [(title, game_id) for game_id, title in titles.items()]
            own = [(f"Design: {path.name}", path) for path in designs_in(self._folder)]
            self._games.options = [*games, *own]
            named = (path for _, path in own if path.name == game.name)
            self._games.value = self._chosen = next(named, game.id)

    def rules(self) -> Game:
        if self._untrusted:
            raise Error(f"To play {self._untrusted.name}, first press Run its code.")
        values = {name: field.value for name, field in self._fields.items()}
        game = self._game.variant(**values, **self._editor.values(values["players"]))
        if game.options == self._game.variant(players=game.options.players).options:
            game.name = self._game.name
        return game

    def _switch_game(self, _: object) -> None:
        wanted = self._games.value
        # The menu shows what the form holds, unless the game can be loaded.
        with self._quiet:
            self._games.value = self._chosen
        self._untrusted = None
        set_visible(self._warning, False)
        if wanted == self._chosen:  # Back from a design that was not trusted.
            return
        try:
            self._choose(wanted, run_code=False)
        except HoldsCode:
            with self._quiet:
                self._games.value = self._untrusted = wanted
            self._warning.children[0].value = escape(
                f"The design {wanted.name} holds Python code, which can do anything that you can."
            )
            set_visible(self._warning, True)

    def _trust(self) -> None:
        if self._untrusted:
            self._choose(self._untrusted, run_code=True)

    def _choose(self, wanted: str | Path, run_code: bool) -> None:
        is_design = isinstance(wanted, Path)
        self._use(open_design(wanted, run_code) if is_design else pbgames.load(str(wanted)))
        with self._quiet:
            self._games.value = self._chosen = wanted

    def _use(self, game: Game) -> None:
        self._game, self._untrusted = game, None
        set_visible(self._warning, False)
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
            name: field_row(label_of(name), options[name].help, widget)
            for name, widget in self._fields.items()
        }
        self._head.children = [
            *field_row("Game", "", self._games).children[:2],
            rows.pop("players"),
            self._go,
            *self._more,
        ]
        self._options.children = list(rows.values())
        for seat, row in enumerate(self._rows):
            parts = [*self._beside(seat), *self._editor.beside(seat)]
            row.children = [w.HTML(markup.seat_badge(seat)), *parts] if parts else []
        self._fields["players"].observe(self._guard(self._show_rows), "value")
        self._show_rows()

    def _beside(self, seat: int) -> list[Any]:
        """Widgets for the start of a seat's row."""
        return []

    def _show_rows(self, _: object = None) -> None:
        for seat, row in enumerate(self._rows):
            set_visible(row, seat < self._fields["players"].value)


class Setup(RulesForm):
    def __init__(self, guard: Guard, begin: Callable[[Match, list[str]], None]) -> None:
        super().__init__(guard, "Start the game", self._start)
        self._begin = begin
        self._shown: Match | None = None
        self._names = [
            w.Text(name, tooltip=f"Name of seat {seat}") for seat, name in enumerate(SEAT_NAMES, 1)
        ]
        self._seats = seat_menus()
        self._seed = w.Text(placeholder="any")
        seed = field_row("Seed", "The same seed gives the same luck.", self._seed)
        self.widget.children += (seed,)

    def show(self, match: Match) -> None:
        if match is self._shown:  # What was typed stays, though the drawer was shut.
            return
        self._shown = match
        self.offer(match.game)
        for seat, (name, kind) in enumerate(zip(match.names, default_seats(match), strict=True)):
            self._names[seat].value, self._seats[seat].value = name, kind

    def _use(self, game: Game) -> None:
        super()._use(game)
        for seat, menu in enumerate(self._seats):
            menu.options = [("Person", HUMAN), *bot_choices(game)]
            menu.index = min(seat, 1)

    def _beside(self, seat: int) -> list[Any]:
        return [self._names[seat], self._seats[seat]]

    def _start(self) -> None:
        game = self.rules()
        players, seed = game.options.players, self._seed.value.strip()
        if seed and not (seed.isdecimal() and len(seed) <= 30):
            raise Error(f"The seed must be a whole number, or left empty, not {seed!r}.")
        names = [field.value.strip() for field in self._names[:players]]
        match = game.new_match(int(seed) if seed else None, names)
        self._begin(match, [menu.value for menu in self._seats[:players]])


def seat_menus() -> list[Any]:
    return [w.Dropdown(tooltip=f"Who plays seat {seat + 1}") for seat in range(len(SEAT_NAMES))]


def bot_choices(game: Game) -> list[tuple[str, str]]:
    return [(f"Bot: {name}", name) for name in bot_names(game)]


def label_of(option: str) -> str:
    """So short a name as "ipo" is an abbreviation."""
    return option.upper() if len(option) <= 3 else option.replace("_", " ").capitalize()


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

"""A learner's own game against bots."""

import ipywidgets as w

import pbgames
from pbgames import Game
from pbgames.classroom.room import Room
from pbwidgets.classroom.live import Slot
from pbwidgets.classroom.seat import SharedTable
from pbwidgets.table.parts import Guard, Quiet, button, offer, styled
from pbwidgets.table.question import Ask
from pbwidgets.table.setup import bot_choices

_INVITATION = (
    '<p class="pb-empty">Choose a game and a bot above, and press <b>New game</b>. '
    "In this game you may undo any move, and ask for a hint.</p>"
)


class PracticeTab:
    def __init__(self, room: Room, learner: int, guard: Guard, ask: Ask) -> None:
        self._room, self._learner, self._ask = room, learner, ask
        self._slot = Slot()
        self._quiet = Quiet()
        self._games = w.Dropdown(tooltip="Game")
        self._players = styled(w.Dropdown(tooltip="Players"), "pb-narrow")
        self._bots = styled(w.Dropdown(tooltip="Bot"), "pb-narrow")
        self._quiet.observe(self._games, guard(lambda game: self._offer(game)))
        start = styled(button("New game", guard(self._start), "rocket"), "pb-once")
        parts = [self._games, self._players, self._bots, start]
        self.bar = styled(w.HBox(parts), "pb-class-tools")
        self.widget = self._slot.widget

    @property
    def table(self) -> SharedTable | None:
        return self._slot.held if isinstance(self._slot.held, SharedTable) else None

    def show(self, likely: Game | None) -> None:
        """`likely` is the game to offer first."""
        if listed := self._room.tables.seating(self._learner, own=True):
            self._slot.fill(listed.id, lambda: self._table(listed.id)).catch_up()
        else:
            self._slot.fill("none", lambda: w.HTML(_INVITATION))
        if not self._games.options:
            games = self._room.shelves.games
            self._offer(listed.game if listed else likely.id if likely else next(iter(games)))

    def _table(self, number: int) -> SharedTable:
        return SharedTable(self._room.match_at(number), self._learner)

    def _offer(self, game_id: str) -> None:
        game, titles = pbgames.load(game_id), self._room.shelves.games
        counts = game.options.describe()["players"].choices
        players = [("Solo" if n == 1 else f"{n} players", n) for n in range(1, 7) if n in counts]
        with self._quiet:
            offer(self._games, [(title, each) for each, title in titles.items()], game_id)
        offer(self._players, players, 2)
        offer(self._bots, bot_choices(game), "novice")

    def _start(self) -> None:
        former = self._room.tables.seating(self._learner, own=True)
        if former and not former.is_over and self.table and self.table.shared.node.parent:
            self._ask("Your game is not finished.", "Give it up", self._replace)
        else:
            self._replace()

    def _replace(self) -> None:
        room, learner = self._room, self._room.roll.learner(self._learner)
        assert learner
        game = pbgames.load(self._games.value, players=self._players.value)
        bots = [self._bots.value] * (game.options.players - 1)
        with room.register.writing():
            if former := room.tables.seating(learner.id, own=True):
                room.tables.discard(former.id)  # A finished game has its file.
            room.tables.set_out(game, [learner, *bots], owner=learner.id)

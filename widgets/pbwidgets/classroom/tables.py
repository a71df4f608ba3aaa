"""The teacher's tables: seating people and bots, watching, and stepping in."""

import functools
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error, Game
from pbgames.bots.playing import usual_bot
from pbgames.classroom.roll import Learner
from pbgames.classroom.room import Room
from pbgames.classroom.tables import Listed, Player
from pbgames.core.words import count
from pbwidgets import markup
from pbwidgets.classroom.joining import presence
from pbwidgets.classroom.live import Slot
from pbwidgets.classroom.seat import SharedTable
from pbwidgets.classroom.variants import VariantForm
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, Quiet, button, offer, set_visible, styled
from pbwidgets.table.picker import Picker
from pbwidgets.table.question import Ask
from pbwidgets.table.setup import bot_choices, seat_menus


class SeatingForm(VariantForm):
    """It offers the learners who are not yet playing, so that table after table is one click."""

    def __init__(self, room: Room, guard: Guard, say: Callable[[str], None]) -> None:
        super().__init__(room.shelves, guard, "Seat them", self._seat)
        self._room, self._say = room, say
        self._seats = seat_menus()
        self._choices: list[tuple[str, Player]] = []
        self._is_by_hand = False
        for menu in self._seats:
            self._quiet.observe(menu, self._note_own_choice)
        tip = "Fill as many tables like this as it takes. Bots take the seats that are left."
        self._more = [
            styled(button("Seat everyone", guard(self._seat_all), "users", tip), "pb-once")
        ]

    def _note_own_choice(self, _: object) -> None:
        self._is_by_hand = True

    def _beside(self, seat: int) -> list[Any]:
        return [self._seats[seat]]

    def show(self) -> None:
        super().show()
        free = [(each.name, each.id) for each in _free(self._room)]
        choices: list[tuple[str, Player]] = [*free, *bot_choices(self._game)]
        if choices != self._choices:
            self._choices = choices
            with self._quiet:
                for seat, menu in enumerate(self._seats):
                    offer(
                        menu,
                        choices,
                        None if self._is_by_hand else choices[min(seat, len(free))][1],
                    )

    def _seat(self) -> None:
        game = self.rules()
        players = [_player(self._room, menu.value) for menu in self._seats[: game.options.players]]
        number = self._room.tables.set_out(game, players, self.start)
        self._is_by_hand = False
        self._say(f"Table {number} has begun.")

    def _seat_all(self) -> None:
        game, tables = self.rules(), self._room.tables
        size = game.options.players
        if not (waiting := [learner for learner in _free(self._room) if learner.is_here]):
            raise Error("Everyone who is here is at a table already.")
        for first in range(0, len(waiting), size):
            people = waiting[first : first + size]
            bots = [usual_bot(game)] * (size - len(people))
            tables.set_out(game, [*people, *bots], self.start)
        self._say(f"{count(len(waiting), 'learner')} seated.")


class TablesTab(Page):
    def __init__(self, room: Room, guard: Guard, ask: Ask, say: Callable[[str], None]) -> None:
        self._room, self._ask, self._say = room, ask, say
        self._number: int | None = None
        self._quiet = Quiet()
        self._list = styled(Picker(guard(self._pick)), "pb-tables")
        self._form = SeatingForm(room, guard, say)
        self._overview = [self._list, w.HTML("<h4>A new table</h4>"), self._form.widget]
        self._slot = Slot()
        self._seats = seat_menus()
        self._seat_boxes = []
        for seat, menu in enumerate(self._seats):
            self._quiet.observe(menu, guard(functools.partial(self._give_seat, seat)))
            self._seat_boxes.append(
                w.HBox([w.HTML(markup.seat_badge(seat)), styled(menu, "pb-narrow")])
            )
        self._secrets = w.Checkbox(description="Show secrets", indent=False)
        self._quiet.observe(self._secrets, guard(self._show_secrets))
        tools = [
            button("All tables", guard(self._leave), "list"),
            styled(button("Take a move back", guard(self._take_back), "undo"), "pb-once"),
            *self._seat_boxes,
            self._secrets,
        ]
        self._close_up = [styled(w.HBox(tools), "pb-class-tools"), self._slot.widget]
        self.widget = w.VBox()

    @property
    def watched(self) -> SharedTable | None:
        table: SharedTable | None = self._slot.held
        return table

    def show(self) -> None:
        room, tables = self._room, self._room.tables.open()
        if table := next((each for each in tables if each.id == self._number), None):
            self._watch(table)
            return
        self._leave()
        self._list.html = _listing(tables, room.roll.learners())
        self._form.show()
        self.widget.children = self._overview

    def _watch(self, table: Listed) -> None:
        try:
            watched = self._slot.fill(
                table.id, lambda: SharedTable(self._room.match_at(table.id), None)
            )
        except Error:
            self._leave()
            raise
        watched.catch_up()
        for seat, (box, menu) in enumerate(zip(self._seat_boxes, self._seats, strict=True)):
            set_visible(box, seat < len(table.seats) and table.owner is None)
            if seat < len(table.seats):
                with self._quiet:
                    offer(
                        menu,
                        self._who_may_sit(table.seats[seat], watched.match.game),
                        table.seats[seat],
                    )
        self.widget.children = self._close_up

    def _who_may_sit(self, player: Player, game: Game) -> list[tuple[str, Player]]:
        sitting = [] if isinstance(player, str) else [self._room.roll.learner(player)]
        learners = dict.fromkeys(filter(None, [*sitting, *_free(self._room)]))
        return [*((each.name, each.id) for each in learners), *bot_choices(game)]

    def _pick(self, picked: str, _: float) -> None:
        deed, number = picked.split()
        table = self._room.tables.numbered(int(number))
        if table and deed == "watch":
            self._number = table.id
        elif table and table.is_over:
            self._close(table)
        elif table:
            question = f"Table {table.id} has not finished. Its game will be saved as it stands."
            self._ask(question, "Close the table", lambda: self._close(table))

    def _close(self, table: Listed) -> None:
        path = self._room.tables.close(table.id)
        self._say(f"Table {table.id} is closed. Its game is saved as {path}.")

    def _leave(self) -> None:
        self._number = None
        self._slot.clear()
        with self._quiet:
            self._secrets.value = False

    def _take_back(self) -> None:
        if self.watched:
            self.watched.shared.take_back()

    def _give_seat(self, seat: int, player: Player) -> None:
        if self._number is not None:
            self._room.tables.give_seat(self._number, seat, _player(self._room, player))

    def _show_secrets(self, shown: bool) -> None:
        if self.watched:
            self.watched.show_secrets(shown)


def _player(room: Room, player: Player) -> Learner | str:
    if isinstance(player, str):
        return player
    if not (learner := room.roll.learner(player)) or learner.is_removed:
        raise Error("That learner has left the class.")
    return learner


def _free(room: Room) -> list[Learner]:
    """Those who are at none of the teacher's tables, with those who are here first."""
    playing = (table for table in room.tables.open() if table.owner is None and not table.is_over)
    busy = {player for table in playing for player in table.seats}
    free = [learner for learner in room.roll.learners() if learner.id not in busy]
    return sorted(free, key=lambda learner: not learner.is_here)


def _listing(tables: Sequence[Listed], learners: Sequence[Learner]) -> str:
    by_id: dict[Player, Learner] = {learner.id: learner for learner in learners}

    def seat(number: int, name: str, player: Player) -> str:
        learner = by_id.get(player)
        sitting = learner.name if learner else f"{player} bot" if isinstance(player, str) else name
        instead = f" <small>({escape(sitting)})</small>" if sitting != name else ""
        dot = presence(learner) if learner else ""
        return f"<span>{markup.seat_name(number, name)}{instead} {dot}</span>"

    def row(table: Listed) -> str:
        seats = map(seat, range(len(table.names)), table.names, table.seats)
        kind = "" if table.owner is None else " <small>their own game</small>"
        return (
            f"<tr><th>Table {table.id}</th><td>{escape(table.title)}{kind}</td>"
            f"<td>{''.join(seats)}</td><td>{escape(table.standing)}</td>"
            f'<td><button data-pick="watch {table.id}">Watch</button> '
            f'<button data-pick="close {table.id}">Close</button></td></tr>'
        )

    in_order = sorted(tables, key=lambda table: (table.owner is not None, table.id))
    return f"<table>{''.join(map(row, in_order))}</table>" if tables else ""

"""One match that several pages play.

A page works a move out on its own copy, and then writes it only if no other page has written
since. It shows nothing that it has not read back.
"""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from pbgames.bots import get_bot
from pbgames.bots.playing import decide
from pbgames.classroom import early
from pbgames.classroom.register import Register
from pbgames.classroom.tables import Player, Tables, standing_of
from pbgames.core.data.records import checked
from pbgames.core.errors import Error, IllegalAction
from pbgames.core.matches import saves
from pbgames.core.matches.headers import Code, Header
from pbgames.core.matches.history import Node
from pbgames.core.matches.match import Match
from pbgames.core.play.actions import Action
from pbgames.designs import code_in
from pbgames.opening import game_under

MOST_STEPS = 20_000
MOST_EARLY_MOVES = 200
_MOVED_ON = "The game has moved on, so that was not played. Look again."


class Held(NamedTuple):
    """A move that a seat has made early, when the match stood at this `depth`."""

    seat: int
    move: Action
    depth: int


class Change(NamedTuple):
    node: Node
    held: list[Held]


class SharedMatch:
    """`node` is where the game stands. `match` is this page's own, and may stand anywhere."""

    def __init__(self, register: Register, number: int, code: Code) -> None:
        self.number = number
        self.revision = -1
        self.seats: list[Player] = []
        self.held: list[Held] = []
        self.is_closed = False
        self._register, self._tables = register, Tables(register)
        if not (rows := register.run("SELECT owner, head FROM tables WHERE id = ?", number)):
            raise Error("That table has been closed.")
        self.owner: int | None = rows[0]["owner"]
        head = json.loads(rows[0]["head"])
        header = checked(
            {key: head[key] for key in Header.__struct_fields__ if key in head}, Header
        )
        game = game_under(header, code.joined(code_in(head.get("sources", {}))))
        self._growth = saves.Growth(game, header.names)
        self.node = self._growth.add(self._tables.entries(number))[0]
        self.match = Match(game, head["seed"], "auto", self.node)
        self.refresh()

    def refresh(self) -> None:
        columns = "revision, seats, current, early, is_closed"
        with self._register.reading():
            rows = self._register.run(f"SELECT {columns} FROM tables WHERE id = ?", self.number)
            self.is_closed = not rows or bool(rows[0]["is_closed"])
            if not rows or rows[0]["revision"] == self.revision:
                return
            entries = self._tables.entries(self.number, first=len(self._growth.nodes))
        row, parse = rows[0], self.match.game.parse_action
        self.node = self._growth.add(entries)[row["current"]]
        self.held = [Held(seat, parse(text), at) for seat, text, at in json.loads(row["early"])]
        self.seats, self.revision = json.loads(row["seats"]), row["revision"]

    def seat_of(self, learner: int) -> int | None:
        return self.seats.index(learner) if learner in self.seats else None

    def held_by(self, seat: int) -> list[Action]:
        return _moves_of(seat, self.held)

    def ahead(self, seat: int) -> early.Ahead | None:
        return early.ahead(self.node, seat, self.held_by(seat))

    def waited_for(self, change: Change | None = None) -> list[int]:
        """The seat that is to act, and any person who has yet to finish choosing at once."""
        node, held = change or (self.node, self.held)
        seats = [] if node.to_act is None else [node.to_act]
        for seat, player in enumerate(self.seats):
            ahead = isinstance(player, int) and early.ahead(node, seat, _moves_of(seat, held))
            seats += [seat] if ahead and ahead.goes_on else []
        return seats

    def decision(self, seat: int) -> object:
        """It changes when the seat's own choice moves on, and not for another's sealed move."""
        if seat not in early.have_begun(self.node) and self.ahead(seat):
            made = self.held_by(seat)
        elif self.node.to_act == seat:
            made = []
        else:
            return None
        node = self.node
        while node.parent and early.have_begun(node.parent) and not early.unseals(node.events):
            if node.parent.to_act == seat and node.action:
                made.insert(0, node.action)
            node = node.parent
        return node, made

    # What people do.

    def play(self, learner: int, decision: object, moves: Sequence[Action]) -> None:
        """Play all of a learner's moves or none, if `decision` is still the one before them."""

        def change() -> Change:
            seat = self._seat_for(learner)
            if decision is None or self.decision(seat) != decision:
                raise Error(_MOVED_ON)
            if self.node.to_act != seat:
                return self._early(seat, moves)
            node = self.node
            for move in moves:
                if node.to_act != seat:
                    raise Error(_MOVED_ON)
                node = self._after(node, move)
            return Change(node, self.held)

        self._make(change)

    def _early(self, seat: int, moves: Sequence[Action]) -> Change:
        ahead = self.ahead(seat)
        for move in moves:
            if not ahead or not ahead.goes_on or len(self.held_by(seat)) >= MOST_EARLY_MOVES:
                raise Error("Wait for the others to choose.")
            ahead = early.onward(ahead.node, move)
        held = [Held(seat, move, self.node.depth) for move in moves]
        return Change(self.node, [*self.held, *held])

    def undoing(self, seat: int) -> Change | None:
        """Among people, only a choice that nobody has seen, and that showed nothing, is undone."""
        node = self.node
        if self.owner is not None:
            earlier = self._last_choice()
            return Change(earlier, []) if earlier else None
        if own := [index for index, each in enumerate(self.held) if each.seat == seat]:
            return Change(node, self.held[: own[-1]] + self.held[own[-1] + 1 :])
        if node.parent and node.parent.to_act == seat and early.reveals_nothing(node):
            return Change(node.parent, self.held)
        return None

    def undo(self, learner: int) -> None:
        def change() -> Change:
            if found := self.undoing(self._seat_for(learner)):
                return found
            raise Error("That move can no longer be undone. The teacher can take it back.")

        self._make(change)

    def take_back(self) -> None:
        """Go back to before a person's last move. A bot would only play its own again."""

        def change() -> Change:
            earlier = self._last_choice()
            if self.held and (not earlier or self.held[-1].depth > earlier.depth):
                return Change(self.node, self.held[:-1])
            if not earlier:
                raise Error("Nobody has made a move yet.")
            return Change(earlier, self.held)  # They were made before it, and so still stand.

        self._make(change)

    def _last_choice(self) -> Node | None:
        people = [seat for seat, player in enumerate(self.seats) if isinstance(player, int)]
        return next((n for n in reversed(self.node.path()[:-1]) if n.to_act in people), None)

    def _seat_for(self, learner: int) -> int:
        if (seat := self.seat_of(learner)) is None:
            raise Error("You have no seat at this table.")
        return seat

    # What bots do.

    def bot_at(self, node: Node) -> str | None:
        player = None if node.to_act is None else self.seats[node.to_act]
        return player if isinstance(player, str) else None

    def think(self, node: Node) -> Node:
        """The bots' moves from `node`, up to the first that shows. It needs no lock."""
        for _ in range(MOST_EARLY_MOVES):
            if not (bot := self.bot_at(node)):
                break
            node = self._after(node, decide(get_bot(self.match.game, bot), node, self.match.seed))
            if any(event.audience is None for event in node.events):
                break
        return node

    def play_for_bots(self, before: Node, after: Node) -> None:
        """Nothing happens if another page was quicker, or the seat has gone to a person."""

        def change() -> Change | None:
            is_still_due = self.node is before and self.bot_at(before)
            return Change(after, self.held) if is_still_due else None

        self._make(change)

    # Writing.

    def _after(self, node: Node, move: Action) -> Node:
        step = self.match._step_from(node, move)
        return node._child_by(step) or Node(node, *step, is_kept=False)

    def _make(self, change: Callable[[], Change | None]) -> None:
        is_done = False
        while not is_done:
            self.refresh()
            if self.is_closed:
                raise Error("This table has been closed.")
            is_done = (wanted := change()) is None or self._write(self._settled(wanted))
        self.refresh()

    def _settled(self, change: Change) -> Change:
        """Play the early moves whose turn has come, and drop those that can no longer be played."""
        node, held = change.node, list(change.held)
        while due := next((each for each in held if each.seat == node.to_act), None):
            if due.seat not in early.have_begun(node):  # It is asked something else first.
                break
            try:
                node = self._after(node, due.move)
            except IllegalAction:  # A mod, or a deal, has changed what the seat may do.
                held = [each for each in held if each.seat != due.seat]
            else:
                held.remove(due)
        moves = {seat: _moves_of(seat, held) for seat, *_ in held}
        stays = {s for s in moves if s == node.to_act or early.ahead(node, s, moves[s])}
        return Change(node, [each for each in held if each.seat in stays])

    def _write(self, change: Change) -> bool:
        """False if another page has written since this one last read."""
        node, first = change.node, len(self._growth.nodes)
        new = [step for step in node.path() if not step._is_kept]
        if first + len(new) > MOST_STEPS:
            raise Error(f"A table holds at most {MOST_STEPS:,} steps. Start another game.")
        numbers = {step: first + index for index, step in enumerate(new)}
        entries = saves.entries_of(new, lambda step: numbers.get(step, step._number))
        standing = standing_of(node, self.waited_for(change))
        with self._register.writing():
            is_written = self._register.run(
                "UPDATE tables SET revision = revision + 1, current = ?, early = ?, standing = ?, "
                "is_over = ? WHERE id = ? AND revision = ? RETURNING id",
                numbers.get(node, node._number),
                json.dumps([(seat, str(move), at) for seat, move, at in change.held]),
                standing,
                node.to_act is None,
                self.number,
                self.revision,
            )
            if not is_written:
                return False
            for number, entry in enumerate(entries, first):
                values = self.number, number, msgspec.json.encode(entry)
                self._register.run("INSERT INTO steps VALUES (?, ?, ?)", *values)
            if node.to_act is None:  # Within the write, so that no finished game lacks its file.
                self._tables.save(self.number)
        return True


def _moves_of(seat: int, held: Sequence[Held]) -> list[Action]:
    return [each.move for each in held if each.seat == seat]

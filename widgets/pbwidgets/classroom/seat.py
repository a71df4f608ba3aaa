"""A shared match, as one seat sees it or as the teacher watches it."""

import time
from collections.abc import Sequence
from html import escape
from typing import Any

from pbgames import Action, Match, Node
from pbgames.classroom.shared_match import SharedMatch
from pbgames.core.play.game import Bot
from pbgames.core.words import series
from pbwidgets import markup
from pbwidgets.boards.base import Control, Sight, name_of
from pbwidgets.table import reports
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.hinting import Hinting
from pbwidgets.table.host import HUMAN, Host
from pbwidgets.table.prompt import Command

# The page that made the last move plays the bots' replies. Any other waits so many seconds more,
# and then plays them itself, in case that page has gone.
_STAND_BY = 1.5
_ALLOWED = (Command.MOVES, Command.HINT, Command.FOLLOW_HINT)


class SeatHost(Host):
    """It knows one seat's secrets at most, and moves nothing by itself."""

    may_act = False

    def sight(self) -> Sight[Any]:
        state, seat = self.match.state, self.knower
        position = state if self.open else state.view(seat).position
        return Sight(position, seat, self.may_act, everyone=self.everyone)


class SharedTable(Hinting):
    """With no `learner` it is a spectator's. Only a learner's own game against bots has hints."""

    def __init__(self, shared: SharedMatch, learner: int | None, pace: float = 0.45) -> None:
        super().__init__(pace, hints=learner is not None and shared.owner == learner)
        self.shared = shared
        self._learner = learner
        self._own_seat = None if learner is None else shared.seat_of(learner)
        self._decision: object = None
        self._revision = self._own_revision = -1
        self._bots_failed_at: Node | None = None
        self._changed_at = 0.0
        self._stood_at, self._held = shared.node, list[Action]()
        self.children = [self._shell, *self._playing, self._trouble, self._pages.widget]
        with LOCK:
            self._seat(shared.match, [HUMAN] * len(shared.seats))
            self._take_in()
            self._begin()

    def _host_for(self, match: Match, seats: Sequence[str | Bot] | None) -> Host:
        self._seat_host = host = SeatHost(match, seats, LOCK, self._redraw, self._fail)
        host.humans = [] if self._own_seat is None else [self._own_seat]
        return host

    def show_secrets(self, shown: bool) -> None:
        assert self._learner is None
        self._host.open = shown
        self._redraw()

    # Keeping up.

    def catch_up(self) -> None:
        self.shared.refresh()
        if self.shared.revision != self._revision:
            self._take_in()
            self._redraw()

    def _take_in(self) -> None:
        shared, seat = self.shared, self._own_seat
        self._revision, self._changed_at = shared.revision, time.monotonic()
        ahead = None if seat is None else shared.ahead(seat)
        decision = None if seat is None else shared.decision(seat)
        if decision != self._decision or decision is None:
            self._notice = ""
        if shared.revision != self._own_revision:
            self._tell_of_any_step_back()
        self._decision, self._stood_at = decision, shared.node
        self._held = [] if seat is None else shared.held_by(seat)
        self._seat_host.may_act = ahead.goes_on if ahead else decision is not None
        self.match.seats = tuple(each if isinstance(each, str) else HUMAN for each in shared.seats)
        self.match._stand_at(ahead.node if ahead else shared.node)

    def _tell_of_any_step_back(self) -> None:
        seat, path = self._own_seat, self.shared.node.path()
        undone = self._stood_at.path()[len({*path} & {*self._stood_at.path()}) :]
        if any(self._host.told(undone)):
            mover = path[-1].to_act
            whose = "Your" if mover == seat else f"{self.match.names[mover or 0]}'s"
            self._say(f"{whose} last move has been taken back.")
        elif seat is not None and len(self.shared.held_by(seat)) < len(self._held):
            later = path[self._stood_at.depth + 1 :]
            if self._held[-1] not in [node.action for node in later]:
                self._say("Your last choice has been taken back. Choose again.")

    def _looks_the_same(self) -> bool:
        """Another seat's sealed move must not knock a tile out of this one's hand."""
        return self._host.sight() == self._board.sight

    def let_bots_play(self) -> None:
        """Call it often, and without the lock."""
        with LOCK:
            shared, before = self.shared, self.shared.node
            pause = self._pace + (0 if self._revision == self._own_revision else _STAND_BY)
            is_due = shared.bot_at(before) and time.monotonic() >= self._changed_at + pause
            if not is_due or shared.is_closed or self._bots_failed_at is before:
                return
        try:
            after = shared.think(before)
            with LOCK:
                shared.play_for_bots(before, after)
                self._after_own_change()
        except Exception as error:
            self._bots_failed_at = before
            self._fail(error)
        with LOCK:
            self._redraw()

    def _after_own_change(self) -> None:
        self._own_revision = self.shared.revision
        self._take_in()

    # Playing.

    def _play(self, actions: Sequence[Action]) -> None:
        if self._learner is None or not self._seat_host.may_act:
            self._say("It is not your turn.")
            return
        try:
            self.shared.play(self._learner, self._decision, actions)
            self._after_own_change()
        finally:
            self.catch_up()

    def _command(self, command: Command) -> None:
        if command is Command.UNDO and self._learner is not None:
            self.shared.undo(self._learner)
            self._after_own_change()
        elif command in _ALLOWED:
            super()._command(command)

    def _described(self) -> tuple[str, str, list[Control]]:
        shared, seat, board = self.shared, self._own_seat, self._board
        undo = []
        if seat is not None:
            can_undo = shared.undoing(seat) is not None
            undo = [Control("Undo", Command.UNDO, "undo", "u", enabled=can_undo)]
        if (waited_for := shared.node.to_act) is None:
            return reports.verdict(self.match.state), "", undo
        if seat is not None and self._seat_host.may_act:
            asked = f"{self._named(seat)} {escape(board.sight.position.prompt)}"
            moves = Control("Moves", Command.MOVES, "list", "m")
            return asked, board.hint(), [*board.controls(), moves, *undo]
        if shared.bot_at(shared.node):
            return f"{self._named(waited_for)} is thinking…", self._made_early(), undo
        names = series(map(self._named, shared.waited_for()))
        return f"Waiting for {names}", self._made_early(), undo

    def _named(self, seat: int) -> str:
        return markup.seat_name(seat, self.match.names[seat])

    def _made_early(self) -> str:
        node = self.match.node
        if not (self._held and node.parent and node.action):
            return ""
        move = name_of(node.parent.state.view(self._own_seat).position, node.action)
        return f"Your choice is in: {move}."

"""Runs the match at a table: who sits where, what the screen may show, and the bots' turns."""

import contextlib
import threading
import weakref
from collections.abc import Callable, Sequence
from operator import methodcaller
from typing import Any

from pbgames import CHANCE, Action, Error, Event, IllegalAction, Match, Node, State
from pbgames.bots import bot_names, get_bot
from pbgames.bots.playing import ROUND_BUDGET, decide, usual_bot
from pbgames.core.errors import unknown
from pbgames.core.matches.history import Step
from pbgames.core.play.events import narrate
from pbgames.core.play.game import Bot
from pbgames.core.play.secrets import gives_away, holds_secret
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Sight, name_of, seat_to_act

HUMAN = "human"
OWN_BOT = "own bot"
_COVERED_REASON = "The reason would give away a secret. Press Peek, and try again, to read it."

_runners: weakref.WeakKeyDictionary[Match, weakref.ref["Host"]] = weakref.WeakKeyDictionary()


def default_seats(match: Match) -> list[str]:
    """Those that the match was saved with, or else one person against the best bot."""
    known, usual = (HUMAN, *bot_names(match.game)), usual_bot(match.game)
    if len(match.seats) == len(match.names):
        return [seat if seat in known else usual for seat in match.seats]
    return [HUMAN] + [usual] * (len(match.names) - 1)


class Host:
    """Callers hold `lock`. Bots think without it, on a thread that `stop` abandons."""

    def __init__(
        self,
        match: Match,
        seats: Sequence[str | Bot] | None,
        lock: threading.RLock,
        changed: Callable[[], None],
        failed: Callable[[Exception], None],
    ) -> None:
        seats = default_seats(match) if seats is None else seats
        if isinstance(seats, str) or not isinstance(seats, Sequence):
            raise Error(f"seats must be a list, such as ['human', 'heuristic'], not {seats!r}.")
        if len(seats) != len(match.names):
            raise Error(f"This match needs {len(match.names)} seats, not {len(seats)}.")
        for seat in seats:
            if not callable(seat) and seat not in (known := (HUMAN, *bot_names(match.game))):
                raise Error(unknown("kind of seat", seat, known))
        self.match = match
        self.bots = {i: get_bot(match.game, seat) for i, seat in enumerate(seats) if seat != HUMAN}
        self.humans = [i for i in range(len(seats)) if i not in self.bots]
        match.seats = tuple(seat if isinstance(seat, str) else OWN_BOT for seat in seats)
        self.open = not self.humans
        self.everyone = False
        self.pace = 0.0
        self.running = False
        self.pause: Callable[[Node], bool] = lambda node: False  # Bots wait at such a step.
        self.look: Event | None = None  # A secret that a move asked to see, until it is put away.
        self._read_at: int | None = None
        self._handed_to: int | None = None
        self._peeked_at: int | None = None  # A revision of the match, so that any move ends it.
        self._lock, self._changed, self._failed = lock, changed, failed
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    # What the screen may show.

    @property
    def shared(self) -> bool:
        """Whether people who keep secrets from each other are at this screen."""
        return len(self.humans) > 1 and not self.open

    @property
    def hand_over(self) -> int | None:
        """The seat that must take the screen before its decision is shown."""
        seat = self.match.node.to_act
        private = self.shared and seat in self.humans and self.match.state.private_decision
        if not private or self._handed_to != seat:
            self._handed_to = None
        return seat if private and self._handed_to is None else None

    def take_screen(self) -> None:
        self._handed_to = self.match.node.to_act

    def toggle_peek(self) -> None:
        """Show the acting player's own secrets, or cover them. The next step covers them too."""
        self._peeked_at = None if self._peeking else self.match._tree.revision

    @property
    def _peeking(self) -> bool:
        return self._peeked_at == self.match._tree.revision

    def read_look(self) -> None:
        self._read_at = self.match._tree.revision

    @property
    def reading(self) -> bool:
        """Whether `look` is on show. As with a peek, any move covers it."""
        return self._read_at == self.match._tree.revision

    @property
    def viewer(self) -> int | None:
        seat = self.match.node.to_act
        if seat in self.humans and self.hand_over is None:
            return seat
        return self.knower

    @property
    def knower(self) -> int | None:
        """Whose secrets the screen may show at any step, not only at their own decisions."""
        return self.humans[0] if len(self.humans) == 1 else None

    @property
    def may_advise(self) -> bool:
        """Whether the screen may show what the seat to act could do."""
        return self.open or self.viewer == self.match.node.to_act

    @property
    def overlooked(self) -> bool:
        return self.shared and self._handed_to is None and not self._peeking

    @property
    def covered(self) -> bool:
        """Whether the seat to act must peek before the screen may speak of what it holds."""
        seat = self.viewer
        return seat is not None and self.overlooked and holds_secret(self.match.state, seat)

    @property
    def hides_something(self) -> bool:
        """Whether the position holds anything that this screen may not show."""
        state = self.match.state
        return not self.open and state.view(self.knower).position != state

    def must_cover(self, state: State, answer: Callable[[State], object]) -> bool:
        """Whether what is said of `state` would tell onlookers a secret of the seat to act."""
        seat = self.viewer
        return seat is not None and self.overlooked and gives_away(state, seat, answer)

    def sight(self) -> Sight[Any]:
        state, viewer = self.match.state, self.viewer
        acting = viewer is not None and viewer == state.to_act and not self.running
        position = state if self.open else state.view(viewer).position
        return Sight(position, viewer, acting, self.overlooked, self.everyone)

    def sight_of(self, node: Node, seat: int | None) -> Sight[Any]:
        """Another step, to look at from the side of `seat`, as far as this screen may."""
        state, seat = node.state, seat_to_act(seat)
        if self.open:
            return Sight(state, seat, False, False, self.everyone)
        if not self.shared:
            seat = self.knower
        return Sight(state.view(seat).position, seat, False, self.shared, self.everyone)

    def told(self, path: Sequence[Node]) -> list[list[Event]]:
        """For each step of a line, what the screen may say of it."""
        events: Sequence[Event | None] = [event for node in path for event in node.events]
        if not self.open:
            events = narrate(events, self.viewer, overlooked=self.overlooked)  # type: ignore[arg-type]
        each = iter(events)
        return [[event for _ in node.events if (event := next(each))] for node in path]

    def move_name(self, node: Node) -> str:
        """The move that led to a step. Where it may be secret, the log speaks for it instead."""
        before, told = node.parent, self.told([node])[0]
        if before is None or node.action is None:
            return ""
        seat = seat_to_act(before.to_act)
        is_public = (
            bool(told) and told == list(node.events) and all(e.audience is None for e in told)
        )
        if seat is not None and (
            self.open or seat == self.knower or (seat in self.humans and is_public)
        ):
            return name_of(before.state.view(seat).position, node.action)
        return told[0].text if told else ""

    # Moving the match.

    def play(self, actions: Sequence[Action], looks: Sequence[str] = ()) -> None:
        """Play a person's actions, all or none; then it is the bots' turn. See `Board.looks`."""
        trial = self.match.state
        for action in actions:
            refusal = trial.why_not(action)
            if refusal and self.must_cover(trial, methodcaller("why_not", action)):
                raise IllegalAction(refusal.rule, _COVERED_REASON)
            trial.apply(action)
        for action in actions:
            self.match.play(action)
        # The turn may have passed on, and the log of a shared screen keeps the secret covered.
        secrets = (e for e in self.match.node.events if e.rule in looks and e.cover)
        self.look = next(secrets, None) if self.shared else None
        if not self.pause(self.match.node):
            self.start()

    def goto(self, node: Node) -> None:
        self.stop()
        self.look = None
        self.match.goto(node)

    def last_decision(self) -> Node | None:
        """The latest earlier step at which a person chose."""
        choosers = {*(self.humans or self.bots), CHANCE}
        earlier = reversed(self.match.node.path()[:-1])
        return next((node for node in earlier if node.to_act in choosers), None)

    def can_run(self, replay: bool = False) -> bool:
        node = self.match.node
        if (replay and node.onward) or node.to_act in self.bots:
            return True
        return node.to_act == CHANCE and self.match.chance == "auto"

    def start(self, replay: bool = False) -> None:
        """Let bots play until a person must. With `replay`, first follow the line to its end."""
        self.stop()
        if self.can_run(replay):
            # Only one table at a time runs a match.
            if (other := _runners.get(self.match, lambda: None)()) and other.running:
                other.stop()
                other._changed()
            _runners[self.match] = weakref.ref(self)
            self.running, self._stop = True, threading.Event()
            self._thread = threading.Thread(
                target=self._run, args=(self._stop, replay), daemon=True
            )
            self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self.running = False

    def wait(self) -> None:
        """Block until the bots have finished. Call it without the lock."""
        if self._thread is not None:
            self._thread.join()

    def _run(self, stop: threading.Event, replay: bool) -> None:
        try:
            self._take_steps(stop, replay)
        except Exception as error:
            if not stop.is_set():
                self._failed(error)
        with self._lock:
            if not stop.is_set():
                self.running = False
                self._changed()

    def _work_out_step(self, node: Node) -> Step:
        """A bot or an override may never return, so both run here, without the lock."""
        match = self.match
        bot = None if node.to_act is None else self.bots.get(node.to_act)
        action = decide(bot, node, match.seed) if bot else match._outcome_at(node)
        step = match._step_from(node, action)
        if match.game.overrides or match.game.mods:
            # An error is shown when the step is really drawn.
            with contextlib.suppress(Error):
                self._rehearse(step.state)
        return step

    def _rehearse(self, state: State) -> None:
        """Drawing asks overrides and mods too, so do it once where a hang holds up nobody."""
        acting = state.to_act in self.humans
        seat = state.to_act if acting else self.knower
        board = board_for(state.game)
        board.look(Sight(state.view(seat).position, seat, acting))
        board.draw()
        state.breakdown()

    def _take_steps(self, stop: threading.Event, replay: bool) -> None:
        match = self.match
        round_start = match.node
        while True:
            with self._lock:
                if stop.is_set() or not self.can_run(replay):
                    return
                node = match.node
            step = None if replay and node.onward else self._work_out_step(node)
            with self._lock:
                if stop.is_set() or match.node is not node:
                    return
                if step:
                    match._take(step)
                else:
                    match.redo()
                if self.pause(match.node):
                    return
                # A step that the screen may not show takes no time.
                show = self.can_run(replay) and any(self.told([match.node]))
                if show:
                    self._changed()
            if match.node.round != round_start.round:
                round_start = match.node
            if match.node.depth - round_start.depth > ROUND_BUDGET:
                raise Error(f"The bots have stalled: {ROUND_BUDGET} steps did not end the round.")
            if show:
                stop.wait(self.pace)

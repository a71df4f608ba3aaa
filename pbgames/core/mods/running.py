"""One step of a modded game: its triggers, and the checks that keep a mod from corrupting it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import msgspec

from pbgames.core.errors import Error, Fault
from pbgames.core.machine import moments
from pbgames.core.machine.twists import Twist
from pbgames.core.mods import fields
from pbgames.core.mods.rules import Effect, Heard, ModRule
from pbgames.core.play.actions import Action
from pbgames.core.play.events import Event

if TYPE_CHECKING:
    from pbgames.core.mods.position import Modded

LONGEST_CHAIN = 1_000  # Rules that run between two of the game's own decisions.
_BOOKKEEPING = ("extra", "_asks", "_chain", "_events", "_views")


class Listener(Twist[Any]):
    """The loop's way in to the mods. With no step under way, as in a trial copy, it is deaf."""

    def watch(self, state: Modded) -> None:
        if state._run:
            state._run.between_tasks()

    def at(self, state: Modded, moment: str, seat: int | None) -> None:
        if state._run:
            state._run.at(moment, seat)


@contextmanager
def running(state: Modded, action: Action | None = None) -> Iterator[Run]:
    """If anything goes wrong in the block, the position stays as it was."""
    before = state.copy()
    state._run = run = Run(state, action)
    try:
        yield run
        state._run = None
        run.check()
    except BaseException as error:
        state.__dict__ = before.__dict__
        if isinstance(error, Exception) and not isinstance(error, Fault) and run.suspects:
            cause = error if isinstance(error, Error) else f"The game fails on it with {error!r}."
            raise run.culprit().fault(f"makes an impossible position. {cause}") from error
        raise


class Run:
    def __init__(self, state: Modded, action: Action | None = None) -> None:
        self.state, self.force, self._action = state, state.game._in_force, action
        # Each rule that has changed more than the mods' fields, with the position that it left.
        self.suspects: list[tuple[ModRule, Modded]] = []
        self._invoked: deque[tuple[ModRule, int]] = deque()
        self._heard = 0  # How many of the step's events.

    # Triggers.

    def invoke(self, kind: str, name: str, seat: int) -> None:
        effects = (rule for rule in self.force.rules_of(kind, name) if isinstance(rule, Effect))
        self._invoked.extend((rule, seat) for rule in effects)

    @property
    def has_news(self) -> bool:
        return bool(self._invoked) or self._heard < len(self.state._events)

    def between_tasks(self) -> None:
        state = self.state
        state._seal()
        self.hear()
        self.pass_over_the_impossible()
        if not self._is_ending() and state.ending not in self.force.rules and state._may_end():
            self._look_for_end()
        if self._is_ending():
            state._asks = ()

    def pass_over_the_impossible(self) -> None:
        state = self.state
        while state._asks and not state._asked.is_possible(state, state._asks[0]):
            state._asks = state._asks[1:]

    def at(self, moment: str, seat: int | None) -> None:
        state = self.state
        if moment == moments.GAME_END:
            self.hear()
            state._asks = ()
        for rule in self.force.timed:
            for each in rule.seats(state, seat) if rule.moment == moment else ():
                self.play(rule, each, (each,) if rule.takes_seat else ())
                if moment == moments.GAME_END and state._asks:
                    raise rule.fault("asks for a roll or a choice when the game is over.")
        if moment == moments.GAME_END:
            self.hear()
            self._tell_points()
            self.hear()

    def after_the_end(self) -> None:
        """The lines that announce the result may have triggers, which are too late to alter it."""
        state = self.state
        scores, ran = state.scores(), self.hear()
        if ran and state.scores() != scores:
            raise ran.fault('changes scores that are announced already. Use @mod.at("game end").')
        state._asks = ()
        state._seal()

    def hear(self) -> ModRule | None:
        """Run the effects and the triggers that are due. Returns the last that ran."""
        state, ran = self.state, None
        while self.has_news:
            if self._invoked:
                ran, seat = self._invoked.popleft()
                self.play(ran, seat, (seat,))
                continue
            event = state._events[self._heard]
            self._heard += 1
            for rule in self.force.after:
                if event.rule in rule.rules and rule.hears(state, event):
                    heard = Heard(event.rule, event.text, event.seat, event.audience, self._action)
                    self.play(ran := rule, event.seat, (heard,), like=event)
        return ran

    def _is_ending(self) -> bool:
        return bool(self.state.ending) and self.state.game.ends_at_once(self.state)

    def _look_for_end(self) -> None:
        for rule in self.force.endings:
            if rule.has_come(self.state):
                self.state.ending = rule.id
                self.state.tell(rule.id, rule.text)
                return

    def _tell_points(self) -> None:
        for rule in self.force.scores:
            for seat, points in enumerate(rule.points(self.state)):
                if points:
                    text = f"{self.state.names[seat]} scores {points} for {rule.title.lower()}."
                    self.state.record(Event(rule.id, text, seat))

    # Playing one rule.

    def play(
        self,
        rule: ModRule,
        seat: int | None,
        arguments: tuple[Any, ...],
        *,
        details: dict[str, Any] | None = None,
        first: Callable[[], None] | None = None,
        usual: str = "",
        like: Event | None = None,
    ) -> None:
        """Call a rule that may change the position, and give it its line in the log.

        With no `usual` line, one that did nothing has none. A line is as secret as `like`.
        """
        state = self.state
        state._chain += 1
        if state._chain > LONGEST_CHAIN:
            raise rule.fault(f"goes on for ever: {LONGEST_CHAIN:,} rules have set one another off.")
        before, earlier = state.copy(), len(state._events)
        _own_tables(state)
        if first:
            rule.call(first)
        line = rule.call(rule.function, state, *arguments, **details or {})
        if not isinstance(line, str | None):
            raise rule.fault(f"returned {line!r:.60}. It may return its line for the log, or None.")
        self._check_fields(rule, before, earlier)
        if changed := _differ(state, before):
            rule.call(state._refresh)
            self.suspects.append((rule, state.copy()))
        if line is None:
            now = state.extra, state._asks, len(state._events)
            has_acted = changed or now != (before.extra, before._asks, earlier)
            line = usual or (rule.text if has_acted else "")
        if line:
            self._tell(rule, line, seat, like)
            state._events.insert(earlier, state._events.pop())  # Before what it brought about.

    def _tell(self, rule: ModRule, line: str, seat: int | None, like: Event | None) -> None:
        if like and like.audience is not None:
            self.state.record(Event(rule.id, line, seat, like.audience, None, like.sealed))
        else:
            self.state.tell(rule.id, line, about=seat, kept="secret" if rule.secret else None)

    # Checks.

    def _check_fields(self, rule: ModRule, before: Modded, earlier: int) -> None:
        state = self.state
        for name in vars(state).keys() - vars(before).keys():
            if name not in _BOOKKEEPING:
                raise rule.fault(
                    f"sets state.{name}, which is no part of a position. Declare a field with "
                    "mod.field, and keep it in state.extra."
                )
        for event in state._events[earlier:]:
            if event.rule not in state.game.rules:
                raise rule.fault(f"writes a line for {event.rule!r:.60}, which is no rule.")
        try:
            state.extra = fields.checked(self.force.fields, state.extra, len(state.names))
        except Error as error:
            raise rule.fault(f"makes an impossible position. {error}") from None

    def check(self) -> None:
        """The position is at rest. What the mods did is judged as an edit is, by reading it."""
        state = self.state
        if self.suspects:
            read = state.game.state_from_dict(state.to_dict())
            kept = {name: vars(state)[name] for name in ("names", "_events", "_chain")}
            state.__dict__ = vars(read) | kept
        if self.suspects or self.force.bans or self.force.overrides:
            state._check_for_a_move(self.suspects[-1][0] if self.suspects else None)

    def culprit(self) -> ModRule:
        """The first rule after which the game could not have gone on."""
        for rule, left in self.suspects[:-1]:
            try:
                left._try_out()
            except Error:
                return rule
        return self.suspects[-1][0]


def _own_tables(state: Modded) -> None:
    """Copies share the dicts that the engine only replaces. A mod may well change one in place."""
    seats = [seat for seat in getattr(state, "players", ()) if isinstance(seat, msgspec.Struct)]
    for name, value in vars(state).items():
        if type(value) is dict:
            vars(state)[name] = value.copy()
    for seat in seats:
        for name in seat.__struct_fields__:
            if type(value := getattr(seat, name)) is dict:
                msgspec.structs.force_setattr(seat, name, value.copy())


def _differ(state: Modded, before: Modded) -> bool:
    now = vars(state)
    return any(
        now.get(name) is not value and now.get(name) != value
        for name, value in vars(before).items()
        if name not in _BOOKKEEPING
    )

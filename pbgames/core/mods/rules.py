"""The rules of a mod that act by themselves or answer a question."""

import inspect
import math
import numbers
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from pbgames.core.arguments import check_arguments, takes
from pbgames.core.errors import Error, unknown
from pbgames.core.machine import moments
from pbgames.core.mods.components import Component
from pbgames.core.mods.faults import Code, Function
from pbgames.core.play.actions import Action
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal, Rule

_MOST_POINTS = 1_000_000


class ModRule(Code):
    """A function as a rule: its name gives the id, and its docstring the text."""

    owner: Component | None = None  # If set, the rule holds only for those who hold that.
    secret = False

    def __init__(self, mod: str, function: Function) -> None:
        name = getattr(function, "__name__", "").strip("_")
        if not inspect.isfunction(function) or not name.isidentifier():
            raise Error(
                f"A rule is a function with a name, which becomes its id, not {function!r:.60}."
            )
        self.mod, self.name = mod, name.replace("_", "-").lower()
        super().__init__(f"{mod}.{self.name}", function)
        self.title = name.replace("_", " ").capitalize()
        self.text = " ".join((inspect.getdoc(function) or f"{self.title}.").split())

    @property
    def rule(self) -> Rule:
        title = f"{self.owner.title}, {self.title.lower()}" if self.owner else self.title
        return Rule(self.id, title, self.text, f"The mod {self.mod}", "mod")

    def holders(self, state: Any) -> Collection[int]:
        if self.owner is None:
            return range(len(state.names))
        return () if self.owner.is_face_down(state) else self.owner.holders(state)

    def refusal_from(self, reason: object) -> Refusal | None:
        """What a function gave: a reason, None, or just True."""
        if not reason:
            return None
        if isinstance(reason, Refusal):  # As an override gives. The rule is still this one.
            reason = reason.reason
        return Refusal(self.id, reason if isinstance(reason, str) else self.text)

    def __repr__(self) -> str:
        return f"<Rule {self.id}>"


class Timed(ModRule):
    """A trigger on a moment. If it takes a seat at a moment that has none, each seat has it."""

    def __init__(self, mod: str, function: Function, moment: str) -> None:
        super().__init__(mod, function)
        if moment not in moments.EVERY:
            raise Error(unknown("moment", moment, moments.EVERY))
        self.moment = moment
        self.takes_seat = moment in moments.OF_A_TURN or not takes(function, 1)
        check_arguments(function, ("state", "seat") if self.takes_seat else ("state",))

    def seats(self, state: Any, seat: int | None) -> Sequence[int | None]:
        """Those for whom it runs, with None for the whole table."""
        holders = self.holders(state)
        if seat is not None:
            return [seat] if seat in holders else []
        if self.takes_seat:
            return sorted(holders)
        return [None] if holders else []


class Heard(NamedTuple):
    """A line of the log, as a trigger is given it. `action` is the move or the luck just played."""

    rule: str
    text: str
    seat: int | None
    audience: tuple[int, ...] | None  # None if all may see it.
    action: Action | None


class After(ModRule):
    """A trigger on the lines that the log gives to some rules."""

    def __init__(self, mod: str, function: Function, rules: tuple[str, ...]) -> None:
        super().__init__(mod, function)
        check_arguments(function, ("state", "event"))
        self.rules = rules

    def hears(self, state: Any, event: Event) -> bool:
        holders = self.holders(state)
        return bool(holders) if event.seat is None else event.seat in holders


class Effect(ModRule):
    """What a component does as it is drawn, played or built."""

    def __init__(self, mod: str, function: Function) -> None:
        super().__init__(mod, function)
        check_arguments(function, ("state", "seat"))


class Ban(ModRule):
    def __init__(self, mod: str, function: Function, verbs: tuple[str, ...]) -> None:
        super().__init__(mod, function)
        check_arguments(function, ("state", "seat", "action"))
        self.verbs = verbs  # With none, it is asked about every action.

    def refusals(self, state: Any, seat: int, actions: Sequence[Action]) -> dict[Action, Refusal]:
        asked = [action for action in actions if not self.verbs or action.verb in self.verbs]
        if not asked or seat not in self.holders(state):
            return {}
        with self.only_looking(state):
            reasons = [self.call(self.function, state, seat, action) for action in asked]
        found = zip(asked, map(self.refusal_from, reasons), strict=True)
        return {action: refusal for action, refusal in found if refusal}


class Score(ModRule):
    def __init__(self, mod: str, function: Function) -> None:
        super().__init__(mod, function)
        check_arguments(function, ("state", "seat"))

    def points(self, state: Any) -> list[int]:
        holders = self.owner.holders(state) if self.owner else state.seats  # Even if face down.
        with self.only_looking(state):
            given = [self.call(self.function, state, s) if s in holders else 0 for s in state.seats]
        for points in given:
            if not isinstance(points, numbers.Integral) or abs(int(points)) > _MOST_POINTS:
                raise self.fault(
                    f"returned {points!r:.60}. It must return whole points, up to a million."
                )
        return list(map(int, given))


class Ending(ModRule):
    def __init__(self, mod: str, function: Function, winners: Function | None) -> None:
        super().__init__(mod, function)
        check_arguments(function, ("state",))
        if winners:
            check_arguments(self.owning(winners), ("state",))
        self._winners = winners

    def has_come(self, state: Any) -> bool:
        if not self.holders(state):
            return False
        with self.only_looking(state):
            return bool(self.call(self.function, state))

    def winners(self, state: Any) -> tuple[int, ...] | None:
        """None leaves it to the game."""
        if (named := self._winners) is None:
            return None
        with self.only_looking(state):
            seats = self.call(lambda: list(named(state)))
        if not all(seat in state.seats for seat in seats):
            raise self.fault(f"names the winners {seats!r:.60}. They must be a list of seats.")
        return tuple(seat for seat in state.seats if seat in seats)


class Hint(Code):
    """What an action, a choice or a component is worth to a bot. It is no rule of the game."""

    def points(self, state: Any, *arguments: Any, **details: Any) -> float:
        with self.only_looking(state):
            points = self.call(self.function, state, *arguments, **details)
        if not isinstance(points, numbers.Real) or not math.isfinite(points):
            raise self.fault(f"has a hint that returned {points!r:.60}. It must return a number.")
        return float(points)


class Overriding(ModRule):
    def __init__(self, mod: str, function: Function, target: str) -> None:
        super().__init__(mod, function)
        self.target = target

"""Hooks: the rules that a designer may override with a function."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

import msgspec

from pbgames.core.errors import Error, Fault, Named, unknown
from pbgames.core.rulebook import marks
from pbgames.core.rulebook.rules import Refusal

if TYPE_CHECKING:
    from pbgames.core.play.state import State

Override: TypeAlias = Callable[..., Any]
S = TypeVar("S", bound="State")
P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

_DEEPEST = 12  # Overrides at work inside one another.
_depth = ContextVar("depth", default=0)
_watched: ContextVar[object] = ContextVar("watched", default=None)  # By a snapshot further out.


class OverrideError(Fault):
    """An override raised, changed the position, or gave an answer of the wrong kind."""


class Returns:
    """The kind of answer that a hook gives, so that a wrong one is caught where it is made."""

    def __init__(self, description: str, test: Callable[[Any, Any], bool]) -> None:
        self.description = description
        self.test = test


NUMBER = Returns("a whole number", lambda _, answer: type(answer) is int)
COUNT = Returns("a whole number from 0 to 999", lambda _, n: type(n) is int and 0 <= n <= 999)
RULE_ID = Returns(
    "None or a rule id from game.rules",
    lambda game, answer: answer is None or (isinstance(answer, str) and answer in game.rules),
)
REFUSAL = Returns(
    "None or a Refusal with a rule id from game.rules",
    lambda game, answer: (
        answer is None or (isinstance(answer, Refusal) and answer.rule in game.rules)
    ),
)


class Snapshot:
    """A position as it was before an override was asked. Every call takes one: it must be quick."""

    def __init__(self, state: State) -> None:
        self._state, self._copy = state, None if _watched.get() is state else state.copy()
        if self._copy is None:
            return
        # Copies share the dicts that the engine never changes in place, so those are kept apart.
        parts = list(vars(state).values())
        for seat in getattr(state, "players", ()):
            if isinstance(seat, msgspec.Struct):
                parts += msgspec.structs.astuple(seat)
        self._dicts = [(part, part.copy()) for part in parts if type(part) is dict]

    def put_back(self) -> bool:
        """Undo any change. Returns whether there was one."""
        state, copy = self._state, self._copy
        if copy is None:
            return False
        altered = [(part, was) for part, was in self._dicts if part != was]
        for part, was in altered:
            part.clear()
            part.update(was)
        if state._views:
            copy._views = state._views
        # Comparing the attributes is far quicker than comparing the data, and mostly enough.
        if vars(state) == vars(copy) or state == copy:
            return bool(altered)
        state.__dict__ = copy.__dict__
        return True


class Hook(Generic[S, P, R]):
    """A pure rule function. Calling it asks the game's override instead, if there is one."""

    def __init__(
        self, rule: str, returns: Returns, standard: Callable[Concatenate[S, P], R]
    ) -> None:
        self.rule = rule
        self.returns = returns
        self.standard = standard
        self._arguments = list(inspect.signature(standard).parameters)[1:]

    def __call__(self, state: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        override = state.game.overrides.get(self.rule)
        if override is None:
            return self.standard(state, *args, **kwargs)
        answer = self._ask(override, state, args, kwargs)
        if hasattr(answer, "tolist"):  # NumPy's numbers.
            answer = answer.tolist()
        if not self.returns.test(state.game, answer):
            raise OverrideError(
                f"The override of {self.rule} returned {answer!r}. "
                f"It must return {self.returns.description}."
            )
        if (step := marks.current.get()) is not None:
            seat = self.seat_in(args, kwargs)
            if (self.rule, seat) not in step.fired and self._departs(answer, state, args, kwargs):
                answering = getattr(override, "answering", None)  # Mods name their own rule.
                by = answering(self.standard, state, *args, **kwargs) if answering else None
                step.add(self.rule, seat, by)
        return answer

    def allowed(self: Hook[S, ..., R], state: S, seat: int, candidates: Sequence[T]) -> list[T]:
        """Those that a legality hook permits. One snapshot serves them all, which saves time."""
        before, token = Snapshot(state), _watched.set(state)
        try:
            allowed = [each for each in candidates if self(state, seat, each) is None]
        finally:
            _watched.reset(token)
            changed = before.put_back()
        # Asked one by one, the override that made the change is named.
        return [e for e in candidates if self(state, seat, e) is None] if changed else allowed

    def seat_in(self, args: Any, kwargs: Any) -> int | None:
        """The seat that a call is about, if it names one."""
        return dict(zip(self._arguments, args, strict=False), **kwargs).get("seat")

    def _ask(self, override: Override, state: S, args: Any, kwargs: Any) -> R:
        if _depth.get() >= _DEEPEST:
            raise OverrideError(
                f"The override of {self.rule} calls itself without end. It asks the position "
                "something, such as its legal actions or its scores, that depends on this rule."
            )
        before, token = Snapshot(state), _depth.set(_depth.get() + 1)
        try:
            answer: R = override(self.standard, state, *args, **kwargs)
        except Fault:
            raise  # Another rule failed, and its error names it.
        except Exception as error:
            raise OverrideError(f"The override of {self.rule} raised {error!r}.") from error
        finally:
            _depth.reset(token)
            changed = before.put_back()
        if changed:
            raise OverrideError(
                f"The override of {self.rule} changed the position. It may only answer, since it "
                "is asked whenever moves are listed or scores shown. The change is undone."
            )
        return answer

    def _departs(self, answer: R, state: S, args: Any, kwargs: Any) -> bool:
        try:
            usual = self.standard(state, *args, **kwargs)
        except Exception:  # An override may lead where the standard rule has no answer.
            return True
        # Refusing in other words is no departure.
        return (answer is None) != (usual is None) if self.returns is REFUSAL else answer != usual

    def overridden(self, state: S) -> bool:
        return self.rule in state.game.overrides

    @property
    def signature(self) -> inspect.Signature:
        """The signature of an override: the standard rule comes first."""
        own = inspect.signature(self.standard)
        first = inspect.Parameter("standard", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        rest = [p.replace(annotation=p.empty) for p in own.parameters.values()]
        return own.replace(parameters=[first, *rest])


class Hooks(Named[inspect.Signature]):
    """The signature of an override, by the id of each rule that may have one."""

    kind = "overridable rule"


def hook(rule: str, returns: Returns) -> Callable[[Callable[Concatenate[S, P], R]], Hook[S, P, R]]:
    """Offer the decorated function for overriding, under the id of the rule that it states."""
    return lambda standard: Hook(rule, returns, standard)


def check_overrides(
    overrides: Mapping[str, Override] | None, hooks: Mapping[str, inspect.Signature]
) -> dict[str, Override]:
    """A copy of `overrides`, once each is known to fit its hook."""
    if overrides is None:
        return {}
    if not isinstance(overrides, Mapping):
        raise Error(f"overrides must be a dict from rule ids to functions, not {overrides!r}.")
    for rule, override in overrides.items():
        if rule not in hooks:
            raise Error(unknown("overridable rule", rule, hooks))
        try:
            inspect.signature(override).bind(*hooks[rule].parameters)
        except (TypeError, ValueError):
            raise Error(f"The override of {rule} must be a function of {hooks[rule]}.") from None
    return dict(overrides)

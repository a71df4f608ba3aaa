"""Marking the log where an override answered otherwise than the standard rule."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event

if TYPE_CHECKING:
    from pbgames.core.play.state import State


class Marks:
    """The overrides that fire in one step: by rule and seat, how many events came before."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.fired: dict[tuple[str, int | None], int] = {}
        self._by: dict[tuple[str, int | None], str | None] = {}

    def add(self, rule: str, seat: int | None, by: str | None) -> None:
        """`by` is the id of a mod's rule, if the override is one."""
        self.fired[rule, seat] = len(self.events)
        self._by[rule, seat] = by

    def write(self, before: State, *, of_choices: bool = False) -> None:
        """Put a line for each among the events.

        That an override fired may tell of a secret. So a line is seen by those who see its rule
        applied; where that is not narrated and the position has secrets, by its own seat alone.
        """
        actor = None if before.to_act == CHANCE else before.to_act
        narrated = list(self.events)
        for (rule, about), at in reversed(self.fired.items()):
            seat = actor if about is None else about
            nearest = (*narrated[at:], *reversed(narrated[:at]))
            own = (e for e in nearest if e.rule == rule and about in (None, e.seat))
            audience, sealed = None, False
            if not of_choices and (applied := next(own, None)):
                seat, audience, sealed = applied.seat, applied.audience, applied.sealed
            elif any(e.audience is not None for e in narrated) or _has_secrets(before):
                audience = () if seat is None else (seat,)
            what = "what is allowed" if of_choices else "the outcome"
            text = f"The override of {rule} changes {what}."
            if by := self._by[rule, about]:
                text = f"{before.game.rules[by].title} changes {what}."
            mark = Event(by or rule, text, seat, audience, sealed=sealed, override=True)
            self.events.insert(at, mark)


current: ContextVar[Marks | None] = ContextVar("marks", default=None)


@contextmanager
def watching(events: list[Event]) -> Iterator[Marks]:
    marks = Marks(events)
    token = current.set(marks)
    try:
        yield marks
    finally:
        current.reset(token)


def _has_secrets(state: State) -> bool:
    return state.private_decision or state.view(None).position != state

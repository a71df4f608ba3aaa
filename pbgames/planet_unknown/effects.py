"""A pending effect: something that the acting player has still to resolve.

A turn is a pool of these, resolved in any order. They are plain data, so a turn can be saved
half-way through.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pbgames.core.actions import Action
from pbgames.core.files import Record
from pbgames.core.rules import Refusal

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


class Effect(Record, frozen=True, tag_field="effect", omit_defaults=True):
    """A subclass's tag names it in saved positions, so it never changes."""

    rule: ClassVar[str]
    answers: ClassVar[tuple[type[Action], ...]]
    urgent: ClassVar[bool] = False  # Nothing else may be done first.
    automatic: ClassVar[bool] = False  # Resolved unasked when it is all that is left.

    def label(self, state: Position) -> str:
        """A few words, to follow 'Now:' in a prompt."""
        raise NotImplementedError

    def candidates(self, state: Position) -> Sequence[Action]:
        """Every action that might resolve this."""
        raise NotImplementedError

    def choices(self, state: Position) -> Sequence[Action]:
        return [a for a in self.candidates(state) if self.refusal(state, a) is None]

    def possible(self, state: Position) -> bool:
        return any(self.refusal(state, a) is None for a in self.candidates(state))

    def concerns(self, action: Action) -> bool:
        return isinstance(action, self.answers)

    def refusal(self, state: Position, action: Any) -> Refusal | None:
        """Why an action that concerns this effect cannot resolve it."""
        raise NotImplementedError

    def resolve(self, state: Position, action: Any) -> None:
        """Carry it out. It has already left the pool."""
        raise NotImplementedError

    def lapse(self, state: Position) -> None:
        """Say that it is lost, because nothing can resolve it."""
        state.tell(self.rule, f"{state.name} cannot {self.label(state)}, and loses it.")

    def check(self, state: Position) -> None:
        """Raise an `Error` if this, read from a file, makes no sense in the position."""

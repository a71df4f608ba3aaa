"""A pending effect: something that the acting player has still to resolve.

A turn is a pool of these, resolved in any order. They are plain data, so a turn can be saved
half-way through.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pbgames.core.data.records import Record
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.position.actions import Choose

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


class Effect(Record, frozen=True, tag_field="effect", omit_defaults=True, gc=False):
    """A subclass's tag names it in saved positions, so it never changes."""

    answers: ClassVar[tuple[type[Action], ...]] = ()
    urgent: ClassVar[bool] = False  # Nothing else may be done first.
    automatic: ClassVar[bool] = False  # Resolved unasked when it is all that is left.
    private: ClassVar[bool] = False  # Choosing shows a secret.
    from_tile: ClassVar[bool] = False  # One of a tile's two resources.

    @property
    def rule(self) -> str:
        raise NotImplementedError

    def label(self, state: Position) -> str:
        """A few words that say what to do, as in 'place a patch'."""
        raise NotImplementedError

    def draw(self, state: Position) -> Chance | None:
        """For an urgent effect, a draw that resolves it in the player's place."""
        return None

    def candidates(self, state: Position) -> Sequence[Action]:
        """Every action that might resolve this."""
        return ()

    def choices(self, state: Position) -> Sequence[Action]:
        return [a for a in self.candidates(state) if self.refusal(state, a) is None]

    def possible(self, state: Position) -> bool:
        for action in self.candidates(state):  # noqa: SIM110 (a generator is slower)
            if self.refusal(state, action) is None:
                return True
        return False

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
        state.tell(self.rule, f"{state.name} cannot {self.label(state)}.")

    def check(self, state: Position) -> None:
        """Raise an `Error` if this, read from a file, makes no sense in the position."""


class Question(Effect, frozen=True):
    """An effect answered with `choose`. It is urgent, so that two can never be confused."""

    answers = (Choose,)
    urgent = True

    def options(self, state: Position) -> dict[str, str]:
        """Each answer, with a few words on it. A track or a spot answers by its name."""
        raise NotImplementedError

    def answer(self, state: Position, option: str) -> None:
        raise NotImplementedError

    def choices(self, state: Position) -> Sequence[Action]:
        return list(map(Choose, self.options(state)))

    def possible(self, state: Position) -> bool:
        return bool(self.options(state))

    def refusal(self, state: Position, action: Choose) -> Refusal | None:
        options = self.options(state)
        if action.option in options:
            return None
        listed = f" Choose {series(options, 'or')}." if len(options) <= 8 else ""
        return Refusal(self.rule, f"You cannot choose {action.option} here.{listed}")

    def resolve(self, state: Position, action: Choose) -> None:
        self.answer(state, action.option)


def first_urgent(pool: list[Effect]) -> Effect | None:
    for effect in pool:
        if effect.urgent:
            return effect
    return None

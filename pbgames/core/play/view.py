"""What one seat may know of a position."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pbgames.core.display import shown
from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import CHANCE

if TYPE_CHECKING:
    from pbgames.core.play.state import State

S = TypeVar("S", bound="State", covariant=True)


class View(Generic[S]):
    """A position as `seat` knows it. It costs nothing until it is looked at, and never changes."""

    def __init__(self, state: S, seat: int | None) -> None:
        self.seat = seat
        self.game = state.game
        self.to_act = state.to_act
        self.round = state.round
        self._state = state

    @property
    def position(self) -> S:
        """The position with its secrets blanked: to read, not to play on."""
        if not self._state._blanked:
            blanked = self._state.copy()
            if blanked._keeps_secrets:
                blanked._blank(self.seat)
            blanked._blanked = True
            self._state = blanked
        return self._state

    @property
    def prompt(self) -> str:
        if self.to_act is None or self.to_act == self.seat:
            return self.position.prompt
        actor = "chance" if self.to_act == CHANCE else self._state.names[self.to_act]
        return f"Waiting for {actor}."

    def scores(self) -> tuple[int, ...]:
        """The scores, as far as this seat can count them."""
        return self.position.scores()

    def legal_actions(self) -> Sequence[Action]:
        """This seat's actions: none unless it is to act."""
        return self.position.legal_actions() if self.to_act == self.seat else ()

    def open_actions(self) -> Sequence[OpenAction]:
        return self.position.open_actions() if self.to_act == self.seat else ()

    def sample(self, rng: Random) -> S:
        """A full position that this seat could not tell from the real one."""
        state = self.position.copy()
        state._blanked = False
        state._events = []
        if state._keeps_secrets:
            state._fill(self.seat, rng)
        return state

    def to_dict(self) -> dict[str, Any]:
        return {"viewer": self.seat, **self.position.to_dict()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def _repr_html_(self) -> str | None:
        return shown(self)

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else self._state.names[self.seat]
        return f"<{self.game.title} as {viewer} sees it, {self.position.standing()}>"

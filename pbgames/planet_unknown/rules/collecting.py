"""Taking a piece off the planet: collected, to the corporation board, or destroyed for good."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.position.actions import Collect, Destroy
from pbgames.planet_unknown.position.effects import Effect

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

Piece: TypeAlias = Literal["lifepod", "meteorite", "rover"]


def collect(state: Position, piece: Piece, square: Square, rule: str) -> None:
    state.player.planet = state.player.planet.without(piece, grid.bit(square))
    gain(state, piece, square, rule)


def gain(state: Position, piece: Piece, square: Square, rule: str) -> None:
    """Count a piece that has left the planet as collected."""
    state.tell(rule, f"{state.name} collects the {piece} at {square}.")
    if piece == "lifepod":
        state.player.lifepods += 1
        for ability in state.abilities():
            ability.lifepod_collected(state)
    else:
        state.player.meteorites += 1
        for ability in state.abilities():
            ability.meteorite_collected(state)


class Remove(Effect, frozen=True, tag="remove"):
    """One piece of the player's choice, wherever it is. It is `kept`, or else destroyed."""

    answers = (Collect, Destroy)
    cause: str
    piece: Piece
    kept: bool = False

    @property
    def rule(self) -> str:
        return self.cause

    @property
    def kind(self) -> type[Collect | Destroy]:
        return Collect if self.kept else Destroy

    def label(self, state: Position) -> str:
        return f"{'collect' if self.kept else 'destroy'} a {self.piece}"

    def candidates(self, state: Position) -> Sequence[Action]:
        return list(map(self.kind, grid.squares_of(state.player.planet.holding(self.piece))))

    def concerns(self, action: Action) -> bool:
        return type(action) is self.kind

    def refusal(self, state: Position, action: Collect | Destroy) -> Refusal | None:
        if state.player.planet.holding(self.piece) & grid.bit(action.square):
            return None
        return Refusal(self.rule, f"There is no {self.piece} at {action.square}.")

    def resolve(self, state: Position, action: Collect | Destroy) -> None:
        if self.kept:
            collect(state, self.piece, action.square, self.rule)
            return
        state.tell(self.rule, f"{state.name} destroys the {self.piece} at {action.square}.")
        state.player.planet = state.player.planet.without(self.piece, grid.bit(action.square))

"""Rovers: deploying them, moving them, and collecting with them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.actions import Action
from pbgames.core.hooks import COUNT, REFUSAL, hook
from pbgames.core.rules import Refusal
from pbgames.planet_unknown import grid
from pbgames.planet_unknown.abilities import adjust
from pbgames.planet_unknown.actions import Deploy, Jump, Move
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.grid import Square

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position

_SHARED = Refusal("rover.share", "Two rovers never share a square.")


@hook("rover.movement", COUNT)
def track_movement(state: Position, seat: int, printed: int) -> int:
    """The movement that a space of the rover track gives, before techs."""
    return printed


@hook("rover.move", REFUSAL)
def step_refusal(state: Position, seat: int, origin: Square, target: Square) -> Refusal | None:
    """Why one movement cannot take the rover on `origin` to the vacant square `target`."""
    if grid.neighbours(grid.bit(origin)) & grid.bit(target):
        return None
    return Refusal("rover.move", "One movement is one square up, down, left or right.")


def gain_movement(state: Position, printed: int) -> None:
    steps = track_movement(state, state.seat, printed)
    steps = adjust(state, steps, lambda ability, n: ability.movement(state, n))
    state.movement += steps
    state.tell("rover.movement", f"{state.name} gains {steps} movement.")


def steps_from(state: Position, origin: Square, vacant: int) -> list[Square]:
    """Where one movement may take a rover from `origin`."""
    if step_refusal.overridden(state):
        targets = grid.squares_of(vacant)
        return [t for t in targets if step_refusal(state, state.seat, origin, t) is None]
    return grid.squares_of(grid.neighbours(grid.bit(origin)) & vacant)


def moves(state: Position) -> list[Action]:
    if not state.movement:
        return []
    planet = state.player.planet
    vacant = planet.board.squares & ~planet.rovers
    origins = grid.squares_of(planet.rovers)
    return [Move(o, target) for o in origins for target in steps_from(state, o, vacant)]


def can_move(state: Position) -> bool:
    planet = state.player.planet
    if not state.movement or step_refusal.overridden(state):
        return bool(moves(state))
    return bool(grid.neighbours(planet.rovers) & planet.board.squares & ~planet.rovers)


def move_refusal(state: Position, move: Move) -> Refusal | None:
    if not state.movement:
        return Refusal("rover.movement", "You have no movement. It comes from the rover track.")
    return trip_refusal(state, move) or step_refusal(state, state.seat, move.origin, move.target)


def trip_refusal(state: Position, trip: Move | Jump) -> Refusal | None:
    """What stops a rover however it travels."""
    planet = state.player.planet
    if not planet.rovers & grid.bit(trip.origin):
        return Refusal("rover.move", f"You have no rover at {trip.origin}.")
    if not planet.board.squares & grid.bit(trip.target):
        return Refusal("rover.move", "A rover cannot leave the planet.")
    if trip.target == trip.origin:
        return Refusal("rover.move", f"That rover is at {trip.origin} already.")
    return _SHARED if planet.rovers & grid.bit(trip.target) else None


def move(state: Position, action: Move) -> None:
    state.movement -= 1
    state.tell("rover.move", f"{state.name}'s rover drives to {action.target}.")
    arrive(state, action.target, leaving=grid.bit(action.origin))


def arrive(state: Position, square: Square, leaving: int = 0) -> None:
    player, here = state.player, grid.bit(square)
    planet = player.planet
    if planet.meteorites & here:
        player.meteorites += 1
        state.tell("rover.collect", f"{state.name} collects the meteorite at {square}.")
    if planet.lifepods & here:
        player.lifepods += 1
        state.tell("rover.collect", f"{state.name} collects the lifepod at {square}.")
    player.planet = replace(
        planet,
        rovers=planet.rovers & ~leaving | here,
        meteorites=planet.meteorites & ~here,
        lifepods=planet.lifepods & ~here,
    )


class DeployRover(Effect, frozen=True, tag="rover"):
    rule = "rover.deploy"
    answers = (Deploy,)

    def label(self, state: Position) -> str:
        return "deploy a rover"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Deploy(square) for square in grid.squares_of(_last_tile(state))]

    def refusal(self, state: Position, action: Deploy) -> Refusal | None:
        here = grid.bit(action.square)
        if not state.player.reserve_rovers:
            return Refusal(self.rule, "You have no rover left in reserve.")
        if not here & _last_tile(state):
            return Refusal(self.rule, "A new rover starts on the last tile that you placed.")
        return _SHARED if here & state.player.planet.rovers else None

    def resolve(self, state: Position, action: Deploy) -> None:
        state.player.reserve_rovers -= 1
        state.tell(self.rule, f"{state.name} deploys a rover at {action.square}.")
        arrive(state, action.square)


def _last_tile(state: Position) -> int:
    tiles = state.player.planet.tiles
    return tiles[-1].mask if tiles else 0

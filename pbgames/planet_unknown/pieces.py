"""What tiles and patches have in common as they are laid on the acting player's planet."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pbgames.core.rules import Refusal
from pbgames.planet_unknown import grid
from pbgames.planet_unknown.abilities import credit
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.placement import Limit, broken, standard_limits

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


def limits_for(state: Position, seat: int) -> tuple[Limit, ...]:
    player = state.players[seat]
    limits = standard_limits(player.planet)
    for ability in player.abilities:
        limits = ability.limits(state, limits)
    return limits


def off_planet(state: Position, squares: Iterable[Square]) -> Refusal | None:
    """No override is asked about this: there is nowhere to put such a piece."""
    if all(grid.bit(square) & state.player.planet.board.squares for square in squares):
        return None
    return Refusal("placement.planet", "Every square of a piece must lie on the planet.")


def narrate_landing(state: Position, piece: int) -> None:
    """Say which ability lets the piece go there, and what it crushes. Call before laying it."""
    player = state.player
    planet = player.planet
    if player.abilities and broken(limits := standard_limits(planet), piece):
        for ability in player.abilities:
            if not broken(limits := ability.limits(state, limits), piece):
                credit(state, ability)
                break
    if piece & (planet.lifepods | planet.rovers):
        for kind, standing in (("lifepod", planet.lifepods), ("rover", planet.rovers)):
            for square in grid.squares_of(piece & standing):
                text = f"{state.name}'s {kind} at {square} is destroyed."
                state.tell("placement.destroy", text)

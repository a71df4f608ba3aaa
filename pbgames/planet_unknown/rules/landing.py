"""What tiles and patches have in common as they are laid on the acting player's planet."""

from collections.abc import Iterable, Sequence

from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.fitting import limits_on
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.limits import broken
from pbgames.planet_unknown.components.tiles import Face, Tile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.abilities import credit


def off_planet(state: Position, squares: Iterable[Square]) -> Refusal | None:
    """No override is asked about this: there is nowhere to put such a piece."""
    if all(grid.bit(square) & state.player.planet.board.squares for square in squares):
        return None
    return Refusal("placement.planet", "Every square of a piece must lie on the planet.")


def narrate_landing(
    state: Position, abilities: Sequence[Ability], tile: Tile | None, face: Face, shift: int
) -> None:
    """Say which ability lets the piece go there, and what it crushes. Call before laying it."""
    planet, piece = state.players[state.seat].planet, face.mask << shift
    if piece & planet.covered or not grid.neighbours(piece) & planet.covered:
        _credit_enabler(state, abilities, tile, face, shift)
    if piece & planet.lifepods or piece & planet.rovers or piece & planet.meteorites:
        for kind in ("lifepod", "rover", "meteorite"):
            crushed = piece & planet.holding(kind)
            for square in grid.squares_of(crushed) if crushed else ():
                text = f"{state.name}'s {kind} at {square} is destroyed."
                state.tell("placement.destroy", text, about=state.seat)


def _credit_enabler(
    state: Position, abilities: Sequence[Ability], tile: Tile | None, face: Face, shift: int
) -> None:
    planet = state.player.planet
    if abilities and broken(limits := limits_on(planet, tile), face, shift):
        for ability in abilities:
            if not broken(limits := ability.limits(planet, tile, limits), face, shift):
                credit(state, ability)
                break

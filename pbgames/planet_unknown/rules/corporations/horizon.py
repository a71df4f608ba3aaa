"""What the charter and techs of Horizon Group do in play."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.corporations.horizon import (
    Composting,
    Convoy,
    Dumping,
    Horizon,
)
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import collecting, tracks, triggers
from pbgames.planet_unknown.rules.abilities import credit


@triggers.rover_arrived.of(Horizon)
def _(charter: Horizon, state: Position, square: Square) -> None:
    player, here = state.player, grid.bit(square)
    _deliver(charter, state, square)
    planet = player.planet
    if planet.meteorites & here & ~planet.loaded:
        left, loaded = planet.meteorites ^ here, planet.loaded | here
        player.planet = replace(planet, meteorites=left, loaded=loaded)
        text = f"{state.name}'s rover picks up the meteorite at {square}."
        state.tell(charter.rule, text, about=state.seat)
        _deliver(charter, state, square)


def _deliver(charter: Horizon, state: Position, square: Square) -> None:
    planet, here = state.player.planet, grid.bit(square)
    if here & planet.loaded & planet.icons & planet.squares_with("rover"):
        state.player.planet = replace(planet, loaded=planet.loaded ^ here)
        collecting.gain(state, "meteorite", square, charter.rule)


@triggers.meteorite_collected.of(Composting)
def _(tech: Composting, state: Position) -> None:
    credit(state, tech)
    tracks.gain_patches(state)


@triggers.uses.of(Dumping)
def _(tech: Dumping, state: Position) -> Sequence[str]:
    planet = state.player.planet
    return [str(s).lower() for s in grid.squares_of(planet.loaded & planet.squares_with("water"))]


@triggers.use.of(Dumping)
def _(tech: Dumping, state: Position, on: str) -> None:
    planet = state.player.planet
    state.player.planet = replace(planet, loaded=planet.loaded ^ grid.bit(Square.read(on)))


@triggers.work.of(Convoy)
def _(tech: Convoy, state: Position) -> None:
    tracks.advance(state, "rover", tech.rule)

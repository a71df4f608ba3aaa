"""Horizon Group: a rover carries a meteorite to a rover icon to collect it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Power, RoundMovement, Small, credit
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.limits import Limits, without
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import collecting, tracks

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


class Horizon(Charter, frozen=True, tag="horizon"):
    rule = "corporation.horizon"
    carries_meteorites = True

    def rover_arrived(self, state: Position, square: Square) -> None:
        player, here = state.player, grid.bit(square)
        self._deliver(state, square)
        planet = player.planet
        if planet.meteorites & here & ~planet.loaded:
            left, loaded = planet.meteorites ^ here, planet.loaded | here
            player.planet = replace(planet, meteorites=left, loaded=loaded)
            state.tell(self.rule, f"{state.name}'s rover picks up the meteorite at {square}.")
            self._deliver(state, square)

    def _deliver(self, state: Position, square: Square) -> None:
        planet, here = state.player.planet, grid.bit(square)
        if here & planet.loaded & planet.icons & planet.squares_with("rover"):
            state.player.planet = replace(planet, loaded=planet.loaded ^ here)
            collecting.gain(state, "meteorite", square, self.rule)


class Outposts(Ability, frozen=True, tag="outposts"):
    rule = "tech.outposts"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        free = tile and "rover" in tile.resources
        return without(limits, "placement.adjacent") if free else limits


class Haulage(RoundMovement, frozen=True, tag="haulage"):
    rule = "tech.haulage"
    each: Small = 1

    def round_movement(self, player: Player) -> int:
        return self.each * player.planet.loaded.bit_count()


class Composting(Ability, frozen=True, tag="composting"):
    rule = "tech.composting"

    def meteorite_collected(self, state: Position) -> None:
        credit(state, self)
        tracks.gain_patches(state)


class Dumping(Ability, frozen=True, tag="dumping"):
    rule = "tech.dumping"
    optional = True

    def uses(self, state: Position) -> Sequence[str]:
        planet = state.player.planet
        return [
            str(s).lower() for s in grid.squares_of(planet.loaded & planet.squares_with("water"))
        ]

    def use(self, state: Position, on: str) -> None:
        planet = state.player.planet
        state.player.planet = replace(planet, loaded=planet.loaded ^ grid.bit(Square.read(on)))


class Convoy(Power, frozen=True, tag="convoy"):
    rule = "tech.convoy"
    once = "round"

    def work(self, state: Position) -> None:
        tracks.advance(state, "rover", self.rule)

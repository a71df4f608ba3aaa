"""Wormhole Corp.: a short, rich biomass track that only joined-up biomass climbs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.limits import Limits
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.actions import Advance, Place
from pbgames.planet_unknown.rules import tracks
from pbgames.planet_unknown.rules.patches import PlacePatch
from pbgames.planet_unknown.rules.placing import tile_of_the_turn

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


class Wormhole(Charter, frozen=True, tag="wormhole"):
    """Each biomass step is as tall as `scale` steps of another track."""

    rule = "corporation.wormhole"
    scale: Small = 3

    def resource_steps(self, planet: Planet, place: Place, resource: str, steps: int) -> int:
        own = place.face.terrain[INDEX["biomass"]] << place.shift
        joined = grid.neighbours(own) & ~own & planet.squares_with("biomass")
        return steps if resource != "biomass" or joined else 0

    def withholds(self, state: Position, action: Action) -> str:
        place = tile_of_the_turn(state)
        if action != Advance("biomass") or place is None or "biomass" not in place.tile.resources:
            return ""
        if self.resource_steps(state.player.planet, place, "biomass", 1):
            return ""
        return "Your tile's biomass touches no older biomass, so it does not advance."

    def energy_tracks(self, tracks: list[str]) -> list[str]:
        return [track for track in tracks if track != "biomass"]

    def level_with(self, track: str, step: int) -> int:
        return -(-step // max(self.scale, 1)) if track == "biomass" else step


class Regrowth(Ability, frozen=True, tag="regrowth"):
    rule = "tech.regrowth"
    optional = True

    def uses(self, state: Position) -> Sequence[str]:
        return [""] * state.player.at_top("biomass")

    def use(self, state: Position, on: str) -> None:
        state.player.tracks["biomass"] = 0


def _opened(limits: Limits, squares: int) -> Limits:
    return tuple(
        replace(limit, squares=limit.squares & ~squares)
        if limit.rule == "placement.overlap"
        else limit
        for limit in limits
    )


class Overgrowth(Ability, frozen=True, tag="overgrowth"):
    rule = "tech.overgrowth"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        return limits if tile else _opened(limits, ~planet.patches & ~planet.holding("meteorite"))


class Seeding(Power, frozen=True, tag="seeding"):
    rule = "tech.seeding"
    once = "round"

    def ready(self, state: Position) -> bool:
        return PlacePatch() in state.pool

    def work(self, state: Position) -> None:
        tracks.gain_patches(state)


class DeepRoots(Ability, frozen=True, tag="deep-roots"):
    rule = "tech.deep-roots"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        return limits if tile else _opened(limits, planet.holding("meteorite"))

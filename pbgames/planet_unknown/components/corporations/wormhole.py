"""Wormhole Corp.: a short, rich biomass track that only joined-up biomass climbs."""

from msgspec.structs import replace

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.limits import Limits
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Place, Tile


class Wormhole(Charter, frozen=True, tag="wormhole"):
    """Each biomass step is as tall as `scale` steps of another track."""

    rule = "corporation.wormhole"
    scale: Small = 3

    def resource_steps(self, planet: Planet, place: Place, resource: str, steps: int) -> int:
        own = place.face.terrain[INDEX["biomass"]] << place.shift
        joined = grid.neighbours(own) & ~own & planet.squares_with("biomass")
        return steps if resource != "biomass" or joined else 0

    def energy_tracks(self, tracks: list[str]) -> list[str]:
        return [track for track in tracks if track != "biomass"]

    def level_with(self, track: str, step: int) -> int:
        return -(-step // max(self.scale, 1)) if track == "biomass" else step


class Regrowth(Ability, frozen=True, tag="regrowth"):
    rule = "tech.regrowth"
    optional = True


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


class DeepRoots(Ability, frozen=True, tag="deep-roots"):
    rule = "tech.deep-roots"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        return limits if tile else _opened(limits, planet.holding("meteorite"))

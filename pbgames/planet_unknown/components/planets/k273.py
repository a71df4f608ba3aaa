"""K-273: no tile may lie across a shore."""

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Limits, OneSide
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Tile


class IceOrLand(Ability, frozen=True, tag="ice-or-land"):
    rule = "planet.ice-or-land"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        reason = "On this planet a tile lies wholly on ice, or wholly on land."
        return (*limits, OneSide(self.rule, planet.board.ice, reason))

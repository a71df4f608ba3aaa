"""The five techs of the standard corporation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import msgspec

from pbgames.planet_unknown.abilities import Ability
from pbgames.planet_unknown.placement import Limit
from pbgames.planet_unknown.tiles import Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position

Small = Annotated[int, msgspec.Meta(ge=0, le=20)]


class FreePlacement(Ability, frozen=True, tag="free-placement"):
    rule = "tech.free-placement"

    def limits(self, state: Position, limits: tuple[Limit, ...]) -> tuple[Limit, ...]:
        return tuple([limit for limit in limits if limit.rule != "placement.adjacent"])


class PatchStorage(Ability, frozen=True, tag="patch-storage"):
    rule = "tech.patch-storage"

    def stores_patches(self) -> bool:
        return True


class FastRovers(Ability, frozen=True, tag="fast-rovers"):
    rule = "tech.fast-rovers"
    extra: Small = 1

    def movement(self, state: Position, steps: int) -> int:
        return steps + self.extra


class IceMelting(Ability, frozen=True, tag="ice-melting"):
    rule = "tech.ice-melting"
    times: Small = 2

    def water_steps(self, state: Position, steps: int) -> int:
        return steps * self.times


class MeteorShield(Ability, frozen=True, tag="meteor-shield"):
    rule = "tech.meteor-shield"

    def meteorite_lands(self, state: Position, tile: Tile, lands: bool) -> bool:
        return False


Tech = FreePlacement | PatchStorage | FastRovers | IceMelting | MeteorShield

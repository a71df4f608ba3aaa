"""Universal Coalition, the standard corporation: five techs and no rule of its own."""

from pbgames.planet_unknown.components.abilities import Ability, Small
from pbgames.planet_unknown.components.player_boards import PlayerBoards


class FreePlacement(Ability, frozen=True, tag="free-placement"):
    rule = "tech.free-placement"
    frees_placement = True


class PatchStorage(Ability, frozen=True, tag="patch-storage"):
    rule = "tech.patch-storage"
    stores_patches = True


class FastRovers(Ability, frozen=True, tag="fast-rovers"):
    rule = "tech.fast-rovers"
    extra: Small = 1

    def movement(self, player: PlayerBoards, steps: int) -> int:
        return steps + self.extra


class IceMelting(Ability, frozen=True, tag="ice-melting"):
    rule = "tech.ice-melting"
    times: Small = 2

    def water_steps(self, steps: int) -> int:
        return steps * self.times


class MeteorShield(Ability, frozen=True, tag="meteor-shield"):
    rule = "tech.meteor-shield"
    declines_meteorites = True

    def meteorite_lands(self, lands: bool) -> bool:
        return False

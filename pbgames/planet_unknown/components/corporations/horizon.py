"""Horizon Group: a rover carries a meteorite to a rover icon to collect it."""

from pbgames.planet_unknown.components.abilities import Ability, Power, RoundMovement, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.limits import Limits, without
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.tiles import Tile


class Horizon(Charter, frozen=True, tag="horizon"):
    rule = "corporation.horizon"
    carries_meteorites = True


class Outposts(Ability, frozen=True, tag="outposts"):
    rule = "tech.outposts"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        free = tile and "rover" in tile.resources
        return without(limits, "placement.adjacent") if free else limits


class Haulage(RoundMovement, frozen=True, tag="haulage"):
    rule = "tech.haulage"
    each: Small = 1

    def round_movement(self, player: PlayerBoards) -> int:
        return self.each * player.planet.loaded.bit_count()


class Composting(Ability, frozen=True, tag="composting"):
    rule = "tech.composting"


class Dumping(Ability, frozen=True, tag="dumping"):
    rule = "tech.dumping"
    optional = True


class Convoy(Power, frozen=True, tag="convoy"):
    rule = "tech.convoy"
    once = "round"

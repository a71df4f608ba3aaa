"""Charybdis: building starts in the middle."""

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Cover, Limits, without
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Tile


class Core(Ability, frozen=True, tag="core"):
    rule = "planet.core"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        if planet.covered:
            return limits
        reason = (
            "On this planet the first piece must cover one of the marked squares in the middle."
        )
        return (
            *without(limits, "placement.edge"),
            Cover(self.rule, planet.board.marked("x"), reason),
        )

"""Arashi: a ring that no piece may lie wholly on."""

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Cover, Limits
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Tile


class Ring(Ability, frozen=True, tag="ring"):
    rule = "planet.ring"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        outside = planet.board.squares & ~planet.board.marked("=")
        reason = "A tile on the ring must also cover a square outside it."
        return (
            *limits,
            Cover(self.rule, outside, reason if tile else "No patch goes on the ring."),
        )

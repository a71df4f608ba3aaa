"""Pajitnov: a tile must be able to slide into place."""

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Limit, Limits, touching
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Face, Tile


class SlideIn(Limit, frozen=True):
    """Moved one square in at least one direction, the piece must miss all of the squares."""

    def corners(self, face: Face) -> int:
        covered, hemmed_in = self.squares, -1
        for moved in (covered << 1, covered >> 1, covered << grid.STRIDE, covered >> grid.STRIDE):
            hemmed_in &= touching(face.offsets, moved)
        return ~hemmed_in


class Sliding(Ability, frozen=True, tag="sliding"):
    rule = "planet.sliding"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        reason = "The tile could not slide there: it is hemmed in on all four sides."
        return (*limits, SlideIn(self.rule, planet.covered, reason)) if tile else limits

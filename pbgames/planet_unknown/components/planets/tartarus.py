"""Tartarus: a chasm that tiles and rovers cannot cross."""

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Small
from pbgames.planet_unknown.components.limits import Limits, OneSide
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Tile

_Square = tuple[Small, Small]


class Chasm(Ability, frozen=True, tag="chasm"):
    """`east` has the column where the east side starts, for each row.

    A rover that can step diagonally gets across between the pairs of squares in `crossings`.
    """

    rule = "planet.chasm"
    east: tuple[Small, ...] = ()
    crossings: tuple[tuple[_Square, _Square], ...] = ()

    @property
    def east_side(self) -> int:
        return sum(grid.box(r, column, r, grid.SIZE - 1) for r, column in enumerate(self.east))

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        return (*limits, OneSide(self.rule, self.east_side, "A tile cannot bridge the chasm."))

    def reach(self, planet: Planet, origin: int, reach: int) -> int:
        side = self.east_side if origin & self.east_side else ~self.east_side
        for ends in map(grid.mask_of, self.crossings):
            side |= ends if ends & origin else 0
        return reach & side

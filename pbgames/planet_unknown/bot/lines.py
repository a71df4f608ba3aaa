"""The odds that each row and column will score."""

from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import STRIDE
from pbgames.planet_unknown.components.planet import Planet

_SUREST = 0.93


class Lines:
    """A line scores if each of its gaps is covered and each of its meteorites is collected.

    `patches` are those in hand, and `swept` is the chance that a meteorite is collected.
    """

    def __init__(
        self, planet: Planet, rounds: float, patches: int, swept: float, w: PlanetUnknownWeights
    ) -> None:
        self._free = planet.board.squares & ~planet.covered
        self._gaps = planet.board.squares & ~planet.counted().covered
        struck = planet.holding("meteorite")
        self._lines = [
            (line.squares, line.medals * swept ** (line.squares & struck).bit_count())
            for line in planet.board.lines
            if line.squares
        ]
        bare = max(self._free.bit_count(), 1)
        wasted = min(bare, max(bare - rounds * w.large_tile, w.waste, 0.5))
        self._tiled: float = (1 - wasted / bare) ** max(w.clustering, 0.1)
        self._patches = patches + max(w.patch_rate, 0) * rounds
        self._holes_to_come = max(w.hole_rate, 0.05) * wasted
        self._dead_end, self._pocket = _share(w.dead_end), _share(w.pocket)
        self.covered = self._chances(0)[0]  # The chance for an ordinary square.

    def _chances(self, holes: int) -> tuple[float, float, float, float]:
        """That a square is covered: an ordinary one, a dead end, one in a pocket, and a hole."""
        patched = min(_SUREST, 0.02 + self._patches / (holes + self._holes_to_come + 0.5))
        tiled, spare = self._tiled, patched / 2
        dead_end, pocket = tiled * self._dead_end, tiled * self._pocket
        return (
            tiled + (1 - tiled) * spare,
            dead_end + (1 - dead_end) * spare,
            pocket + (1 - pocket) * spare,
            patched * 0.8,
        )

    def medals(self, piece: int = 0, through: int = -1) -> float:
        """Those to expect once `piece` is down, from the lines `through` some squares."""
        free = self._free & ~piece
        left, right, up, down = free << 1, free >> 1, free << STRIDE, free >> STRIDE
        across, along = left | right, up | down
        holes = free & ~(across | along)
        ends = free & ~(holes | left & right | up & down | across & along)
        pockets = ends & grid.neighbours(ends)
        ordinary, dead_end, pocket, hole = self._chances(holes.bit_count())
        gaps, awkward, total = self._gaps & ~piece, holes | ends, 0.0
        for squares, medals in self._lines:
            if not squares & through:
                continue
            if gap := squares & gaps:
                medals *= ordinary ** gap.bit_count()
                if gap & awkward:
                    medals *= (
                        (hole / ordinary) ** (gap & holes).bit_count()
                        * (dead_end / ordinary) ** (gap & ends).bit_count()
                        * (pocket / dead_end) ** (gap & pockets).bit_count()
                    )
            total += medals
        return total

    def by_square(self) -> list[float]:
        """Roughly what covering each square adds, by its index."""
        gains = [0.0] * len(grid.SQUARES)
        for squares, medals in self._lines:
            if gap := squares & self._gaps:
                gain = medals * self.covered ** (gap.bit_count() - 1) * (1 - self.covered)
                for index in grid.indexes(gap):
                    gains[index] += gain
        return gains


def _share(weight: float) -> float:
    return min(max(weight, 0.0), 1.0)

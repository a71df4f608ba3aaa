"""How well a piece sits on a planet's bare ground, and finding the snug places quickly."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import STRIDE
from pbgames.planet_unknown.components.limits import touching
from pbgames.planet_unknown.components.tiles import LONGEST_TILE, Face, Tile

Group: TypeAlias = tuple[Tile, tuple[Face, ...], int, int]  # As in `Placements.groups`.

_DIGITS = bytes.maketrans(b"01", bytes((0, 1)))
_ROW = 8 * STRIDE
_BYTES = STRIDE * (grid.SIZE + 1)
_TAKEN = 21  # Beyond what five bare squares add up to, so that few wrong places are looked at.
_ALL_TAKEN = int.from_bytes(bytes([_TAKEN]) * _BYTES)
_END = bytes([255])


class Costs(NamedTuple):
    square: float  # A gain.
    open_side: float
    hole: float
    crushed: tuple[tuple[int, float], ...]  # Pieces, and the cost of covering each.


class Ground:
    """`nearly_full` has the gaps that one piece might fill, and what filling each is worth."""

    def __init__(self, free: int, costs: Costs, nearly_full: list[tuple[int, float]]) -> None:
        self.free, self.costs, self.nearly_full = free, costs, nearly_full
        self.holes = free & ~grid.neighbours(free)
        self._firsts = self._lasts = self._welcome = self._pieces = 0
        for gap, _ in nearly_full:
            first, last = (gap & -gap).bit_length() - 1, gap.bit_length() - 1
            if grid.distance(grid.SQUARES[first], grid.SQUARES[last]) < LONGEST_TILE:
                self._firsts |= 1 << first
                self._lasts |= 1 << last
        for pieces, cost in costs.crushed:
            self._pieces |= pieces
            self._welcome |= pieces if cost < 0 else 0
        self._neighbours = 0

    def fit(self, piece: int) -> float:
        """How well a piece sits, whatever is printed on it."""
        square, open_side, hole, crushed = self.costs
        rest = ~piece
        free = self.free & rest
        # A side is open where a bare square lies beyond it.
        left, right, up, down = free << 1, free >> 1, free << STRIDE, free >> STRIDE
        open_sides = (
            (piece & left).bit_count()
            + (piece & right).bit_count()
            + (piece & up).bit_count()
            + (piece & down).bit_count()
        )
        holes = free & ~(left | right | up | down | self.holes)
        value = square * piece.bit_count() - open_side * open_sides - hole * holes.bit_count()
        if piece & self._firsts:
            for gap, medals in self.nearly_full:
                if not gap & rest:
                    value += medals
        if piece & self._pieces:
            for pieces, cost in crushed:
                value -= cost * (piece & pieces).bit_count()
        return value

    def after(self, piece: int) -> "Ground":
        gaps = [(gap & ~piece, medals) for gap, medals in self.nearly_full if gap & ~piece]
        return Ground(self.free & ~piece, self.costs, gaps)

    def best_fit(self, groups: Sequence[Group], to_beat: float) -> float:
        """That of one tile's placements, or `to_beat` if none is better."""
        for most, index, shift in self.snuggest(groups):
            if most <= to_beat:
                break
            to_beat = max(to_beat, self.fit(groups[index][1][0].mask << shift))
        return to_beat

    def snuggest(self, groups: Sequence[Group]) -> Iterator[tuple[float, int, int]]:
        """One tile's places: the most that the `fit` could be, the group's index, and the shift.

        That bound never rises, so a search can stop as soon as it is too low.

        Each square has a byte, which counts its bare neighbours. Adding up a shifted copy for each
        square of the tile counts the open sides of all its places at once.
        """
        neighbours, sums, ordinary, left = self._bare_neighbours(), [], [], 0
        is_rewarding = self._firsts | self._welcome
        for index, (_, faces, corners, _) in enumerate(groups):
            offsets = faces[0].offsets
            special = corners & self._rewarding(offsets) if is_rewarding else 0
            if len(offsets) * _TAKEN > 255:  # A designer's tile, whose sums would overflow a byte.
                special = corners
            if special:
                for shift in grid.indexes(special):
                    yield math.inf, index, shift
                corners ^= special
            total = 0
            for offset in offsets if corners else ():
                total += neighbours >> 8 * offset
            counts = total.to_bytes(_BYTES, "little")[: corners.bit_length()]
            sums.append(counts.ljust(_BYTES, _END))
            ordinary.append(corners)
            left += corners.bit_count()
        if not left:
            return
        face, find = groups[0][1][0], b"".join(sums).find
        count = inner = _inner_sides(face.mask)
        whole = self.costs.square * len(face.offsets)
        while left and count <= 4 * len(face.offsets):
            most, at = whole - self.costs.open_side * (count - inner), find(count)
            while at >= 0:
                index, shift = divmod(at, _BYTES)
                if ordinary[index] >> shift & 1:
                    left -= 1
                    yield most, index, shift
                at = find(count, at + 1)
            count += 1

    def _rewarding(self, offsets: tuple[int, ...]) -> int:
        """The shifts at which a piece may complete a line, or cover what is better gone."""
        shifts = touching(offsets, self._welcome) if self._welcome else 0
        if self._firsts:
            shifts |= touching(offsets, self._firsts) & touching(offsets, self._lasts)
        return shifts

    def _bare_neighbours(self) -> int:
        if not self._neighbours:
            bare = int.from_bytes(bin(self.free)[2:].encode().translate(_DIGITS))
            counts = (bare << 8) + (bare >> 8) + (bare << _ROW) + (bare >> _ROW)
            self._neighbours = counts & bare * 255 | _ALL_TAKEN - bare * _TAKEN
        return self._neighbours


@functools.lru_cache(512)
def _inner_sides(mask: int) -> int:
    return 2 * ((mask & mask >> 1).bit_count() + (mask & mask >> STRIDE).bit_count())

"""Tiles, and the faces that turning and flipping give them."""

from __future__ import annotations

import functools
from typing import Literal, NamedTuple, Self, TypeAlias

import msgspec

from pbgames.authoring import Action
from pbgames.core.errors import Error
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.terrain import BY_LETTER, TERRAINS

LONGEST_TILE = 6
TURNS = (0, 90, 180, 270)
# Two squares across, two down, three across and three down. Any tile is a few of these.
BARS = tuple(grid.box(0, 0, *corner) for corner in ((0, 1), (1, 0), (0, 2), (2, 0)))
Bar: TypeAlias = tuple[int, int]  # Which of `BARS`, and its offset.


class Cell(NamedTuple):
    """One square of a tile, counted from the top left of the box round it."""

    row: int
    column: int
    terrain: str
    icon: bool
    meteor: bool


class Face:
    """A tile flipped left to right (or not), then turned clockwise, as bitboards."""

    def __init__(self, cells: tuple[Cell, ...], degrees: int, flipped: bool, lead: str) -> None:
        self.cells = cells
        self.degrees = degrees
        self.flipped = flipped
        self.mask = grid.mask_of(cell[:2] for cell in cells)
        self.offsets = tuple(grid.indexes(self.mask))
        self.terrain = tuple(grid.mask_of(c[:2] for c in cells if c.terrain == t) for t in TERRAINS)
        self.parts = tuple((index, mask) for index, mask in enumerate(self.terrain) if mask)
        self.icons = grid.mask_of(cell[:2] for cell in cells if cell.icon)
        self.meteor = grid.mask_of(cell[:2] for cell in cells if cell.meteor)
        # A placement is written by where the first resource's icon lands.
        self.handle = next(cell for cell in cells if cell.icon and cell.terrain == lead)
        self.handle_offset = self.handle.row * grid.STRIDE + self.handle.column


PATCH = Face((Cell(0, 0, "biomass", True, False),), 0, False, "biomass")


class Tile(msgspec.Struct, frozen=True, dict=True, cache_hash=True):
    """A tile. In `rows` a letter is a terrain, a capital has the icon, and '.' is a gap."""

    name: str
    rows: tuple[str, ...]
    meteor: tuple[int, int] | None
    resources: tuple[str, str]
    shape: str
    size: Literal["small", "large"]

    @staticmethod
    def named(name: str) -> Tile:
        """One of the 144 tiles, as in "N5-ce", or "N5-ce*" for the one with a meteor."""
        from pbgames.planet_unknown.components.unpacking import standard

        return standard().tile(name)

    def face(self, degrees: int = 0, flipped: bool = False) -> Face:
        """Orientations that look the same give the same face: the first, unflipped if it can be."""
        try:
            return self._orientations[degrees, flipped]
        except KeyError:
            raise Error(f"A tile turns by 90, 180 or 270 degrees, not {degrees}.") from None

    @functools.cached_property
    def title(self) -> str:
        """What a player calls it. A depot has one tile of each size, so this tells them apart."""
        return f"the {self.size} {self.resources[0]} and {self.resources[1]} tile"

    @functools.cached_property
    def faces(self) -> tuple[Face, ...]:
        """The faces that differ."""
        return tuple(dict.fromkeys(self._orientations.values()))

    @functools.cached_property
    def outlines(self) -> tuple[tuple[Bar, tuple[Bar, ...], tuple[Face, ...]], ...]:
        """For each set of squares that it can cover: a first bar, the other bars, and the faces."""
        return tuple(
            (*_bars(mask), tuple(face for face in self.faces if face.mask == mask))
            for mask in dict.fromkeys(face.mask for face in self.faces)
        )

    @functools.cached_property
    def _orientations(self) -> dict[tuple[int, bool], Face]:
        printed = [
            Cell(r, c, BY_LETTER[letter.lower()], letter.isupper(), (r, c) == self.meteor)
            for r, row in enumerate(self.rows)
            for c, letter in enumerate(row)
            if letter != "."
        ]
        distinct: dict[tuple[Cell, ...], Face] = {}
        faces = {}
        for flipped in (False, True):
            cells = [c._replace(column=-c.column) for c in printed] if flipped else printed
            for degrees in TURNS:
                key = _boxed(cells)
                if key not in distinct:
                    distinct[key] = Face(key, degrees, flipped, self.resources[0])
                faces[degrees, flipped] = distinct[key]
                cells = [c._replace(row=c.column, column=-c.row) for c in cells]
        return faces

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<tile {self.name}: {'/'.join(self.rows)}>"


@functools.lru_cache(256)
def _bars(mask: int) -> tuple[Bar, tuple[Bar, ...]]:
    """A first bar and a few others that make up these squares. They may overlap."""
    inside = {
        (index, offset): bar << offset
        for index, bar in enumerate(BARS)
        for offset in grid.indexes(mask)
        if not bar << offset & ~mask
    }
    chosen = []
    while mask:
        gains = {piece: (squares & mask).bit_count() for piece, squares in inside.items()}
        chosen.append(max(gains, key=gains.__getitem__))
        mask &= ~inside[chosen[-1]]
    return chosen[0], tuple(chosen[1:])


def _boxed(cells: list[Cell]) -> tuple[Cell, ...]:
    top, left = min(c.row for c in cells), min(c.column for c in cells)
    return tuple(sorted(c._replace(row=c.row - top, column=c.column - left) for c in cells))


class Place(Action, frozen=True):
    """A tile, with the icon of its first resource on `square`."""

    form = "place {tile} at {square}[ turned {degrees}][ {flipped}]"
    tile: Tile
    square: Square
    degrees: int = 0
    flipped: bool = False

    def canonical(self) -> Self:
        return type(self)(self.tile, self.square, self.face.degrees, self.face.flipped)

    @property
    def face(self) -> Face:
        return self.tile.face(self.degrees, self.flipped)

    @property
    def squares(self) -> frozenset[Square]:
        """The squares that the tile covers, as (row, column)."""
        face = self.face
        top, left = self.square.row - face.handle.row, self.square.column - face.handle.column
        return grid.SquareSet(Square(top + cell.row, left + cell.column) for cell in face.cells)

    @property
    def shift(self) -> int:
        """How far the face's bitboards move to lie on the planet."""
        return self.landing[1]

    @property
    def landing(self) -> tuple[Face, int]:
        """`face` and `shift` at once."""
        (row, column), face = self.square, self.tile.face(self.degrees, self.flipped)
        return face, row * grid.STRIDE + column - face.handle_offset

    @property
    def mask(self) -> int:
        face, shift = self.landing
        return face.mask << shift

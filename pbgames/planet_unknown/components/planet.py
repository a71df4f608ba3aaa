"""A planet: its printed board, and what has been built on it."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec.structs import replace

from pbgames.core.errors import Error, unknown
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.fitting import Placements, room_for
from pbgames.planet_unknown.components.terrain import INDEX, TERRAINS, TRACKS
from pbgames.planet_unknown.components.tiles import PATCH, Face, Place, Tile

Piece: TypeAlias = Literal["lifepod", "meteorite", "rover"]
PIECES = ("lifepod", "meteorite", "rover")


class Line(NamedTuple):
    """A row, labelled by its number, or a column, by its letter."""

    label: str
    squares: int
    medals: int

    def __str__(self) -> str:
        return f"{'row' if self.label.isdigit() else 'column'} {self.label}"


class PlanetBoard(msgspec.Struct, frozen=True, cache_hash=True):
    """What is printed. The sets of squares are bitboards."""

    id: str
    name: str
    complexity: int
    abilities: tuple[Ability, ...]
    marks: tuple[tuple[str, int], ...]  # The squares of each special letter in the pack's rows.
    squares: int
    ice: int
    edge: int
    lifepods: int
    rows: tuple[Line, ...]
    columns: tuple[Line, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.rows + self.columns

    def marked(self, letters: str) -> int:
        return sum(squares for letter, squares in self.marks if letter in letters)


class Planet(msgspec.Struct, frozen=True, gc=False):
    """A planet never changes, so positions share it. Its fields are bitboards, and not promised."""

    board: PlanetBoard
    covered: int = 0
    terrain: tuple[int, ...] = (0,) * len(TERRAINS)
    icons: int = 0
    patches: int = 0
    meteorites: int = 0
    lifepods: int = 0
    rovers: int = 0
    loaded: int = 0  # The rovers that carry a meteorite.
    tiles: tuple[Place, ...] = ()

    @staticmethod
    def from_rows(
        board: Sequence[str], pieces: Sequence[str] | None = None, planet: str = "ksb-4156"
    ) -> Planet:
        """A planet of the box as it stands on a real table, typed as 12 rows of 12 characters.

        `board`: '#' no square, '.' land, '~' ice, and c, w, b, r, t or e for a terrain, as a
        capital where it has the icon. `pieces`: '*' a meteorite, 'o' a lifepod, '.' neither.
        """
        from pbgames.planet_unknown.components.notation import read_planet
        from pbgames.planet_unknown.components.unpacking import standard

        return read_planet(standard().planet(planet), board, pieces)

    def to_rows(self) -> tuple[list[str], list[str]]:
        """`board` and `pieces`, as `from_rows` reads them."""
        from pbgames.planet_unknown.components.notation import write_planet

        return write_planet(self)

    def placements(self, tile: Tile) -> Sequence[Place]:
        """Each distinct way to lay `tile` with no tech or waiver. Each has its `.squares`."""
        if not isinstance(tile, Tile):
            raise Error(f"Expected a tile, such as Tile.named('N5-ce'), not {tile!r}.")
        return Placements([(tile, room_for(self, tile, self.board.abilities))])

    def line_medals(self) -> int:
        """The medals of all rows and columns that are covered and hold no meteorite."""
        return sum(line.medals for line in self.full_lines())

    def terrain_at(self, square: tuple[int, int]) -> str | None:
        """The terrain that covers (row, column), if any does."""
        here = grid.bit((square[0], square[1]))
        return next((name for name in TERRAINS if self.squares_with(name) & here), None)

    def is_ice(self, square: tuple[int, int]) -> bool:
        """Whether (row, column) is printed as ice, covered or not."""
        return bool(self.board.ice & grid.bit((square[0], square[1])))

    def find(self, what: str) -> list[grid.Square]:
        """The squares with a terrain, or with a "lifepod", a "meteorite" or a "rover"."""
        if what not in (*TERRAINS, *PIECES):
            raise Error(unknown("terrain or piece", what, (*TERRAINS, *PIECES)))
        found = self.holding(what) if what in PIECES else self.squares_with(what)
        return grid.SquareList(grid.squares_of(found))

    def count_terrain(self, terrain: str) -> int:
        """How many squares it covers. A patch is biomass."""
        if terrain not in TERRAINS:
            raise Error(unknown("terrain", terrain, TERRAINS))
        return self.squares_with(terrain).bit_count()

    def count_uncovered(self) -> int:
        return (self.board.squares & ~self.covered).bit_count()

    def count_meteorites(self) -> int:
        return self.meteorites.bit_count() + self.loaded.bit_count()

    def full_lines(self) -> list[Line]:
        spoilt = ~self.counted().covered | self.holding("meteorite")
        return [line for line in self.board.lines if line.squares and not line.squares & spoilt]

    def counted(self) -> Planet:
        """The planet as energy, lines and objectives see it."""
        planet = self
        for ability in self.board.abilities:
            planet = ability.counted(planet)
        return planet

    def holding(self, piece: str) -> int:
        """The squares with a lifepod, a rover, or a meteorite, carried or not."""
        if piece == "meteorite":
            return self.meteorites | self.loaded
        return self.lifepods if piece == "lifepod" else self.rovers

    def without(self, piece: str, square: int) -> Planet:
        """Less one piece. A meteorite on the ground goes before one that a rover carries."""
        if piece == "lifepod":
            return replace(self, lifepods=self.lifepods & ~square)
        if piece == "meteorite" and self.meteorites & square:
            return replace(self, meteorites=self.meteorites & ~square)
        rovers = self.rovers & ~square if piece == "rover" else self.rovers
        return replace(self, rovers=rovers, loaded=self.loaded & ~square)

    def squares_with(self, terrain: str) -> int:
        return self.terrain[INDEX[terrain]]

    def energy_tracks(self, square: tuple[int, int]) -> list[str]:
        """The tracks whose terrain touches the energy area that `square` is part of."""
        counted = self.counted() if self.board.abilities else self
        return list(_tracks_beside(square, counted.terrain))

    def with_tile(self, place: Place) -> Planet:
        return with_piece(self, *place.landing, place)

    def with_patch(self, square: int) -> Planet:
        return with_piece(self, PATCH, square.bit_length() - 1)

    def __repr__(self) -> str:
        return "\n".join(
            f"{board}   {pieces}" for board, pieces in zip(*self.to_rows(), strict=True)
        )


@functools.lru_cache(16)
def _tracks_beside(square: tuple[int, int], terrain: tuple[int, ...]) -> tuple[str, ...]:
    border = grid.neighbours(grid.area_of(grid.bit(square), terrain[INDEX["energy"]]))
    return tuple(itertools.compress(TRACKS, map(border.__and__, terrain)))


def water_on_ice(planet: Planet, place: Place) -> int:
    """How many of the tile's water squares lie on ice."""
    face, shift = place.landing
    return (face.terrain[INDEX["water"]] << shift & planet.board.ice).bit_count()


def with_piece(
    planet: Planet, face: Face, shift: int, tile: Place | None = None, crater: int = 0
) -> Planet:
    """With a tile or else a patch. Whatever was on its squares is gone."""
    piece = face.mask << shift
    if piece & planet.covered or piece & planet.meteorites or piece & planet.rovers:
        planet = _cleared(planet, piece)
    terrain = list(planet.terrain)
    for index, squares in face.parts:
        terrain[index] |= squares << shift
    return Planet(
        planet.board,
        planet.covered | piece,
        tuple(terrain),
        planet.icons | face.icons << shift if tile else planet.icons,
        planet.patches if tile else planet.patches | piece,
        planet.meteorites | crater,
        planet.lifepods & ~piece,
        planet.rovers,
        planet.loaded,
        (*planet.tiles, tile) if tile else planet.tiles,
    )


def _cleared(planet: Planet, squares: int) -> Planet:
    rest = ~squares
    return replace(
        planet,
        terrain=tuple([each & rest for each in planet.terrain]),
        icons=planet.icons & rest,
        patches=planet.patches & rest,
        meteorites=planet.meteorites & rest,
        rovers=planet.rovers & rest,
        loaded=planet.loaded & rest,
    )

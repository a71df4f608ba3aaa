"""A planet: its printed board, and what has been built on it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.fitting import Placements, limits_on
from pbgames.planet_unknown.components.terrain import INDEX, TERRAINS, TRACKS
from pbgames.planet_unknown.components.tiles import PATCH, Face, Place, Tile

Piece: TypeAlias = Literal["lifepod", "meteorite", "rover"]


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


class Planet(msgspec.Struct, frozen=True):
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
        return Placements(self, [(tile, limits_on(self, tile, self.board.abilities))])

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
        energy = self.counted().terrain[INDEX["energy"]]
        border = _border(grid.bit(square), energy)
        return [track for track, mask in zip(TRACKS, self.terrain, strict=False) if mask & border]

    def with_tile(self, place: Place) -> Planet:
        face, shift = place.landing
        return self._with_piece(face, shift, face.icons << shift, 0, (*self.tiles, place))

    def with_patch(self, square: int) -> Planet:
        return self._with_piece(PATCH, square.bit_length() - 1, 0, square, self.tiles)

    def _with_piece(
        self, face: Face, shift: int, icons: int, patch: int, tiles: tuple[Place, ...]
    ) -> Planet:
        """Whatever was on the piece's squares is gone."""
        piece = face.mask << shift
        rest = ~piece
        terrain = [old & rest for old in self.terrain] if piece & self.covered else [*self.terrain]
        for index, squares in face.parts:
            terrain[index] |= squares << shift
        return Planet(
            self.board,
            self.covered | piece,
            tuple(terrain),
            self.icons & rest | icons,
            self.patches & rest | patch,
            self.meteorites & rest,
            self.lifepods & rest,
            self.rovers & rest,
            self.loaded & rest,
            tiles,
        )

    def __repr__(self) -> str:
        return "\n".join(
            f"{board}   {pieces}" for board, pieces in zip(*self.to_rows(), strict=True)
        )


@functools.lru_cache(16)
def _border(square: int, terrain: int) -> int:
    return grid.neighbours(grid.area_of(square, terrain))


def water_on_ice(planet: Planet, place: Place) -> int:
    """How many of the tile's water squares lie on ice."""
    face, shift = place.landing
    return (face.terrain[INDEX["water"]] << shift & planet.board.ice).bit_count()

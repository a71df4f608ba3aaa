"""Where a piece may go. Each rule is one `Limit`, which both lists and refuses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pbgames.core.actions import LazyActions
from pbgames.core.rules import Refusal
from pbgames.planet_unknown import grid
from pbgames.planet_unknown.actions import Place
from pbgames.planet_unknown.tiles import Face, Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.planet import Planet


class Limit(NamedTuple):
    """A piece must cover one of `squares` if they are `needed`, and none of them otherwise."""

    rule: str
    squares: int
    needed: bool
    reason: str


def standard_limits(planet: Planet) -> tuple[Limit, ...]:
    if not planet.covered:
        reason = "The first piece must cover a square on the planet's edge."
        return (Limit("placement.edge", planet.board.edge, True, reason),)
    overlap = "A piece cannot lie on a square that is already covered."
    apart = "A piece must share a side with one already on the planet. A corner is not enough."
    return (
        Limit("placement.overlap", planet.covered, False, overlap),
        Limit("placement.adjacent", grid.neighbours(planet.covered), True, apart),
    )


def broken(limits: Iterable[Limit], piece: int) -> Refusal | None:
    for rule, squares, needed, reason in limits:
        if bool(piece & squares) != needed:
            return Refusal(rule, reason)
    return None


def patch_squares(planet: Planet, limits: Iterable[Limit]) -> int:
    """The squares on which a piece of one square breaks no limit."""
    allowed = planet.board.squares
    for _, squares, needed, _ in limits:
        allowed &= squares if needed else ~squares
    return allowed


class Placements(LazyActions[Place]):
    """The placements of some tiles that lie on the planet and break no limit.

    A face is tried on all squares at once. Only the placement that is asked for is built.
    """

    def __init__(
        self, planet: Planet, tiles: Sequence[Tile], limits: Sequence[Limit], flips: bool = True
    ) -> None:
        free = planet.board.squares
        wanted = []
        for _, squares, needed, _ in limits:
            if needed:
                wanted.append(squares)
            else:
                free &= ~squares
        # Each face that fits, with a bit wherever the top left of its box may go.
        self.groups: list[tuple[Tile, Face, int]] = []
        self.size = 0
        by_outline: dict[int, int] = {}
        for tile in tiles:
            for face in tile.faces:
                if face.flipped and not flips:
                    break
                corners = by_outline.get(face.mask)
                if corners is None:
                    corners = by_outline[face.mask] = _corners(face.offsets, free, wanted)
                if corners:
                    self.groups.append((tile, face, corners))
                    self.size += corners.bit_count()

    def _at(self, index: int) -> Place:
        for group in self.groups:
            if index < group[2].bit_count():
                break
            index -= group[2].bit_count()
        tile, face, corners = group
        for _ in range(index):
            corners &= corners - 1
        return place_at(tile, face, (corners & -corners).bit_length() - 1)

    def __iter__(self) -> Iterator[Place]:
        for tile, face, corners in self.groups:
            for shift in grid.indexes(corners):
                yield place_at(tile, face, shift)


def place_at(tile: Tile, face: Face, shift: int) -> Place:
    return Place(tile, grid.SQUARES[shift + face.handle_offset], face.degrees, face.flipped)


def _corners(offsets: tuple[int, ...], free: int, wanted: list[int]) -> int:
    corners = -1
    for offset in offsets:
        corners &= free >> offset
    if corners:
        for squares in wanted:
            touching = 0
            for offset in offsets:
                touching |= squares >> offset
            corners &= touching
    return corners

"""Listing the placements of a tile from bitboards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pbgames.core.actions import LazyActions
from pbgames.planet_unknown import grid
from pbgames.planet_unknown.abilities import Ability
from pbgames.planet_unknown.actions import Place
from pbgames.planet_unknown.limits import Avoid, AvoidWith, Cover, Limits
from pbgames.planet_unknown.tiles import PATCH, Face, Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.planet import Planet

_EDGE = "The first piece must cover a square on the planet's edge."
_OVERLAP = "A piece cannot lie on a square that is already covered."
_APART = "A piece must share a side with one already on the planet. A corner is not enough."


def limits_on(planet: Planet, tile: Tile | None, abilities: Iterable[Ability] = ()) -> Limits:
    """The limits on a tile, or on a patch (None), once the abilities have changed them."""
    limits: Limits
    if planet.covered:
        limits = (
            Avoid("placement.overlap", planet.covered, _OVERLAP),
            Cover("placement.adjacent", grid.neighbours(planet.covered), _APART),
        )
    else:
        limits = (Cover("placement.edge", planet.board.edge, _EDGE),)
    for ability in abilities:
        limits = ability.limits(planet, tile, limits)
    return limits


def patch_squares(planet: Planet, limits: Limits) -> int:
    allowed = planet.board.squares
    for limit in limits:
        allowed &= limit.corners(PATCH)
    return allowed


class Placements(LazyActions[Place]):
    """The placements of some tiles, each under its limits, that lie on the planet.

    A face is tried on all squares at once. Only the placement that is asked for is built.
    """

    def __init__(
        self, planet: Planet, tiles: Iterable[tuple[Tile, Limits]], flips: bool = True
    ) -> None:
        # Each face that fits, with a bit wherever the top left of its box may go.
        self.groups: list[tuple[Tile, Face, int]] = []
        self.size = 0
        for tile, limits in tiles:
            self._add(planet.board.squares, tile, limits, flips)

    def _add(self, free: int, tile: Tile, limits: Limits, flips: bool) -> None:
        of_outline, of_face = [], []
        for limit in limits:
            if type(limit) is Avoid:
                free &= ~limit.squares
            elif type(limit) is AvoidWith:
                of_face.append(limit)
            else:
                of_outline.append(limit)
        for faces in tile.outlines:
            fitting = -1
            for offset in faces[0].offsets:
                fitting &= free >> offset
            if not fitting:
                continue
            for limit in of_outline:
                fitting &= limit.corners(faces[0])
            for face in faces:
                corners = fitting if flips or not face.flipped else 0
                for limit in of_face:
                    corners &= limit.corners(face)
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

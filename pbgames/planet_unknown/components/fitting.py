"""Listing the placements of a tile from bitboards."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pbgames.core.play.actions import LazyActions
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Avoid, AvoidWith, Cover, Limits
from pbgames.planet_unknown.components.tiles import PATCH, Face, Place, Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.planet import Planet

_EDGE = "The first piece must cover a square on the planet's edge."
_OVERLAP = "A piece cannot lie on a square that is already covered."
_APART = "A piece must share a side with one already on the planet. A corner is not enough."


def limits_on(planet: Planet, tile: Tile | None, abilities: Iterable[Ability] = ()) -> Limits:
    """The limits on a tile, or on a patch (None), once the abilities have changed them."""
    limits = _standard_limits(planet.covered, planet.board.edge)
    for ability in abilities:
        limits = ability.limits(planet, tile, limits)
    return limits


@functools.lru_cache(16)
def _standard_limits(covered: int, edge: int) -> Limits:
    if not covered:
        return (Cover("placement.edge", edge, _EDGE),)
    return (
        Avoid("placement.overlap", covered, _OVERLAP),
        Cover("placement.adjacent", grid.neighbours(covered), _APART),
    )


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
        # Faces that fit in the same places, with a bit wherever the top left of the box may go.
        self.groups: list[tuple[Tile, tuple[Face, ...], int, int]] = []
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
            fitting, outline = -1, faces[0]
            for offset in outline.offsets:
                fitting &= free >> offset
            if not fitting:
                continue
            for limit in of_outline:
                fitting &= limit.corners(outline)
            if not fitting:
                continue
            if flips and not of_face:
                count = fitting.bit_count()
                self.groups.append((tile, faces, fitting, count))
                self.size += count * len(faces)
                continue
            for face in faces:
                corners = fitting if flips or not face.flipped else 0
                for limit in of_face:
                    corners &= limit.corners(face)
                self.groups.append((tile, (face,), corners, corners.bit_count()))
                self.size += corners.bit_count()

    def _at(self, index: int) -> Place:
        for tile, faces, corners, count in self.groups:
            if index < count * len(faces):
                for _ in range(index % count):
                    corners &= corners - 1
                return place_at(tile, faces[index // count], (corners & -corners).bit_length() - 1)
            index -= count * len(faces)
        raise IndexError

    def __iter__(self) -> Iterator[Place]:
        for tile, faces, corners, _ in self.groups:
            squares = list(grid.indexes(corners))
            for face in faces:
                for shift in squares:
                    yield place_at(tile, face, shift)


def place_at(tile: Tile, face: Face, shift: int) -> Place:
    return Place(tile, grid.SQUARES[shift + face.handle_offset], face.degrees, face.flipped)

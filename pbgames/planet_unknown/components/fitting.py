"""Listing the placements of a tile from bitboards."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from pbgames.core.play.actions import LazyActions
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Avoid, AvoidWith, Cover, Limits
from pbgames.planet_unknown.components.tiles import LONGEST_TILE, PATCH, Face, Place, Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.planet import Planet

_LOWER = (1 << grid.SIZE * grid.STRIDE) - 1
_UPPER = (grid.SIZE + LONGEST_TILE) * grid.STRIDE  # No shift brings a bit from here into the lower.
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


# A piece lies on the first squares, covers one of the second, and keeps the other limits.
Room: TypeAlias = tuple[int, int, Limits]


def room_for(planet: Planet, tile: Tile | None, abilities: Iterable[Ability] = ()) -> Room:
    limits = limits_on(planet, tile, abilities)
    free, wanted, other = planet.board.squares, None, []
    for limit in limits:
        if type(limit) is Avoid:
            free &= ~limit.squares
        elif type(limit) is Cover and wanted is None:
            wanted = limit.squares
        else:
            other.append(limit)
    return free, -1 if wanted is None else wanted, tuple(other)


def usual_room(planet: Planet, abilities: Iterable[Ability]) -> Room:
    """A faster `room_for`, for abilities that have no `limits` of their own."""
    board, covered = planet.board, planet.covered
    if not covered:
        return board.squares, board.edge, ()
    free = board.squares ^ covered
    for ability in abilities:
        if ability.frees_placement:
            return free, free, ()
    return free, grid.neighbours(covered), ()


def _bars(free: int) -> tuple[int, ...]:
    """Where each of `tiles.BARS` fits."""
    across, down = free & free >> 1, free & free >> grid.STRIDE
    return across, down, across & across >> 1, down & down >> grid.STRIDE


class Placements(LazyActions[Place]):
    """The placements of some tiles, each in its room.

    A face is tried on all squares at once. Only the placement that is asked for is built.

    One number holds two bitboards: the free squares, and above them those that are free but not
    wanted. A piece may go where it fits the lower and not the upper, so one pass tries both.
    """

    def __init__(self, rooms: Iterable[tuple[Tile, Room]], flips: bool = True) -> None:
        # Faces that fit in the same places, with a bit wherever the top left of the box may go.
        self.groups: list[tuple[Tile, tuple[Face, ...], int, int]] = []
        size, known = 0, None
        for tile, room in rooms:
            if room is not known:
                free, wanted, other = known = room
                upper = free ^ (free & wanted)
                bars, by_face = _bars(free | upper << _UPPER), other or not flips
            for (first, start), rest, faces in tile.outlines:
                fitting = bars[first] >> start
                for bar, offset in rest:
                    fitting &= bars[bar] >> offset
                corners = (fitting & _LOWER) ^ (fitting >> _UPPER) if upper else fitting
                if not corners:
                    continue
                if by_face:
                    size += self._add_by_face(tile, faces, corners, other, flips)
                else:
                    count = corners.bit_count()
                    self.groups.append((tile, faces, corners, count))
                    size += count * len(faces)
        self.size = size

    def _add_by_face(
        self, tile: Tile, faces: tuple[Face, ...], fitting: int, limits: Limits, flips: bool
    ) -> int:
        for limit in limits:
            if type(limit) is not AvoidWith:
                fitting &= limit.corners(faces[0])
        of_face = [limit for limit in limits if type(limit) is AvoidWith]
        added = 0
        for face in faces if fitting else ():
            corners = fitting if flips or not face.flipped else 0
            for limit in of_face:
                corners &= limit.corners(face)
            self.groups.append((tile, (face,), corners, corners.bit_count()))
            added += corners.bit_count()
        return added

    def _at(self, index: int) -> Place:
        for tile, faces, corners, count in self.groups:
            if index < count * len(faces):
                return place_at(tile, faces[index // count], grid.nth_index(corners, index % count))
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


def patch_squares(room: Room) -> int:
    free, wanted, other = room
    allowed = free & wanted
    for limit in other:
        allowed &= limit.corners(PATCH)
    return allowed

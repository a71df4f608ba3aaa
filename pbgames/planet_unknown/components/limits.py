"""Limits on where a piece may go. Each is stated once, for listing and for refusing."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TypeAlias

import msgspec

from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Face


class Limit(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    rule: str
    squares: int
    reason: str

    def corners(self, face: Face) -> int:
        """A bit wherever the top left of the face's box may go, as far as this limit cares."""
        raise NotImplementedError


Limits: TypeAlias = tuple[Limit, ...]


def touching(offsets: Iterable[int], squares: int) -> int:
    """The corners from which a piece with these offsets covers one of `squares`."""
    corners = 0
    for offset in offsets:
        corners |= squares >> offset
    return corners


class Cover(Limit, frozen=True):
    """The piece must cover at least one of the squares."""

    def corners(self, face: Face) -> int:
        return touching(face.offsets, self.squares)


class Avoid(Limit, frozen=True):
    """The piece must cover none of the squares."""

    def corners(self, face: Face) -> int:
        return ~touching(face.offsets, self.squares)


class AvoidWith(Limit, frozen=True):
    """One terrain of the piece, or only its icon, must cover none of the squares."""

    terrain: str
    icon_only: bool = False

    def corners(self, face: Face) -> int:
        part = face.terrain[INDEX[self.terrain]] & (face.icons if self.icon_only else -1)
        return ~touching(grid.indexes(part), self.squares)


class OneSide(Limit, frozen=True):
    """The piece must lie wholly on the squares, or wholly off them."""

    def corners(self, face: Face) -> int:
        return ~(touching(face.offsets, self.squares) & touching(face.offsets, ~self.squares))


def broken(limits: Iterable[Limit], face: Face, shift: int) -> Refusal | None:
    for limit in limits:
        if not limit.corners(face) >> shift & 1:
            return Refusal(limit.rule, limit.reason)
    return None


@functools.lru_cache(16)
def without(limits: Limits, rule: str) -> Limits:
    return tuple([limit for limit in limits if limit.rule != rule])

"""The rings, their links, and how far a drive can fly over them. Engine and planner share this."""

import functools
import heapq
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from pbgames.authoring import Error
from pbgames.escape_velocity.components.places import PLANETS


class Space(NamedTuple):
    """A space of the map, written `ring:step`. Both count from 0: outwards, counter-clockwise."""

    ring: int
    step: int

    def __str__(self) -> str:
        return f"{self.ring}:{self.step}"

    @classmethod
    def read(cls, word: str) -> "Space":
        if not (found := re.fullmatch(r"([0-9]{1,3}):([0-9]{1,3})", word)):
            raise Error(f"Expected a space such as 4:0 (ring, then step), not {word!r}.")
        return cls(int(found[1]), int(found[2]))


class Drive(NamedTuple):
    """A shuttle technology, as movement sees it."""

    move: int
    slow_beyond_mars: bool = False
    earth_gap: int = 0
    tow: int = 0  # What a step within the gap costs, or 0 if it is forbidden.


Sky: TypeAlias = Mapping[str, Space]
Planets: TypeAlias = tuple[Space, ...]
Path: TypeAlias = tuple[Space, ...]
# For each space reached: the drive's steps left, the extra steps left, and the space before.
_Coast: TypeAlias = dict[Space, tuple[int, int, Space]]
_EARTH = PLANETS.index("earth")


def planets_of(sky: Sky) -> Planets:
    return sky["mercury"], sky["venus"], sky["earth"], sky["mars"]


def assists(path: Path, sky: Sky) -> tuple[str, ...]:
    """The planets that a path enters and flies on from."""
    planets, between = planets_of(sky), path[1:-1]
    passed = dict.fromkeys(filter(planets.__contains__, between))
    return tuple([PLANETS[planets.index(space)] for space in passed]) if passed else ()


class Orbits:
    """Sets of spaces are bit masks, in the order of `spaces`."""

    def __init__(self, sizes: tuple[int, ...], mars_ring: int) -> None:
        self.sizes = sizes
        self.mars_ring = mars_ring
        self.spaces = tuple(Space(ring, i) for ring, size in enumerate(sizes) for i in range(size))
        self._rings = [[s for s in self.spaces if s.ring == ring] for ring in range(len(sizes))]
        self.bit = {space: 1 << index for index, space in enumerate(self.spaces)}
        links: dict[Space, set[Space]] = {space: set() for space in self.spaces}
        for space in self.spaces:
            for other in (self.turned(space, 1), *self._inward(space)):
                links[space].add(other)
                links[other].add(space)
        self.links = {space: tuple(sorted(others)) for space, others in links.items()}
        self.distances = functools.cache(self._distances)
        self._within = functools.cache(self._near)
        self.reach = functools.lru_cache(1 << 16)(self._reach)
        self.unassisted = functools.lru_cache(64)(self._unassisted)
        self._coast = functools.lru_cache(1 << 13)(self._search)

    def __reduce__(self) -> tuple[object, ...]:
        return orbits_of, (self.sizes, self.mars_ring)

    def _inward(self, space: Space) -> Iterator[Space]:
        if space.ring:
            size, inner = self.sizes[space.ring], self.sizes[space.ring - 1]
            yield Space(space.ring - 1, (2 * space.step * inner + size) // (2 * size) % inner)

    def turned(self, space: Space, steps: int) -> Space:
        """The space that lies `steps` further counter-clockwise."""
        ring, step = space
        return self._rings[ring][(step + steps) % self.sizes[ring]]

    def apart(self, one: Space, other: Space) -> float:
        """The angle between two spaces, as a share of a whole turn."""
        turn = (one.step / self.sizes[one.ring] - other.step / self.sizes[other.ring]) % 1
        return min(turn, 1 - turn)

    def later(self, sky: Sky, rounds: int) -> dict[str, Space]:
        return {body: self.turned(space, rounds) for body, space in sky.items()}

    def unpack(self, mask: int) -> Iterator[Space]:
        while mask:
            lowest = mask & -mask
            yield self.spaces[lowest.bit_length() - 1]
            mask ^= lowest

    def nth(self, mask: int, index: int) -> Space:
        """One of `unpack(mask)`, without making the others."""
        bits = f"{mask:b}"
        higher = bits.rsplit("1", index + 1)[0]
        return self.spaces[len(bits) - len(higher) - 1]

    def _distances(self, start: Space) -> dict[Space, int]:
        """How many links lie between `start` and each space."""
        found, queue = {start: 0}, [start]
        for space in queue:
            for other in self.links[space]:
                if other not in found:
                    found[other] = found[space] + 1
                    queue.append(other)
        return found

    def _near(self, centre: Space, gap: int) -> frozenset[Space]:
        return frozenset(space for space, far in self.distances(centre).items() if far <= gap)

    def _reach(self, drive: Drive, start: Space, planets: Planets, extra: int) -> int:
        """Where one move can end, gravity assists and `extra` steps included."""
        mask = 0
        for spaces, _ in self._chained(drive, start, planets, extra):
            mask |= spaces
        return mask

    def _unassisted(self, drive: Drive) -> list[int]:
        """For each space, where one move can end if no planet is near enough to matter."""
        reaches = []
        for start in self.spaces:
            is_slowed = drive.slow_beyond_mars and start.ring > self.mars_ring
            steps = min(drive.move, 1) if is_slowed else drive.move
            reaches.append(self._search(drive, None, start, steps, 0)[0])
        return reaches

    def path(self, drive: Drive, start: Space, end: Space, planets: Planets, extra: int) -> Path:
        """The shortest way to fly one move from `start` to `end`, or () if there is none."""
        best: Path = ()
        for _, chain in self._chained(drive, start, planets, extra):
            if end in chain[-1]:
                path = _traced(chain, end)
                if len(path) - 1 == self.distances(start)[end]:
                    return path  # None can be shorter.
                if not best or len(path) < len(best):
                    best = path
        return best

    def _chained(
        self, drive: Drive, start: Space, planets: Planets, extra: int
    ) -> Iterator[tuple[int, tuple[_Coast, ...]]]:
        """A move is a chain of coasts, each from the planet whose assist ended the one before.

        Each chain comes with the spaces that its last coast reaches.
        """
        steps, slow, earth_gap, _ = drive
        earth = planets[_EARTH] if earth_gap else None
        if slow and start.ring > self.mars_ring:
            steps = min(steps, 1)
        waiting: list[tuple[Space, int, int, Planets, tuple[_Coast, ...]]]
        waiting = [(start, steps, extra, (start,), ())]
        for origin, left, spare, spent, before in waiting:
            mask, coast = self._coast(drive, earth, origin, left, spare)
            chain = (*before, coast)
            yield mask, chain
            for planet in planets:
                if planet in coast and planet not in spent:
                    left, spare, _ = coast[planet]
                    waiting.append((planet, left + 1, spare, (*spent, planet), chain))

    def _search(
        self, drive: Drive, earth: Space | None, start: Space, left: int, spare: int
    ) -> tuple[int, _Coast]:
        """Every space within the steps left, with no assist on the way."""
        near_earth = self._within(earth, drive.earth_gap) if earth else frozenset()
        coast: _Coast = {}
        queue = [(-left - spare, left, spare, start, start)]
        while queue:
            _, left, spare, space, before = heapq.heappop(queue)
            if space in coast:
                continue
            coast[space] = left, spare, before
            if not left and not spare:
                continue
            for other in self.links[space]:
                if other in coast:
                    continue
                cost = drive.tow if space in near_earth or other in near_earth else 1
                if not cost or cost > left + spare:
                    continue
                # The drive's own steps are spent first.
                rest, extra = (left - cost, spare) if cost <= left else (0, left + spare - cost)
                if drive.slow_beyond_mars and other.ring > self.mars_ring:
                    rest = 0
                heapq.heappush(queue, (-rest - extra, rest, extra, other, space))
        return sum(map(self.bit.__getitem__, coast)), coast


def _traced(coasts: tuple[_Coast, ...], end: Space) -> Path:
    path, here = [end], end
    for coast in coasts[::-1]:
        while (before := coast[here][2]) != here:
            path.append(here := before)
    return tuple(path[::-1])


# Variants of a game mostly share their map, and with it what has been worked out on it.
@functools.lru_cache(8)
def orbits_of(sizes: tuple[int, ...], mars_ring: int) -> Orbits:
    return Orbits(sizes, mars_ring)

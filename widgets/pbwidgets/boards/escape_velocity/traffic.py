"""The shuttles on the map. Each stands beside its space, on a tether, clear of all the others."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.position.state import Position
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.escape_velocity.system import ROUNDS_AHEAD, System
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer, Stamp
from pbwidgets.drawing.shapes import Point, polar

APART = 21  # Between the centres of two markers.
_TETHERS = (14, 22, 31, 42, 54, 68)
_CLEAR_OF_SPACES, _CLEAR_OF_GHOSTS, _CLEAR_OF_BODIES = 11.5, 19, 20


class Marker(NamedTuple):
    """A shuttle of the seat on show, or all that one rival has on a space."""

    seat: int
    numbers: tuple[int, ...]
    space: Space


class Traffic:
    def __init__(self, system: System) -> None:
        self.system = system
        self._berths = functools.cache(self._find_berths)
        self._placed = functools.lru_cache(8)(self._place)

    def markers(self, state: Position, shown: int) -> dict[Marker, Point]:
        found = []
        for seat in sorted(state.seats, key=lambda seat: seat != shown):
            crowds = defaultdict[Space, list[int]](list)
            for number, shuttle in enumerate(state.players[seat].shuttles, 1):
                if shuttle.space and seat == shown:
                    found.append(Marker(seat, (number,), shuttle.space))
                elif shuttle.space:
                    crowds[shuttle.space].append(number)
            found += [Marker(seat, tuple(crowd), space) for space, crowd in crowds.items()]
        return self._placed(tuple(found), tuple(state.sky.items()))

    def _find_berths(self, space: Space) -> list[Point]:
        """The points round a space that hide no other, the nearest and the most outward first."""
        system, centre = self.system, self.system.at(space)
        others = map(system.at, system.orbits.spaces)
        near = [at for at in others if math.dist(at, centre) < _TETHERS[-1] + _CLEAR_OF_SPACES]
        turns = sorted((math.tau * i / 16 for i in range(-7, 9)), key=abs)
        points = (
            polar(far, system.angle(space) + turn, *centre) for far in _TETHERS for turn in turns
        )
        inside = [at for at in points if math.dist(at, system.sun) < system.radii[-1] + 2]
        clear = [at for at in inside if not _is_near(at, near, _CLEAR_OF_SPACES)]
        return [(round(x, 1), round(y, 1)) for x, y in clear + inside]

    def _place(
        self, markers: tuple[Marker, ...], sky: tuple[tuple[str, Space], ...]
    ) -> dict[Marker, Point]:
        system = self.system
        bodies = [system.sun, *(system.at(space) for _, space in sky)]
        ghosts = [system.at(space) for space in system.ghosts(dict(sky), ROUNDS_AHEAD)]
        names = [box.inset(-9) for box in system.name_boxes(dict(sky)).values()]
        placed: dict[Marker, Point] = {}

        def is_free(at: Point) -> bool:
            if _is_near(at, placed.values(), APART) or _is_near(at, bodies, _CLEAR_OF_BODIES):
                return False
            if _is_near(at, ghosts, _CLEAR_OF_GHOSTS):
                return False
            x, y = at
            return not any(b.left < x < b.right and b.top < y < b.bottom for b in names)

        for marker in markers:
            berths = self._berths(marker.space)
            placed[marker] = next(filter(is_free, berths), system.at(marker.space))
        return placed

    def draw(self, paint: Painter, before: Position | None, rounds: int) -> None:
        """Each shuttle glides from where it was `before`, which is `rounds` System Updates ago."""
        layer, system = paint.scene["shuttles"], self.system
        placed = self.markers(paint.state, paint.seat)
        motions = {}
        for marker, at in placed.items():
            seat, numbers, space = marker
            was = before.players[seat].shuttles[numbers[0] - 1].space if before else None
            motions[marker] = system.glide(was, space, rounds)
            with layer.moving(motions[marker]):
                _draw_tether(layer, paint.state, marker, system.at(space), at)
        for marker, at in placed.items():
            with layer.moving(motions[marker]):
                _draw_marker(paint, marker, *at)
            _add_spot(paint, marker, *at)


def _is_near(point: Point, others: Iterable[Point], gap: float) -> bool:
    return any(math.dist(point, other) < gap for other in others)


def _draw_tether(layer: Layer, state: Position, marker: Marker, start: Point, end: Point) -> None:
    colour = p.SEATS[marker.seat]
    if state.body_at(marker.space):
        start = polar(9, math.atan2(end[1] - start[1], end[0] - start[0]), *start)
    else:
        layer.stamp("disc", *start, 5.5, colour)
    layer.line(start, end, colour, 1.3)


def _draw_marker(paint: Painter, marker: Marker, x: float, y: float) -> None:
    """A hull has its shuttle's number. A rival's disc has its owner's, as on the players' tabs."""
    layer, (seat, numbers, _) = paint.scene["shuttles"], marker
    if seat == paint.seat:
        art.shuttle(layer, p.SEATS[seat], numbers[0], x, y - 2, 17)
    else:
        for behind in range(min(len(numbers), 3) - 1, 0, -1):
            layer.stamp("disc", x + 2.2 * behind, y - 1 - behind, 14, p.SEATS[seat], p.INK)
        art.badge(layer, seat + 1, x, y - 1, p.SEATS[seat])
    shuttles = [paint.state.players[seat].shuttles[number - 1] for number in numbers]
    load = [("box", cube) for shuttle in shuttles for cube in shuttle.cubes]
    load += [("colonist", shuttle.colonist) for shuttle in shuttles if shuttle.colonist]
    pitch = min(6, 20 / max(len(load), 1))
    for index, (shape, name) in enumerate(load):
        left = x + pitch * (index - (len(load) - 1) / 2)
        layer.stamp(shape, left, y + 8.5, 6, art.COLOURS[name], p.INK, stroke=0.7)


def _add_spot(paint: Painter, marker: Marker, x: float, y: float) -> None:
    (seat, numbers, _), state, pointer = marker, paint.state, paint.pointer
    shuttles, name = state.players[seat].shuttles, state.names[seat]
    tip = "\n".join(f"{name}'s shuttle {n}: {words.load(shuttles[n - 1])}." for n in numbers)
    own = seat == paint.seat == pointer.seat and bool(pointer.legal)
    if own and numbers[0] == pointer.shuttle:
        paint.scene["reach"].stamp("disc", x, y, 26, p.fade(p.GOLD, 0.2), p.GOLD, stroke=2)
    title = f"Shuttle {numbers[0]}" if seat == paint.seat else f"{name}'s shuttles"
    target = Target("shuttle", "map", "", numbers[0]) if own else None
    paint.scene.spot(Stamp("disc", x, y, 16, 16), target, tip=tip, title=title, on_map=True)

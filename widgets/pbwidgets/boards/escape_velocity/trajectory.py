"""A route as one smooth curve round the Sun. The links that it really takes zigzag."""

import itertools
import math
from collections.abc import Iterator

from pbgames.escape_velocity import Route, Space
from pbgames.escape_velocity.planner import Leg
from pbwidgets.boards.escape_velocity.system import System
from pbwidgets.drawing.shapes import Point, polar

_PIECES = 14


def assist_spaces(system: System, leg: Leg) -> list[Space]:
    """Where a leg swings past a planet."""
    rings = {system.game.first_sky[planet].ring for planet in leg.assists}
    return [space for space in leg.path[1:-1] if space.ring in rings]


def curves(system: System, route: Route) -> list[list[Point]]:
    """The points of each leg. The curve passes through every stop and every assist."""
    if not route.legs:
        return []
    at = route.legs[0].start
    angles, radii, legs = [system.angle(at)], [system.radii[at.ring]], []
    for index, leg in enumerate(route.legs):
        angle, turns = angles[-1], assist_spaces(system, leg)
        for step, space in enumerate(leg.path):
            angle += system.turn(at, space)
            at = space
            if (step and space in turns) or step == len(leg.path) - 1:
                angles.append(angle)
                radii.append(system.radii[space.ring])
                legs.append(index)
    found: list[list[Point]] = [[] for _ in route.legs]
    for index, rs, turned in zip(legs, _eased(radii), _eased(angles), strict=True):
        found[index] += [polar(r, angle, *system.sun) for r, angle in zip(rs, turned, strict=True)]
    return found


def _eased(values: list[float]) -> list[list[float]]:
    """A cubic from each value to the next. Slopes are harmonic means, so it never overshoots."""
    rises = [end - start for start, end in itertools.pairwise(values)]
    inner = [2 * a * b / (a + b) if a * b > 0 else 0 for a, b in itertools.pairwise(rises)]
    slopes = [rises[0], *inner, rises[-1]]
    return [
        [
            start + rise * t * t * (3 - 2 * t) + t * (1 - t) * (out * (1 - t) - into * t)
            for t in (piece / _PIECES for piece in range(_PIECES + 1))
        ]
        for start, rise, out, into in zip(values, rises, slopes, slopes[1:], strict=False)
    ]


def spaced(curve: list[Point], gap: float) -> Iterator[Point]:
    """Points along a curve, `gap` apart."""
    ahead = gap
    for (x0, y0), (x1, y1) in itertools.pairwise(curve):
        length = math.hypot(x1 - x0, y1 - y0)
        while ahead < length:
            yield x0 + (x1 - x0) * ahead / length, y0 + (y1 - y0) * ahead / length
            ahead += gap
        ahead -= length


def sweep(system: System, leg: Leg) -> float:
    """How far round the Sun a leg goes. That may be the long way."""
    return sum(system.turn(*step) for step in itertools.pairwise((leg.start, *leg.path)))


def heading(start: Point, end: Point) -> float:
    """The angle that turns an upright shuttle to point from `start` to `end`."""
    return math.atan2(end[1] - start[1], end[0] - start[0]) + math.pi / 2 if start != end else 0

"""Plane geometry in millimetres, with y downwards. Hexagons have a corner at the top.

A building is an upright square, however its hexagon is turned.
"""

import math
from collections.abc import Iterable
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Segment: TypeAlias = tuple[Point, Point]
Stretch: TypeAlias = tuple[float, float]  # A part of a segment, from 0 (its start) to 1.

_SIDES = [(math.cos(i * math.tau / 6), math.sin(i * math.tau / 6)) for i in range(6)]
_SQUARE_SIDES = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
_SLACK = 1e-6


def centre(q: int, r: int, width: float) -> Point:
    return width * (q + r / 2), width * r * _SIDES[1][1]


def turned(point: Point, sixths: int) -> Point:
    (x, y), (cos, sin) = point, _SIDES[sixths % 6]
    return x * cos - y * sin, x * sin + y * cos


def on_hexagon(point: Point, width: float) -> bool:
    return all(point[0] * nx + point[1] * ny <= width / 2 for nx, ny in _SIDES)


def overlap(one: Point, other: Point, side: float) -> bool:
    """Whether two squares of a hexagon overlap, in any way that it can be turned."""
    apart = (one[0] - other[0], one[1] - other[1])
    return any(max(map(abs, turned(apart, sixths))) < side for sixths in range(3))


def between_edges(one: Point, other: Point, side: float) -> Segment:
    """The part of the line through two squares' centres that lies between them."""
    dx, dy = other[0] - one[0], other[1] - one[1]
    inside = side / 2 / max(abs(dx), abs(dy), _SLACK)
    return (
        (one[0] + dx * inside, one[1] + dy * inside),
        (other[0] - dx * inside, other[1] - dy * inside),
    )


def over_hexagon(segment: Segment, middle: Point, width: float) -> Stretch | None:
    return _clip(segment, middle, _SIDES, width / 2 + _SLACK)


def over_square(segment: Segment, middle: Point, side: float) -> bool:
    return _clip(segment, middle, _SQUARE_SIDES, side / 2 - _SLACK) is not None


def _clip(segment: Segment, middle: Point, sides: Iterable[Point], reach: float) -> Stretch | None:
    """The part of a segment inside the shape whose sides are all `reach` from `middle`."""
    (x0, y0), (x1, y1) = segment
    first, last = 0.0, 1.0
    for nx, ny in sides:
        room = reach - (x0 - middle[0]) * nx - (y0 - middle[1]) * ny
        speed = (x1 - x0) * nx + (y1 - y0) * ny
        if speed > 0:
            last = min(last, room / speed)
        elif speed < 0:
            first = max(first, room / speed)
        elif room < 0:
            return None
        if last - first < _SLACK:
            return None
    return first, last


def covers(stretches: Iterable[Stretch]) -> bool:
    """Whether these parts leave no gap in their segment."""
    reached = 0.0
    for first, last in sorted(stretches):
        if first > reached + _SLACK:
            return False
        reached = max(reached, last)
    return reached >= 1 - _SLACK


def cross(one: Segment, other: Segment) -> bool:
    return _straddles(one, other) and _straddles(other, one)


def _straddles(line: Segment, ends: Segment) -> bool:
    (x0, y0), (x1, y1) = line
    left, right = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends)
    return left * right < -_SLACK

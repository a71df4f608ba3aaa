"""Outlines in a unit box, centred on (0, 0) with y downwards. An outline has one or more parts."""

import math
from collections.abc import Sequence
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = Sequence[Sequence[Point]]


def polar(radius: float, angle: float, x: float = 0, y: float = 0) -> Point:
    """Angles are in radians, clockwise from the right."""
    return x + radius * math.cos(angle), y + radius * math.sin(angle)


def arc(
    radius: float, start: float, end: float, x: float = 0, y: float = 0, steps: int = 16
) -> list[Point]:
    return [polar(radius, start + (end - start) * i / steps, x, y) for i in range(steps + 1)]


def ring_of(radii: Sequence[float], x: float = 0, y: float = 0) -> list[Point]:
    """A corner at each radius, evenly spaced from the top: polygons, stars, cogs and rocks."""
    return [polar(r, math.tau * (i / len(radii) - 0.25), x, y) for i, r in enumerate(radii)]


def path(text: str) -> Outline:
    """Parts split by '|', each a list of 'x,y' corners on a grid from 0 to 10."""
    corners = ([corner.split(",") for corner in part.split()] for part in text.split("|"))
    return [[(float(x) / 10 - 0.5, float(y) / 10 - 0.5) for x, y in part] for part in corners]


SHAPES: dict[str, Outline] = {
    "box": path("0,0 10,0 10,10 0,10"),
    "disc": [ring_of([0.5] * 24)],
    "globe": [ring_of([0.5] * 96)],
    "hexagon": [ring_of([0.5] * 6)],
    "star": [ring_of([0.5, 0.22] * 5)],
    "spark": [ring_of([0.5, 0.17] * 4)],
    "arrow": path("1,0 10,5 1,10 3.5,5"),
    "cross": path("0,1.6 1.6,0 5,3.4 8.4,0 10,1.6 6.6,5 10,8.4 8.4,10 5,6.6 1.6,10 0,8.4 3.4,5"),
    "tick": path("0,5.6 1.6,4 3.8,6.2 8.4,1.2 10,2.8 3.8,9.2"),
}

"""Where a hexagon's land ends. Its edges and squares settle that, for the rules and the picture."""

import math

from pbgames.living_planet.components.geometry import Point
from pbgames.living_planet.components.pack import HexagonEntry

# How far the land reaches towards a corner between two sea edges, in widths of the hexagon.
_OPEN_WATER, _SHORT_OF_SEA_SQUARE, _PAST_LAND_SQUARE = 0.23, 0.13, 0.17
_BAY = 0.95  # Between two corners, as a share of the nearer shore.


def shoreline(entry: HexagonEntry, width: float) -> list[Point]:
    """The land's outline round the centre of the unturned hexagon: an edge, then a corner."""
    if not entry.has_land:
        return []
    corners = [_reach(entry, corner, width) for corner in range(6)]
    points = []
    for side, edge in enumerate(entry.edges):
        bay = _BAY * min(corners[side - 1], corners[side], width / 3)
        for radius, twelfths in ((bay if edge == "S" else width / 2, 0), (corners[side], 1)):
            angle = (2 * side + twelfths) * math.tau / 12
            points.append((radius * math.cos(angle), radius * math.sin(angle)))
    return points


def _reach(entry: HexagonEntry, corner: int, width: float) -> float:
    if entry.edges[corner] != "S" or entry.edges[(corner + 1) % 6] != "S":
        return width / math.sqrt(3)
    for square in entry.squares:
        if _sector(square.at, 6) == corner:
            if square.terrain == "sea":
                return width * _SHORT_OF_SEA_SQUARE
            beyond = 0 if square.terrain == "coast" else width * _PAST_LAND_SQUARE
            return math.hypot(*square.at) + beyond
    return width * _OPEN_WATER


def _sector(point: Point, parts: int) -> int:
    return math.floor(math.atan2(point[1], point[0]) / math.tau * parts) % parts


def on_land(point: Point, outline: list[Point]) -> bool:
    if not outline:
        return False
    sector = _sector(point, 12)
    (x0, y0), (x1, y1) = outline[sector], outline[(sector + 1) % 12]
    return (x1 - x0) * (point[1] - y0) - (y1 - y0) * (point[0] - x0) >= -1e-3

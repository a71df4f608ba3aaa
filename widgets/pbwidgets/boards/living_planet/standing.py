"""Where on its hexagon each unit is drawn."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from pbgames.living_planet.components import geometry, shores
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.components.planet import Tile
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.living_planet import hexagons
from pbwidgets.drawing.shapes import Point, polar

if TYPE_CHECKING:
    from pbwidgets.boards.living_planet.planet import MapPicture

Who: TypeAlias = tuple[int, str]
Where: TypeAlias = tuple[float, float, float]  # And how large.


def standing(picture: MapPicture, state: Position, only: str = "") -> dict[Who, Where]:
    """`only` names a hexagon. Passengers come last, so that they are drawn on their ships."""
    tiles, width = picture.planet.tiles, picture.width
    places, passengers = dict[Who, Where](), dict[Who, Who]()
    crowds: dict[tuple[str, bool], list[Who]] = {}
    for seat, units in enumerate(state.units):
        for name, unit in units.items():
            if unit.hexagon not in tiles or only not in ("", unit.hexagon):
                continue
            if unit.aboard:
                passengers[seat, name] = seat, unit.aboard
            elif unit.site:
                box = picture.square(unit.site)
                x, y = box.right - box.width * 0.1, box.bottom - box.width * 0.14
                places[seat, name] = x, y, width * 0.155
            else:
                moored = kind_of(name) == "ship" and tiles[unit.hexagon].entry.has_land
                crowds.setdefault((unit.hexagon, moored), []).append((seat, name))
    for (hexagon, moored), crowd in crowds.items():
        spots = _fleet if moored else _huddle
        places |= zip(crowd, spots(picture, tiles[hexagon], len(crowd)), strict=False)
    for who, ship in passengers.items():
        x, y, size = places[ship]
        places[who] = x + size * 0.42, y - size * 0.5, size * 0.72
    return places


def _huddle(picture: MapPicture, tile: Tile, number: int) -> Iterator[Where]:
    (x, y), width = picture.at(tile.centre), picture.width
    columns = math.ceil(math.sqrt(number * 1.3)) if number > 2 else number
    rows, size = math.ceil(number / columns), width * min(0.17, 0.36 / columns)
    for index in range(number):
        row, column = divmod(index, columns)
        dx, dy = (column - (columns - 1) / 2) * size * 1.05, (row - (rows - 1) / 2) * size
        yield x + dx, y + width * 0.06 * tile.entry.has_land + dy, size


def _fleet(picture: MapPicture, tile: Tile, number: int) -> Iterator[Where]:
    """Ships lie near the rim, in the open water furthest from squares, icons and units."""
    scale = picture.pack.scale.hexagon
    shore = shores.shoreline(tile.entry, scale)
    rim = [polar(scale * (0.48 if n % 2 else 0.41), n * math.tau / 12) for n in range(12)]
    water = [p for p in rim if not shores.on_land(geometry.turned(p, -tile.sixths), shore)] or rim
    taken: list[Point] = [geometry.turned(square.at, tile.sixths) for square in tile.entry.squares]
    reach = picture.pack.scale.square * 0.4
    occupants = [(x + reach, y + reach) for x, y in taken]
    taken += hexagons.icon_corners(taken, (0, 0), scale)[: len(tile.entry.cataclysms)] + occupants
    for _ in range(number):
        dx, dy = max(water, key=lambda p: min(math.dist(p, other) for other in taken))
        taken.append((dx, dy))
        yield *picture.at((tile.centre[0] + dx, tile.centre[1] + dy)), picture.width * 0.135

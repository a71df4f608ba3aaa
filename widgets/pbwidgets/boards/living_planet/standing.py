"""Where on its hexagon each unit is drawn."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from pbgames.living_planet.components import geometry, shores
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.components.planet import Tile
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.living_planet import hexagons
from pbwidgets.boards.living_planet.layout import HEXAGON
from pbwidgets.drawing.shapes import Point, polar

if TYPE_CHECKING:
    from pbwidgets.boards.living_planet.planet import MapPicture

Who: TypeAlias = tuple[int, str]
Where: TypeAlias = tuple[float, float, float]  # And how large.
SIZE = 16  # The least on which a seat's number reads.
_APART = 12  # Two units this far apart leave both their numbers clear.


def standing(picture: MapPicture, state: Position) -> dict[Who, Where]:
    """Passengers come last, so that they are drawn on their ships."""
    tiles = picture.planet.tiles
    places, passengers = dict[Who, Where](), dict[Who, Who]()
    crowds: dict[tuple[str, bool], list[Who]] = {}
    for seat, units in enumerate(state.units):
        for name, unit in units.items():
            if unit.hexagon not in tiles:
                continue
            if unit.aboard:
                passengers[seat, name] = seat, unit.aboard
            elif unit.site:
                box = picture.square(unit.site)
                x, y = box.right - box.width * 0.1, box.bottom - box.width * 0.14
                places[seat, name] = x, y, SIZE
            else:
                moored = kind_of(name) == "ship" and tiles[unit.hexagon].entry.has_land
                crowds.setdefault((unit.hexagon, moored), []).append((seat, name))
    for (hexagon, moored), crowd in crowds.items():
        spots = _fleet if moored else _huddle
        places |= zip(crowd, spots(picture, tiles[hexagon], len(crowd)), strict=False)
    for who, ship in passengers.items():
        x, y, size = places[ship]
        places[who] = x + size * 0.5, y - size * 0.62, size * 0.9
    return places


def _huddle(picture: MapPicture, tile: Tile, number: int) -> Iterator[Where]:
    """Two have room in the middle. Any more stand wherever they hide least."""
    x, y = picture.at(tile.centre)
    low = 6 * tile.entry.has_land
    places: tuple[Point, ...] = ((0, low),) if number == 1 else ((-6.5, low), (6.5, low))
    if number > 2:
        squares = [picture.at(geometry.turned(s.at, tile.sixths)) for s in tile.entry.squares]
        if tile.entry.has_land:
            icons = hexagons.icon_corners(squares, (0, 0), HEXAGON)[: len(tile.entry.cataclysms)]
        else:
            icons = [polar(HEXAGON * 0.37, side * math.tau / 6) for side in range(6)]
        places = _standing_room(places, tuple(squares), tuple(icons), number)
    for dx, dy in places:
        yield x + dx, y + dy, SIZE


@functools.lru_cache(256)
def _standing_room(
    first: tuple[Point, ...], squares: tuple[Point, ...], icons: tuple[Point, ...], number: int
) -> tuple[Point, ...]:
    # Each as its middle, and how near a unit may come across and down.
    taken = [(0.0, -10.0, 17, 13), *((x, y, 21, 17) for x, y in icons)]
    taken += [(x, y, 20, 20) for x, y in squares]

    def cost(at: Point) -> float:
        hidden = sum(
            max(0, across - abs(at[0] - x)) * max(0, down - abs(at[1] - y))
            for x, y, across, down in taken
        )
        return hidden + math.hypot(*at)

    grid = itertools.product(range(-44, 45, 4), range(-48, 49, 4))
    places = list(first)
    for x, y in sorted((at for at in grid if geometry.on_hexagon(at, HEXAGON - 6)), key=cost):
        if all(max(abs(x - other[0]), abs(y - other[1])) >= _APART for other in places):
            places.append((x, y))
            if len(places) == number:
                break
    return tuple(itertools.islice(itertools.cycle(places), number))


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
        yield *picture.at((tile.centre[0] + dx, tile.centre[1] + dy)), SIZE

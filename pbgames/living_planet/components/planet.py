"""The map: placed hexagons, their squares, and the routes between squares. It never changes."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from typing import NamedTuple, Self, TypeAlias

from pbgames.authoring import Error
from pbgames.living_planet.components import geometry, shores
from pbgames.living_planet.components.geometry import Point, Segment
from pbgames.living_planet.components.pack import (
    COLOURS,
    HexagonEntry,
    LivingPlanetPack,
    SquareEntry,
)

# Clockwise from the right, as a hexagon's edges are listed.
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
SIDES = ("east", "south-east", "south-west", "west", "north-west", "north-east")
_CORNERS = ("south-east", "south", "south-west", "north-west", "north", "north-east")
DEGREES = range(0, 360, 60)
TERRAINS = {"D": "desert", "M": "mountain", "S": "sea"}
Die: TypeAlias = tuple[int, int]  # Colour and value.


class Cell(NamedTuple):
    """A place for a hexagon: `q` counts to the right, `r` down and to the right."""

    q: int
    r: int

    def __str__(self) -> str:
        return f"{self.q},{self.r}"

    @classmethod
    def read(cls, word: str) -> Self:
        if not (found := re.fullmatch(r"(-?[0-9]{1,3}),(-?[0-9]{1,3})", word)):
            raise Error(f"Expected a place on the map, such as 1,-1, not {word!r}.")
        return cls(int(found[1]), int(found[2]))


class Tile(NamedTuple):
    cell: Cell
    sixths: int  # How far it is turned clockwise.
    centre: Point
    edges: str  # As it lies.
    sites: tuple[str, ...]
    entry: HexagonEntry


class Site(NamedTuple):
    """A square as it lies on the map. Its name is its hexagon's and its number, as in b07.2."""

    hexagon: str
    at: Point
    square: SquareEntry


class Route(NamedTuple):
    """The straight run between two squares, whatever stands on the map."""

    segment: Segment
    length: float
    size: str | None  # The shortest Pipeline that reaches.
    hexagons: tuple[str, ...] = ()
    over_gap: bool = False
    over_sites: tuple[str, ...] = ()


def turn_edges(edges: str, sixths: int) -> str:
    return edges[6 - sixths :] + edges[: 6 - sixths]


def fits(edges: str, surroundings: str) -> bool:
    return all(other in (edge, ".") for edge, other in zip(edges, surroundings, strict=True))


class Planet:
    """Positions share it, and with it what has been worked out about gaps and routes."""

    def __init__(self, pack: LivingPlanetPack, contacts: int, minor: Collection[str]) -> None:
        """A new hexagon must touch `contacts` others. The `minor` types are no cataclysms."""
        self.pack, self.contacts, self.minor = pack, contacts, minor
        self.tiles: dict[str, Tile] = {}
        self.cells: dict[tuple[int, int], str] = {}
        self.sites: dict[str, Site] = {}
        self.neighbours: dict[str, tuple[str, ...]] = {}
        self.cataclysms: dict[Die, tuple[tuple[str, str], ...]] = {}  # Hexagon and type.
        self.harmless: dict[Die, tuple[tuple[str, str], ...]] = {}
        self.mines: dict[Die, tuple[str, ...]] = {}  # The sites that show a die.
        self._gaps: dict[str, dict[Cell, str]] = {}
        self._routes: dict[tuple[str, str], Route] = {}

    def with_tile(self, name: str, cell: Cell, sixths: int) -> Planet:
        entry, new = self.pack.hexagons[name], Planet(self.pack, self.contacts, self.minor)
        x, y = geometry.centre(cell.q, cell.r, self.pack.scale.hexagon)
        sites = {}
        for number, square in enumerate(entry.squares, 1):
            dx, dy = geometry.turned(square.at, sixths)
            sites[f"{name}.{number}"] = Site(name, (x + dx, y + dy), square)
        tile = Tile(cell, sixths, (x, y), turn_edges(entry.edges, sixths), tuple(sites), entry)
        new.tiles = {**self.tiles, name: tile}
        new.cells = {**self.cells, cell: name}
        new.sites = {**self.sites, **sites}
        touched = self.touching(cell)
        new.neighbours = {**self.neighbours, name: touched}
        for other in touched:
            new.neighbours[other] += (name,)
        new.cataclysms, new.harmless = self.cataclysms.copy(), self.harmless.copy()
        for kind, colour, value in entry.cataclysms:
            die = COLOURS.index(colour), value
            icons = new.harmless if kind in self.minor else new.cataclysms
            icons[die] = (*icons.get(die, ()), (name, kind))
        new.mines = self.mines.copy()
        for site, (_, _, square) in sites.items():
            for colour, value in square.dice:
                die = COLOURS.index(colour), value
                new.mines[die] = (*new.mines.get(die, ()), site)
        return new

    def touching(self, cell: Cell) -> tuple[str, ...]:
        (q, r), at = cell, self.cells.get
        return tuple([name for dq, dr in DIRECTIONS if (name := at((q + dq, r + dr)))])

    def side(self, hexagon: str, cell: Cell) -> int:
        """Which of a hexagon's edges faces an adjacent place."""
        q, r = self.tiles[hexagon].cell
        return DIRECTIONS.index((cell.q - q, cell.r - r))

    def bearing(self, site: str) -> str:
        """Where a square lies on its hexagon. Two that share a corner are numbered as well."""
        tile = self.tiles[self.sites[site].hexagon]
        corners = {other: self._corner(other, tile.centre) for other in tile.sites}
        alike = [other for other in tile.sites if corners[other] == corners[site]]
        return f"{corners[site]} ({alike.index(site) + 1})" if alike[1:] else corners[site]

    def _corner(self, site: str, centre: Point) -> str:
        x, y = self.sites[site].at
        if math.dist((x, y), centre) < self.pack.scale.square / 2:
            return "middle"
        return _CORNERS[math.floor(math.atan2(y - centre[1], x - centre[0]) * 6 / math.tau)]

    def surroundings(self, cell: tuple[int, int]) -> str:
        """The edge that faces each side of `cell`, with a dot where there is none."""
        (q, r), at, edges = cell, self.cells.get, ""
        for side, (dq, dr) in enumerate(DIRECTIONS):
            name = at((q + dq, r + dr))
            edges += self.tiles[name].edges[side - 3] if name else "."
        return edges

    @property
    def contacts_needed(self) -> int:
        return min(self.contacts, len(self.tiles))

    def gaps(self, hexagon: str) -> dict[Cell, str]:
        """The empty places beside `hexagon` that touch enough of the map, and their edges."""
        if (gaps := self._gaps.get(hexagon)) is None:
            (q, r), most_open = self.tiles[hexagon].cell, 6 - self.contacts_needed
            gaps = self._gaps[hexagon] = {
                Cell(*cell): edges
                for dq, dr in DIRECTIONS
                if (cell := (q + dq, r + dr)) not in self.cells
                and (edges := self.surroundings(cell)).count(".") <= most_open
            }
        return gaps

    def rim(self) -> list[Cell]:
        """Every empty place that touches the map."""
        around = (Cell(q + dq, r + dr) for q, r in self.cells for dq, dr in DIRECTIONS)
        return [cell for cell in dict.fromkeys(around) if cell not in self.cells]

    def route(self, one: str, other: str) -> Route:
        if (route := self._routes.get((one, other))) is None:
            route = self._routes[one, other] = self._survey(one, other)
        return route

    def under(self, one: str, other: str) -> set[str]:
        """What a route passes over: "land", "water" or both, tried at every millimetre."""
        route, width, found = self.route(one, other), self.pack.scale.hexagon, set()
        (x0, y0), (x1, y1) = route.segment
        steps = math.ceil(route.length) or 1
        for tile in map(self.tiles.__getitem__, route.hexagons):
            if not tile.entry.has_sea:
                found.add("land")
                continue
            outline = shores.shoreline(tile.entry, width)
            for share in ((step + 0.5) / steps for step in range(steps)):
                x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
                point = geometry.turned((x - tile.centre[0], y - tile.centre[1]), -tile.sixths)
                if geometry.on_hexagon(point, width):
                    found.add("land" if shores.on_land(point, outline) else "water")
        return found

    def _survey(self, one: str, other: str) -> Route:
        scale = self.pack.scale
        segment = geometry.between_edges(self.sites[one].at, self.sites[other].at, scale.square)
        length = math.dist(*segment)
        sizes = self.pack.pipelines.sizes.items()
        reaching = [(size.length, name) for name, size in sizes if size.length >= length]
        if not reaching:
            return Route(segment, length, None)
        under = {
            name: stretch
            for name, tile in self.tiles.items()
            if math.dist(tile.centre, segment[0]) < length + scale.hexagon
            and (stretch := geometry.over_hexagon(segment, tile.centre, scale.hexagon))
        }
        crossed = tuple(
            site
            for name in under
            for site in self.tiles[name].sites
            if site not in (one, other)
            and geometry.over_square(segment, self.sites[site].at, scale.square)
        )
        over_gap = not geometry.covers(under.values())
        return Route(segment, length, min(reaching)[1], tuple(under), over_gap, crossed)

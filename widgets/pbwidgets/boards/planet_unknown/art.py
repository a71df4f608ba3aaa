"""How terrains, tiles and pieces look. Each terrain has a symbol as well as a colour."""

import math
from collections.abc import Sequence

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.tiles import Cell, Face
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer
from pbwidgets.drawing.shapes import Outline, arc, path, ring_of

COLOURS = {
    "civ": "#a98be8",
    "water": "#3f9df2",
    "biomass": "#55bd6a",
    "rover": "#ee6a5b",
    "tech": "#b4bfcf",
    "energy": "#f7c93e",
}
GLOBE, LAND, ICE = "#3b3040", "#66504a", "#cfe9f5"
METEORITE, LIFEPOD = "#ff9540", "#27d3e8"
RING_INNER = 0.2  # Of the station's radius.

SHAPES: dict[str, Outline] = {
    "civ": path(
        "0.5,9.5 0.5,4.5 3,4.5 3,9.5 | 3.7,9.5 3.7,1.8 5,0.3 6.3,1.8 6.3,9.5 |"
        "7,9.5 7,3.3 9.5,3.3 9.5,9.5"
    ),
    "water": [[(0, -0.52), *arc(0.34, -0.55, math.pi + 0.55, y=0.16)]],
    "biomass": path("5,0 8.2,4 6.6,4 9.5,7.8 5.9,7.8 5.9,10 4.1,10 4.1,7.8 0.5,7.8 3.4,4 1.8,4"),
    "rover": [
        *path("0,6.2 0,3.8 2,3.8 3,1.4 7,1.4 8,3.8 10,4.4 10,6.2"),
        *(ring_of([0.17] * 10, x, 0.3) for x in (-0.26, 0.26)),
    ],
    "tech": [ring_of([0.52, 0.52, 0.33, 0.33] * 6)],
    "energy": path("6.6,0 1.4,5.8 4.5,5.8 3.4,10 8.6,4.2 5.5,4.2"),
    "rock": [ring_of([0.5, 0.42, 0.5, 0.46, 0.38, 0.5, 0.45, 0.5, 0.4])],
    "capsule": path("4,0 6,0 6.3,1.6 9.8,7.6 9.2,9.2 7,10 3,10 0.8,9.2 0.2,7.6 3.7,1.6"),
    "bands": path("0,2 10,2 10,3 0,3 | 0,4.5 10,4.5 10,5.5 0,5.5 | 0,7 10,7 10,8 0,8"),
    "hazard": path("3.8,0 6.2,0 5.7,6.4 4.3,6.4 | 4,7.8 6,7.8 6,10 4,10"),
    "flake": [ring_of([0.5, 0.13] * 6)],
    # A sixth of the station, pointing down from the centre of its box.
    "wedge": [
        arc(0.5, math.tau / 6, math.tau / 3) + arc(RING_INNER / 2, math.tau / 3, math.tau / 6)
    ],
}


def terrain_square(layer: Layer, terrain: str, icon: bool, x: float, y: float, size: float) -> None:
    colour = COLOURS[terrain]
    layer.stamp("box", x, y, size, colour, p.mix(colour, p.INK, 0.12), stroke=0.6)
    if icon and size >= 15:
        resource(layer, terrain, x, y, size * 0.78)
    elif icon:
        layer.stamp(terrain, x, y, size * 0.76, p.INK)
    elif size >= 12:
        layer.stamp(terrain, x, y, size * 0.34, p.mix(colour, p.INK, 0.27))


def resource(layer: Layer, terrain: str, x: float, y: float, size: float) -> None:
    layer.stamp("disc", x, y, size, p.mix(COLOURS[terrain], p.INK, 0.78))
    layer.stamp(terrain, x, y, size * 0.62, p.mix(COLOURS[terrain], "#ffffff", 0.55))


def outline(
    layer: Layer, squares: int, left: float, top: float, size: float, colour: str, width: float
) -> None:
    """The border of a bitboard, whose first square has its top left corner at (left, top)."""
    # A side belongs to the square below it, or to its right. Each straight run is one line.
    for across, along in ((grid.STRIDE, 1), (1, grid.STRIDE)):
        sides = squares ^ squares << across
        for first in grid.indexes(sides & ~(sides << along)):
            length = 1
            while sides >> first + length * along & 1:
                length += 1
            row, column = divmod(first, grid.STRIDE)
            x, y, reach = left + column * size, top + row * size, length * size
            layer.line((x, y), (x + reach, y) if along == 1 else (x, y + reach), colour, width)


def extent(face: Face) -> tuple[int, int]:
    """Rows and columns."""
    return max(c.row for c in face.cells) + 1, max(c.column for c in face.cells) + 1


def small_tile(layer: Layer, face: Face, x: float, y: float, size: float) -> None:
    """A tile centred on (x, y), in as few shapes as will show it."""
    rows, columns = extent(face)
    for cell in face.cells:
        at = x + (cell.column - (columns - 1) / 2) * size, y + (cell.row - (rows - 1) / 2) * size
        layer.stamp("box", *at, size, COLOURS[cell.terrain], p.INK, stroke=0.5)
        if cell.icon:
            layer.stamp(cell.terrain, *at, size * 0.76, p.INK)
        if cell.meteor:
            aside, across = (size * 0.26, size * 0.55) if cell.icon else (0, size * 0.75)
            layer.stamp("rock", at[0] + aside, at[1] + aside, across, METEORITE, p.INK, stroke=0.6)


def tile_from(
    layer: Layer, face: Face, left: float, top: float, size: float, border: str, width: float
) -> None:
    cells_from(layer, face.cells, left, top, size)
    outline(layer, face.mask, left, top, size, border, width)


def cells_from(layer: Layer, cells: Sequence[Cell], left: float, top: float, size: float) -> None:
    for cell in cells:
        x, y = left + (cell.column + 0.5) * size, top + (cell.row + 0.5) * size
        terrain_square(layer, cell.terrain, cell.icon, x, y, size)
        if cell.meteor:
            meteorite(layer, x, y, size, beside_icon=cell.icon)


def meteorite(layer: Layer, x: float, y: float, size: float, beside_icon: bool = False) -> None:
    if beside_icon:
        x, y, size = x + size * 0.24, y + size * 0.24, size * 0.7
    layer.stamp("rock", x, y, size * 0.72, METEORITE, p.INK, stroke=size / 18)
    for dx, dy, crater in ((-0.09, -0.08, 0.18), (0.11, 0.1, 0.12)):
        layer.stamp("disc", x + dx * size, y + dy * size, crater * size, "#a8480f")


def lifepod(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("capsule", x, y, size * 0.72, LIFEPOD, p.INK, stroke=size / 20)
    layer.stamp("disc", x, y + size * 0.05, size * 0.24, "#ffffff", p.INK, stroke=size / 30)


def rover(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("box", x, y, size * 0.8, "#ffffff", p.INK, stroke=size / 16, radius=size * 0.22)
    layer.stamp("rover", x, y - size * 0.02, size * 0.58, p.INK)


def patch(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("box", x, y, size * 0.72, COLOURS["biomass"], p.INK, radius=2)
    layer.stamp("biomass", x, y, size * 0.5, p.INK)


def medal(layer: Layer, value: int, x: float, y: float, size: float, won: bool = True) -> None:
    """Solid once it is won, hollow until then. Where there is little height, it is oblong."""
    fill, line = (p.GOLD, p.GOLD) if won else (p.INK, "#b3943f")
    layer.stamp("box", x, y, max(size, 18), fill, line, height=size, radius=size / 2)
    lettering = max(round(size * 0.58), p.SMALL)
    layer.text(str(value), x, y + 0.5, lettering, p.INK if won else p.GOLD, bold=True)


def seat_badge(layer: Layer, seat: int, x: float, y: float, line: str | None = None) -> None:
    layer.stamp("disc", x, y, 17, p.SEATS[seat], line, stroke=2)
    layer.text(str(seat + 1), x, y + 0.5, p.SMALL + 1, p.INK, bold=True)


def synergy(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("disc", x, y, size, p.INK, "#ffffff")
    layer.stamp("spark", x, y, size * 0.9, "#ffffff")

"""A hexagon's ground: desert, mountains, forest, sea and the Whirlpool."""

import math

from pbgames.living_planet.components import geometry, shores
from pbgames.living_planet.components.pack import COLOURS, HexagonEntry
from pbgames.living_planet.components.planet import turn_edges
from pbwidgets.boards.living_planet import art
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer
from pbwidgets.drawing.shapes import Point, polar

TALL = 2 / math.sqrt(3)  # A hexagon's height, for a width of 1.


def draw(
    layer: Layer, entry: HexagonEntry, sixths: int, at: Point, width: float, scale: float
) -> None:
    """`scale` is the hexagon's width in millimetres."""
    (x, y), wooded = at, entry.shows("wood")
    land = art.FOREST if wooded else art.DESERT
    layer.stamp("hexagon", x, y, width * TALL, art.SEA if entry.has_sea else land)
    if entry.has_sea:
        turned = (geometry.turned(point, sixths) for point in shores.shoreline(entry, scale))
        shore = [(x + dx * width / scale, y + dy * width / scale) for dx, dy in turned]
        for index, point in enumerate(shore):
            _triangle(layer, [at, shore[index - 1], point], land)
    for side, edge in enumerate(turn_edges(entry.edges, sixths)):
        angle = side * math.tau / 6
        spot = polar(width * 0.44, angle, x, y)
        if edge == "M":
            layer.stamp(
                "wedge", x, y, width * TALL, art.MOUNTAIN, art.MOUNTAIN, angle=angle, stroke=0.5
            )
            layer.stamp("peaks", *spot, width * 0.09, art.PEAK)
        elif edge == "S" and entry.has_land:
            art.icon(layer, "waves", *spot, width * 0.07, art.FOAM)
        elif wooded:
            art.icon(layer, "wood", *spot, width * 0.1, art.TREE)
    if not entry.has_land:
        art.icon(layer, "swirl", x, y, width * 0.56, p.fade(art.FOAM, 0.5))
    layer.stamp("hexagon", x, y, width * TALL, None, p.SPACE, stroke=2)


def _triangle(layer: Layer, corners: list[Point], colour: str) -> None:
    """A layer has only stamps, so this is two right triangles on its longest side."""
    apex = max(range(3), key=lambda i: math.dist(corners[i - 1], corners[i - 2]))
    (ax, ay), (bx, by), (cx, cy) = corners[apex - 1], corners[apex - 2], corners[apex]
    if (bx - ax) * (cy - ay) > (by - ay) * (cx - ax):
        ax, ay, bx, by = bx, by, ax, ay
    base, angle = math.hypot(bx - ax, by - ay), math.atan2(by - ay, bx - ax)
    cos, sin = math.cos(angle), math.sin(angle)
    foot, height = (cx - ax) * cos + (cy - ay) * sin, (cx - ax) * sin - (cy - ay) * cos
    for shape, start, length in (("ramp up", 0, foot), ("ramp down", foot, base - foot)):
        along = start + length / 2
        x, y = ax + along * cos + height / 2 * sin, ay + along * sin - height / 2 * cos
        layer.stamp(shape, x, y, length, colour, colour, height=height, angle=angle, stroke=1.4)


def zones(layer: Layer, entry: HexagonEntry, sixths: int, at: Point, width: float) -> None:
    """The Whirlpool's dice. Those of one number lie at one edge."""
    for number in {value for _, _, value in entry.cataclysms}:
        colours = [COLOURS.index(name) for _, name, value in entry.cataclysms if value == number]
        x, y = polar(width * 0.37, (number - 1 + sixths) * math.tau / 6, *at)
        wide, tall = width * 0.17, width * 0.125
        for row, colour in enumerate(colours):
            face = Box(x - wide / 2, y + (row - len(colours) / 2) * tall, wide, tall)
            layer.box(face, p.SEATS[colour], p.INK, radius=tall / 4)
            size = art.legible(tall * 0.83)
            layer.text(art.die_name(colour, number), x, face.y, size, p.INK, bold=True)

"""One hexagon as it is printed: its terrain, its squares and its cataclysms."""

import itertools
import math

from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.pack import COLOURS, WATER, HexagonEntry, SquareEntry
from pbgames.living_planet.components.setup import Setup
from pbwidgets.boards.living_planet import art, scenery
from pbwidgets.boards.living_planet.scenery import TALL
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Stamp
from pbwidgets.drawing.shapes import Point, polar


def outline(x: float, y: float, width: float) -> Stamp:
    return Stamp("hexagon", x, y, width * TALL, width * TALL)


def draw(
    layer: Layer,
    setup: Setup,
    entry: HexagonEntry,
    sixths: int,
    at: Point,
    width: float,
    *,
    upper: Layer | None = None,
) -> None:
    """The map gives an `upper` layer, above its Pipelines, and draws the printed places itself."""
    pack = setup.pack
    (x, y), zoom = at, width / pack.scale.hexagon
    scenery.draw(layer, entry, sixths, at, width, pack.scale.hexagon)
    spots = [geometry.turned(square.at, sixths) for square in entry.squares]
    for square, (dx, dy) in zip(entry.squares, spots, strict=True):
        centre, side_length = (x + dx * zoom, y + dy * zoom), pack.scale.square * zoom
        if not square.printed:
            draw_square(layer, square.terrain, in_play(setup, square), *centre, side_length)
        elif upper is None:
            art.printed_place(layer, pack, square, *centre, side_length, None)
    top, squares = upper or layer, [(x + dx * zoom, y + dy * zoom) for dx, dy in spots]
    if entry.has_land:
        _cataclysms(top, setup, entry, squares, at, width)
    else:
        scenery.zones(top, entry, sixths, at, width)
    if name := location(setup, entry):
        art.location(top, name, x, y - width * 0.11, width * 0.16)


def thumbnail(
    layer: Layer, setup: Setup, entry: HexagonEntry, sixths: int, at: Point, width: float
) -> None:
    """Too small for lettering: only its terrain, and what each square yields."""
    scale = setup.pack.scale.hexagon
    scenery.draw(layer, entry, sixths, at, width, scale)
    for square in entry.squares:
        dx, dy = geometry.turned(square.at, sixths)
        x, y = at[0] + dx * width / scale, at[1] + dy * width / scale
        layer.stamp("box", x, y, width * 0.28, art.SQUARES[square.terrain], radius=2)
        for resource in in_play(setup, square)[:1]:
            art.resource(layer, resource, x, y, width * 0.26, True)


def location(setup: Setup, entry: HexagonEntry) -> str:
    """The name of the Special Location on this hexagon, if there is one."""
    return next((n for h, n in setup.locations.items() if setup.pack.hexagons[h] is entry), "")


def in_play(setup: Setup, square: SquareEntry) -> list[str]:
    """A resource that the scenario lacks leaves its square plain."""
    return [resource for resource in square.resources if resource in setup.resources]


def draw_square(
    layer: Layer, terrain: str, resources: list[str], x: float, y: float, side: float
) -> None:
    box = Box(x - side / 2, y - side / 2, side, side)
    layer.box(box, art.SQUARES[terrain], p.fade(p.INK, 0.45), radius=side / 8)
    if terrain == "coast":
        layer.stamp("ramp up", x, y, side * 0.9, art.FOAM)
    if terrain in WATER:
        art.icon(
            layer, "waves", box.right - side * 0.17, box.bottom - side * 0.16, side * 0.22, art.SEA
        )
    several = len(resources) > 1
    for index, name in enumerate(resources):
        shift = (index / (len(resources) - 1) - 0.5) * side * 0.42 if several else 0
        art.resource(layer, name, x + shift, y + shift, side * (0.44 if several else 0.62), True)


def icon_corners(squares: list[Point], at: Point, width: float) -> list[Point]:
    """Cataclysms go in the corners that are furthest from any square."""
    corners = [
        polar(width * 0.33, math.tau * (corner + 0.5) / 6, *at) for corner in (4, 1, 5, 2, 3, 0)
    ]
    room = {c: min((math.dist(c, s) for s in squares), default=width) for c in corners}
    return [c for c in corners if room[c] > width * 0.25] or [max(corners, key=room.__getitem__)]


def _clear_of(taken: list[Box], pill: Box, at: Point, width: float) -> Box:
    """A pack's squares may leave no corner free. A cataclysm then goes where it hides least."""

    def hidden(box: Box) -> int:
        return round(sum(map(box.overlap, taken)))

    def fits(box: Box) -> bool:
        corners = itertools.product((box.left, box.right), (box.top, box.bottom))
        return all(geometry.on_hexagon((x - at[0], y - at[1]), width) for x, y in corners)

    if not hidden(pill):
        return pill
    steps = [step * width / 40 for step in range(-20, 15)]
    places = (pill._replace(left=at[0] + x, top=at[1] + y) for x in steps for y in steps)
    return min(filter(fits, places), key=lambda box: (hidden(box), math.dist(box[:2], pill[:2])))


def _cataclysms(
    layer: Layer, setup: Setup, entry: HexagonEntry, squares: list[Point], at: Point, width: float
) -> None:
    free = icon_corners(squares, at, width)
    side = setup.pack.scale.square * width / setup.pack.scale.hexagon
    taken = [Box(x - side / 2, y - side / 2, side, side) for x, y in squares]
    for corner, (x, y) in enumerate(free):
        here = entry.cataclysms[corner :: len(free)]
        for row, (kind, name, value) in enumerate(here):
            tall, colour = width * 0.135, COLOURS.index(name)
            pill = Box(x - width * 0.15, y + (row - len(here) / 2) * tall, width * 0.3, tall)
            pill = _clear_of(taken, pill, at, width)
            taken.append(pill)
            size = art.legible(tall * 0.77)
            mark = setup.force(kind)
            layer.box(pill, art.DANGER if mark == "lethal" else p.INK, radius=tall / 3)
            art.icon(layer, kind, pill.left + tall * 0.47, pill.y, tall * 0.7, p.TEXT)
            face = Box(pill.left + tall * 0.92, pill.top, pill.width - tall * 0.92, tall).inset(
                tall / 14
            )
            if mark == "minor":
                layer.text("off", face.x, face.y, size, p.MUTED)
                continue
            if mark == "lethal":
                layer.stamp("disc", pill.left, pill.top, tall * 0.72, p.INK)
                art.icon(layer, "skull", pill.left, pill.top, tall * 0.52, p.TEXT)
            layer.box(face, p.SEATS[colour], radius=tall / 4)
            die = art.die_name(colour, value)
            layer.text(die, face.x, face.y, size, p.INK, bold=True)

"""What is cut from cardboard: hexagons, buildings, Pipelines and resources."""

import math

from pbgames.core.words import series
from pbgames.living_planet.components.pack import (
    CONNECTING,
    LAND,
    NUMBERED,
    PRINTED_ON_HEXAGON,
    BuildingEntry,
    HexagonEntry,
    PipelinesEntry,
)
from pbgames.living_planet.components.pieces import amount, cataclysm_title
from pbwidgets.boards.living_planet import art, hexagons, words
from pbwidgets.boards.living_planet.scenery import TALL
from pbwidgets.boards.living_planet.workshop.sketch import Sketch
from pbwidgets.drawing import card_faces
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.scene import STAGE, Box, Layer, Scene

HEXAGON = Box(STAGE.x - 180, 258 - 180 * TALL, 360, 360 * TALL)
TILE = Box(STAGE.x - 200, 60, 400, 400)
_PIPE_WIDTH = 5  # Millimetres: ours.


def draw_hexagon(scene: Scene, sketch: Sketch, entry: HexagonEntry) -> Box:
    at = HEXAGON.x, HEXAGON.y
    hexagons.draw(scene["main"], sketch.setup, entry, 0, at, HEXAGON.width)
    return HEXAGON


def name_hexagon(scene: Scene, sketch: Sketch, entry: HexagonEntry) -> None:
    """Scenarios call for hexagons by name. It goes where the drawn hexagon has most room."""
    layer, zoom, size = scene["over"], HEXAGON.width / sketch.scale.hexagon, 14
    lines = wrap(entry.name, 92, size, bold=True)[:2]
    wide = max((width_of(line, size, bold=True) for line in lines), default=0) + 8
    taken = [(square.at[0] * zoom, square.at[1] * zoom) for square in entry.squares]
    taken += [(die.x - HEXAGON.x, die.y - HEXAGON.y) for die in scene["main"].labels]

    def room(down: float) -> float:
        nearest = min((math.dist((0, down), each) for each in taken), default=math.inf)
        return min(nearest, sketch.scale.square * zoom * 0.75)

    tip = HEXAGON.width * 0.42
    y = HEXAGON.y + max((0, tip, -tip, tip / 4, -tip / 4), key=room)
    label = Box(HEXAGON.x - wide / 2, y - len(lines) * 8 - 2, wide, len(lines) * 16 + 4)
    layer.box(label, p.fade(p.PAPER, 0.85))
    for row, line in enumerate(lines):
        layer.text(line, label.x, label.top + 10 + row * 16, size, p.INK, bold=True)


def draw_building(layer: Layer, entry: BuildingEntry, number: int = 0, box: Box = TILE) -> Box:
    """A production number that the builder chooses is left blank."""
    inner = box.inset(22)
    layer.box(box, p.PANEL, radius=20)
    layer.box(box.inset(7), None, p.LINE, stroke=4, radius=16)
    card_faces.write(layer, entry.name, inner._replace(height=88), 40, p.TEXT, bold=True)
    art.emblem(layer, entry, box.x, box.top + 178, 120)
    corner = Box(inner.right - 84, box.top + 136, 84, 84)
    if number:
        art.number(layer, number, corner.x, corner.y, corner.width)
    elif entry.role in NUMBERED:
        layer.box(corner, "#ffffff", radius=17)
        if entry.role == "factory":
            layer.text("1-6", corner.x, corner.y, 44, p.INK, bold=True)
    gist = Box(inner.left, box.top + 254, inner.width, 66)
    card_faces.write(layer, _gist(entry), gist, 28, p.TEXT)
    if entry.role not in PRINTED_ON_HEXAGON:
        layer.stamp("disc", inner.left + 44, corner.y, 88, p.GOLD)
        layer.text(str(entry.points), inner.left + 44, corner.y - 12, 42, p.INK, bold=True)
        layer.text("VP", inner.left + 44, corner.y + 22, 26, p.INK, bold=True)
        cost = Box(inner.left, box.top + 324, inner.width, 60)
        card_faces.write(layer, f"Costs {words.cost(entry)}", cost, 30, p.GOLD, bold=True)
    return box


def _gist(entry: BuildingEntry) -> str:
    """A tile is too small for its whole rule."""
    said = []
    if entry.role == "factory":
        said.append(f"Produces {entry.resource.title()}.")
    elif entry.role in CONNECTING:
        said.append(f"Connects to {entry.resource.title()} Factories.")
    elif entry.role == "protective":
        said.append(f"Against: {cataclysm_title(entry.against)}.")
    elif entry.role in PRINTED_ON_HEXAGON:
        said.append("Printed on a hexagon.")
    if set(entry.terrains) != set(LAND):
        said.append(f"On {series(entry.terrains, 'or') or 'no square'}.")
    return " ".join(said)


def draw_pipeline(layer: Layer, length: int, zoom: float, left: float = 0, top: float = 0) -> Box:
    """`zoom` is the pixels in a millimetre."""
    box = Box(left, top, length * zoom, _PIPE_WIDTH * zoom)
    layer.box(box, art.PIPE, radius=0)
    size = art.legible(box.height * 0.6)
    layer.text(f"{length} mm", box.x, box.y, size, p.INK, bold=True, room=box.width)
    return box


def draw_pipelines(layer: Layer, entry: PipelinesEntry) -> Box:
    panel = Box(STAGE.x - 270, 50, 540, 420)
    layer.box(panel, p.PANEL, p.LINE, radius=14)
    rows = panel.inset(24).split(1, max(3, len(entry.sizes)))
    longest = max(size.length for size in entry.sizes.values())
    zoom = min(rows[0].width / longest, rows[0].height / 4 / _PIPE_WIDTH)
    for (name, size), row in zip(entry.sizes.items(), rows, strict=False):
        free = ", but the first is free" * size.first_free
        said = f"{size.count} {name}, at {amount(size.cost, entry.paid_in)}{free}"
        card_faces.write(layer, said, row._replace(height=row.height / 3), 26, p.TEXT)
        draw_pipeline(layer, size.length, zoom, row.left, row.top + row.height / 3)
    return panel


def draw_token(layer: Layer, resource: str) -> Box:
    layer.box(TILE, art.tint(resource), radius=60)
    art.resource(layer, resource, TILE.x, TILE.y - 45, 220, on_light=True)
    layer.text(resource.title(), TILE.x, TILE.bottom - 70, 64, p.INK, bold=True, room=370)
    return TILE

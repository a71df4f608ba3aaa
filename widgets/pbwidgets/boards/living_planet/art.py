"""The pieces of Living Planet, drawn. Sizes are in the stage's pixels."""

import math
from collections.abc import Collection

from pbgames.living_planet.components.pack import (
    COLOURS,
    FACES,
    BuildingEntry,
    LivingPlanetPack,
    SquareEntry,
)
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.living_planet.glyphs import GLYPHS
from pbwidgets.drawing import palette as p
from pbwidgets.drawing import shapes
from pbwidgets.drawing.scene import Box, Layer
from pbwidgets.drawing.shapes import Outline, arc, path, ring_of

DESERT, MOUNTAIN, PEAK = "#dcb97e", "#8d8496", "#5f586d"
SEA, FOAM, FOREST, TREE = "#2f6fa8", "#a9d8f5", "#a9c078", "#3f6b35"
SQUARES = {"desert": "#f1ddb4", "mountain": "#bcb5c6", "coast": "#f1ddb4", "sea": FOAM}
PIPE, DANGER, ABANDONED = "#17c3d6", "#e0182d", "#59607a"
_RESOURCES = {
    "iron": ("#b9c4d6", "#4d5a70"),
    "electricity": ("#ffe14d", "#a56a00"),
    "oil": ("#e0955a", "#2b1c14"),
    "vibrium": ("#cf9bff", "#7430c4"),
    "mycelium": ("#86e39a", "#1b7a3a"),
    "wood": ("#e3c08a", "#6b4217"),
}
_EMBLEMS = {
    "outpost": "swap",
    "trading-office": "bank",
    "forecast": "eye",
    "warehouse": "shed",
    "recycling": "swirl",
}
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}

SHAPES: dict[str, Outline] = {
    **GLYPHS,
    "ramp up": path("0,10 10,10 10,0"),
    "ramp down": path("0,0 0,10 10,10"),
    "ship": path("-1.5,4.6 2,4.6 2,1.8 4,1.8 4,0 6,0 6,1.8 7.6,1.8 7.6,4.6 11.5,4.6 9,9.6 0.4,9.6"),
    "anchor": path(
        "4.2,0 5.8,0 5.8,2 7.6,2 7.6,3.4 5.8,3.4 5.8,8.2 7.8,7.2 8.2,5.4 10,5.4 9.2,8.4 5,10 "
        "0.8,8.4 0,5.4 1.8,5.4 2.2,7.2 4.2,8.2 4.2,3.4 2.4,3.4 2.4,2 4.2,2"
    ),
    "wedge": [[(0.433, -0.25), (0.433, 0.25), (0.2, 0.115), (0.2, -0.115)]],
    "peaks": path("0,8.5 3.4,1.5 5.4,5.4 7,3.2 10,8.5"),
    "iron": path(
        "0.5,1 9.5,1 9.5,3.2 6.3,3.2 6.3,6.8 9.5,6.8 9.5,9 0.5,9 0.5,6.8 3.7,6.8 3.7,3.2 0.5,3.2"
    ),
    "electricity": path("6.8,0 1.4,5.8 4.5,5.8 3.2,10 8.6,4 5.4,4"),
    "oil": [[(0, -0.5), *arc(0.33, -0.5, math.pi + 0.5, 0, 0.17, 10)]],
    "vibrium": path("2.5,1 7.5,1 10,4 5,10 0,4"),
    "mycelium": [
        [
            *arc(0.5, math.pi, math.tau, 0, 0.06, 10),
            (0.14, 0.06),
            (0.18, 0.48),
            (-0.18, 0.48),
            (-0.14, 0.06),
        ]
    ],
    "geyser": path("1,10 4,8 4,5 0.5,2 3.6,3 5,0 6.4,3 9.5,2 6,5 6,8 9,10"),
    "earthquake": path(
        "0,4 2,4 3.5,0 6.3,6 7.5,3.6 10,3.6 10,5.8 8.4,5.8 6.2,10 3.6,4.4 3,6.2 0,6.2"
    ),
    "tornado": path(
        "0,0.5 10,0.5 9.2,2.5 0.8,2.5|2,3.5 9,3.5 8,5.4 2.8,5.4|3.4,6.4 7.2,6.4 3.8,10"
    ),
    "spaceport": path("5,0 7,3 7,7 9,10 6,8.6 4,8.6 1,10 3,7 3,3"),
    "shield": path("5,0 9.5,1.5 9,6.5 5,10 1,6.5 0.5,1.5"),
    "cog": [ring_of([0.5, 0.5, 0.37, 0.37] * 7)],
    "scientist": [
        [
            *arc(0.21, 2.2, math.tau + 0.94, 0, -0.32, 10),
            (0.36, -0.06),
            (0.42, 0.5),
            (-0.42, 0.5),
            (-0.36, -0.06),
        ]
    ],
    "motorized": path(
        "-1,4 1.5,4 2.5,1 7.5,1 8.5,4 11,4 11,8.5 9.6,8.5 9,10.3 7,10.3 6.4,8.5 "
        "3.6,8.5 3,10.3 1,10.3 0.4,8.5 -1,8.5"
    ),
    "works": path("0,10 0,4 3,6 3,4 6,6 6,0.5 9,0.5 10,10"),
    "chart": path(
        "0,10 0,6 2.6,6 2.6,10|3.7,10 3.7,3.5 6.3,3.5 6.3,10|7.4,10 7.4,0.5 10,0.5 10,10"
    ),
    "shed": path(
        "0,10 0,3.6 5,0 10,3.6 10,10 7.6,10 7.6,5 2.4,5 2.4,10|3.6,6.4 6.4,6.4 6.4,10 3.6,10"
    ),
    "pipe": path("0,2 2,2 2,3.7 8,3.7 8,2 10,2 10,8 8,8 8,6.3 2,6.3 2,8 0,8"),
}


def legible(size: float) -> float:
    return max(p.TINY, round(size, 1))


def tint(resource: str) -> str:
    return _RESOURCES.get(resource, (p.TEXT,))[0]


def icon(layer: Layer, name: str, x: float, y: float, size: float, colour: str) -> None:
    """A pack may add resources and cataclysms, which are shown by their initials."""
    if name in SHAPES or name in shapes.SHAPES:
        layer.stamp(name, x, y, size, colour)
    elif f"sags {name}" in GLYPHS:
        layer.stamp(f"sags {name}", x, y, size, colour)
    else:
        layer.text(name[: 1 + (size > 13)].title(), x, y, legible(size * 0.8), colour, bold=True)


def resource(
    layer: Layer, name: str, x: float, y: float, size: float, on_light: bool = False
) -> None:
    icon(layer, name, x, y, size, _RESOURCES.get(name, (p.TEXT, p.INK))[on_light])


def choice(layer: Layer, box: Box, lit: bool, picked: bool, dull: str = p.PANEL) -> None:
    """The ground of something that can be picked."""
    rim = p.GOLD if picked else p.LIT if lit else None
    layer.box(box, p.RAISED if lit or picked else dull, rim, stroke=2.5 if picked else 1.2)


def die_name(colour: int, value: int) -> str:
    return f"{COLOURS[colour][0].upper()}{value or '?'}"


def die(layer: Layer, value: int, x: float, y: float, size: float, colour: str) -> None:
    layer.box(Box(x - size / 2, y - size / 2, size, size), colour, p.INK, radius=size / 5)
    for pip in map(int, _PIPS.get(value, "")):
        dx, dy = (pip % 3 - 1) * size * 0.27, (pip // 3 - 1) * size * 0.27
        layer.stamp("disc", x + dx, y + dy, size * 0.19, p.INK)
    if not value:
        layer.text("?", x, y + 0.5, legible(size * 0.65), p.INK, bold=True)


def number(layer: Layer, value: int, x: float, y: float, size: float) -> None:
    layer.box(Box(x - size / 2, y - size / 2, size, size), "#ffffff", p.INK, radius=size / 5)
    layer.text(str(value), x, y + size * 0.05, legible(size * 0.9), p.INK, bold=True)


def planet_cards(layer: Layer, hand: Collection[int], right: float, y: float) -> None:
    """A row of six, with the spent ones left blank."""
    for value in FACES:
        x, held = right - 83.5 + value * 13, value in hand
        layer.box(Box(x - 5.5, y - 7, 11, 14), p.PAPER if held else None, p.LINE, radius=2)
        if held:
            layer.text(str(value), x, y + 0.5, p.TINY, p.INK, bold=True)


def badge(layer: Layer, seat: int, x: float, y: float, size: float, shape: str = "disc") -> None:
    layer.stamp(shape, x, y, size, p.SEATS[seat], p.INK, stroke=0.8)
    layer.text(str(seat + 1), x, y + size * 0.02, legible(size * 0.68), p.INK, bold=True)


def unit(
    layer: Layer, kind: str, seat: int, x: float, y: float, size: float, active: bool = True
) -> None:
    """One that is wounded or damaged lies on its side."""
    layer.stamp(kind, x, y, size, p.SEATS[seat], p.INK, angle=0 if active else math.pi / 2)
    low = size * (0.18 if kind == "scientist" else 0.04)
    at = (x, y + low) if active else (x - low, y)
    layer.text(str(seat + 1), *at, legible(size * 0.52), p.INK, bold=True)
    if not active:
        layer.stamp(
            "cross", x + size * 0.4, y - size * 0.4, size * 0.5, DANGER, "#ffffff", stroke=0.7
        )


def location(layer: Layer, name: str, x: float, y: float, size: float) -> None:
    """A Special Location's marker, with its picture if it has one."""
    picture = name.lower().replace(" ", "-")
    layer.stamp("disc", x, y, size, p.GOLD, p.INK, stroke=1.2)
    icon(layer, picture if f"sags {picture}" in GLYPHS else "star", x, y, size * 0.62, p.INK)


def emblem(layer: Layer, entry: BuildingEntry, x: float, y: float, size: float) -> None:
    """What a building is, on a dark ground."""
    match entry.role:
        case "factory":
            resource(layer, entry.resource, x, y, size)
        case "spaceport" | "forgotten-spaceport":
            layer.stamp("spaceport", x, y, size, p.TEXT)
        case "seaport":
            layer.stamp("anchor", x, y, size, p.TEXT)
        case "protective":
            layer.stamp("shield", x, y, size * 1.15, p.TEXT)
            icon(layer, entry.against, x, y - size * 0.04, size * 0.62, p.INK)
        case "refinery" | "pipeline-factory" | "storage":
            layer.stamp("cog", x, y, size * 1.2, PIPE)
            icon(layer, entry.resource, x, y, size * 0.62, p.INK)
        case "garage":
            layer.stamp("motorized", x, y, size * 0.8, p.TEXT)
        case "salt" | "crystal":
            layer.stamp("spark", x, y, size * 1.1, p.TEXT if entry.role == "salt" else p.LIT)
        case role if role in _EMBLEMS:
            icon(layer, _EMBLEMS[role], x, y, size, p.GOLD)
        case _:
            words = entry.name.split()
            letters = "".join(word[0] for word in words[:2]) if words[1:] else entry.name[:2]
            layer.text(letters, x, y, legible(size * 0.75), p.GOLD, bold=True)


def printed_place(
    layer: Layer,
    pack: LivingPlanetPack,
    square: SquareEntry,
    x: float,
    y: float,
    side: float,
    owner: int | None,
) -> None:
    rim = p.INK if owner is None else p.SEATS[owner]
    layer.stamp("disc", x, y, side * 1.04, p.RAISED, rim, stroke=side / 12)
    emblem(layer, pack.buildings[square.printed], x, y, side * 0.55)
    if square.number:
        number(layer, square.number, x + side * 0.36, y - side * 0.36, side * 0.5)
    for index, (name, value) in enumerate(square.dice):
        wide = side * 0.66
        colour, left = COLOURS.index(name), x + (index - len(square.dice) / 2) * wide
        tag = Box(left, y - side * 0.66, wide, side * 0.48)
        layer.box(tag, p.SEATS[colour], p.INK, radius=2)
        layer.text(die_name(colour, value), tag.x, tag.y, legible(side * 0.42), p.INK, bold=True)


def site(layer: Layer, state: Position, name: str, box: Box) -> None:
    """What stands on a square: a building or a printed place, with its chip and its salt."""
    square, owner, side = state.planet.sites[name].square, state.control.get(name), box.width
    if square.printed:
        printed_place(layer, state.game.pack, square, box.x, box.y, side, owner)
    elif building := state.buildings.get(name):
        fill, rim = (ABANDONED, p.INK) if owner is None else (p.PANEL, p.SEATS[owner])
        layer.box(box, fill, rim, stroke=max(1.5, side / 13), radius=side / 8)
        emblem(layer, building.entry, box.x, box.y, side * 0.56)
        if building.number:
            x, y = box.right - side * 0.12, box.top + side * 0.12
            number(layer, building.number, x, y, side * 0.5)
    if name in state.chips:
        x, y = box.left + side * 0.08, box.top + side * (0.92 if square.dice else 0.08)
        badge(layer, state.chips[name], x, y, side * 0.6, "cog")
    if salt := state.salt.get(name):
        x, y = box.left + side * 0.1, box.bottom - side * 0.1
        layer.stamp("disc", x, y, side * 0.56, p.PAPER, p.INK)
        layer.text(str(salt), x, y, legible(side * 0.4), p.INK, bold=True)

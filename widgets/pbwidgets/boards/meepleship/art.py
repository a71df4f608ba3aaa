"""The shapes and colours of Meepleship from Mars, and its small pieces."""

import math

from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer
from pbwidgets.drawing.shapes import Outline, Point, arc, path, ring_of

ALIEN = "#a6f04a"
HULL, DECK, TRIM = "#39466f", "#161e38", "#6f80b8"
ROOM, NAMED, CORRIDOR, BELOW = "#33426f", "#454088", "#4d5c8c", "#10303d"
BELOW_LINE = "#5fb7c9"
MARS, OCEAN, LAND, TECH = "#d9643a", "#2f7fd6", "#3f9d63", "#62d8ff"
ROUNDNESS = 0.76  # Of the hull: 1 is an ellipse, and 0 a rectangle.


def rim(angle: float) -> Point:
    """A point on the edge of the hull, in a unit box."""
    cos, sin = math.cos(angle), math.sin(angle)
    return math.copysign(abs(cos) ** ROUNDNESS, cos) / 2, math.copysign(
        abs(sin) ** ROUNDNESS, sin
    ) / 2


SHAPES: dict[str, Outline] = {
    "hull": [[rim(math.tau * step / 120) for step in range(120)]],
    "fin": path("0,0 6.5,1 10,5 6.5,9 0,10 2,5"),
    "meeple": path(
        "3.8,1.8 2.6,0.4 3.2,0 4.5,1.4 5.5,1.4 6.8,0 7.4,0.4 6.2,1.8 6.9,2.8 6.5,4.1 10,5.2 "
        "9.5,6.6 7.1,6.3 9,10 6,10 5,8.2 4,10 1,10 2.9,6.3 0.5,6.6 0,5.2 3.5,4.1 3.1,2.8"
    ),
    "pawn": [[*arc(0.42, 2.55, 6.87, 0, -0.08), (0.5, 0.5), (-0.5, 0.5)]],
    "cog": [ring_of([0.5, 0.5, 0.39, 0.39] * 8)],
    "warning": path("5,0 10,9.5 0,9.5"),
    "lens": [
        [*arc(0.38, 0.8, 7.08, -0.12, -0.12), *arc(0.22, 7.08, 0.8, -0.12, -0.12)],
        *path("5.4,6.6 6.6,5.4 10,8.8 8.8,10"),
    ],
    "lock": [
        [*arc(0.34, math.pi, math.tau, 0, -0.14), *arc(0.18, math.tau, math.pi, 0, -0.14)],
        *path("0.6,3.6 9.4,3.6 9.4,10 0.6,10"),
    ],
    "lift": path(
        "0,4 2.4,0 4.8,4 3.2,4 3.2,10 1.6,10 1.6,4|5.2,6 7.6,10 10,6 8.4,6 8.4,0 6.8,0 6.8,6"
    ),
    "dome": [arc(0.5, math.pi, math.tau, 0, 0.25)],
    "die": path("5,0 10,4 9.2,7 5,10 0.8,7 0,4"),
    "bolt": path("6.5,0 1.5,5.8 4.6,5.8 3.5,10 8.5,4 5.4,4"),
    "clover": [ring_of([0.24] * 12, x, y) for x in (-0.22, 0.22) for y in (-0.22, 0.22)],
    "beam": path("0,3 5,3 5,4.2 10,4.2 10,5.4 5,5.4 4,6.2 3,9.5 0.6,9.5 1.4,6.2 0,5.6"),
    "continents": path(
        "2,2.4 4,1.2 5.2,2.4 4.2,4.2 5,5.4 4.6,7.6 3.6,8.8 3,6 1.6,4.6|6.4,2 8.2,2.8 9.2,5 "
        "8,7.4 7,7.6 7,5.2 6,4"
    ),
}
CARD_SHAPES = {
    "spaceship": "dome",
    "set-back": "cross",
    "hyper-action": "bolt",
    "luck": "clover",
    "laser": "beam",
    "teleport": "spark",
}


def face(roll: int) -> str:
    return f"{roll % 100:02}"


def die(layer: Layer, roll: int, x: float, y: float, size: float, fill: str = p.PAPER) -> None:
    layer.stamp("die", x, y, size, fill, p.INK)
    layer.text(face(roll), x, y + 0.5, size * 0.42, p.INK, bold=True)


def meeple(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("meeple", x, y, size, ALIEN, p.INK, stroke=0.7)


def pawn(layer: Layer, seat: int, x: float, y: float, size: float, *, down: bool = False) -> None:
    angle = -math.pi / 2 if down else 0
    layer.stamp("pawn", x, y, size * 0.9, p.SEATS[seat], p.INK, height=size, angle=angle)
    layer.text(str(seat + 1), x, y + 0.5, max(size * 0.56, p.TINY), p.INK, bold=True)


def timer(layer: Layer, seat: int, x: float, y: float, size: float) -> None:
    layer.line((x, y), (x + size * 0.45, y - size * 0.45), p.PAPER, size / 8)
    layer.stamp("spark", x + size * 0.52, y - size * 0.52, size * 0.6, p.GOLD)
    layer.stamp("disc", x, y, size, p.INK, p.SEATS[seat], stroke=2)
    layer.text(str(seat + 1), x, y + 0.5, max(size * 0.68, p.TINY), p.TEXT, bold=True)


def tech(layer: Layer, amount: int, x: float, y: float, size: float) -> None:
    layer.stamp("cog", x, y, size, TECH)
    layer.text(
        str(amount),
        x,
        y + 0.5,
        max(size * (0.66 - 0.1 * len(str(amount))), p.TINY),
        p.INK,
        bold=True,
    )


def alert(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("warning", x, y, size, p.BAD)
    layer.text("!", x, y + size * 0.14, max(size * 0.66, p.TINY), p.INK, bold=True)


def lock(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("disc", x, y, size, p.INK, p.GOLD)
    layer.stamp("lock", x, y - size * 0.03, size * 0.6, p.GOLD)


def weightless(layer: Layer, x: float, y: float, size: float) -> None:
    layer.stamp("disc", x, y, size, p.INK, TECH)
    layer.text("0g", x, y - 0.5, size * 0.54, TECH, bold=True)


def saucer(layer: Layer, x: float, y: float, size: float, *, filled: bool) -> None:
    layer.stamp(
        "dome", x, y - size * 0.14, size * 0.56, p.fade(TECH, 0.22), TRIM, height=size * 0.8
    )
    if filled:
        meeple(layer, x, y - size * 0.09, size * 0.36)
    layer.stamp("disc", x, y + size * 0.16, size, "#b4c0e4", p.INK, height=size * 0.27)
    for light in (-0.26, 0, 0.26):
        layer.stamp("disc", x + light * size, y + size * 0.17, size * 0.08, p.RAISED)


def card_icon(layer: Layer, card: str, x: float, y: float, size: float, colour: str) -> None:
    if card == "spaceship":
        layer.stamp("disc", x, y + size * 0.22, size * 1.3, colour, height=size * 0.35)
        size *= 0.8
    layer.stamp(CARD_SHAPES.get(card, "disc"), x, y, size, colour)

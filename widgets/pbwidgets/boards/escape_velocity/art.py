"""The pieces of Escape Velocity, drawn."""

from pbgames.core.rulebook.packs import Entry
from pbgames.escape_velocity.components.places import DESTINATION_OF
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Layer
from pbwidgets.drawing.shapes import Outline, arc, path, ring_of

# The rulebook's colours. A cube or a colonist also carries its destination's initials.
COLOURS = {
    "mercury": "#f7dc55",
    "venus": "#ffa24d",
    "earth": "#5fb0ff",
    "moon": "#d3d8e4",
    "mars": "#ff6f61",
    "belt": "#6fd98b",
}
INITIALS = {"mercury": "Me", "venus": "V", "earth": "E", "moon": "Mo", "mars": "Ma", "belt": "B"}
SYMBOLS = {
    "rocketry": "#ff9a6b",
    "mining": "#d9b98a",
    "industry": "#b9c4de",
    "science": "#7fd6ff",
    "habitat": "#9be39b",
    "commerce": p.GOLD,
}
SHAPES: dict[str, Outline] = {
    "shuttle": path("5,0 7.2,2.4 7.8,5.6 10,8.4 10,10 6.6,9.3 3.4,9.3 0,10 0,8.4 2.2,5.6 2.8,2.4"),
    "colonist": [ring_of([0.2] * 12, 0, -0.3), *path("1.2,4.2 8.8,4.2 10,10 0,10")],
    "rock": [ring_of([0.5, 0.4, 0.48, 0.36, 0.5, 0.44, 0.38, 0.5, 0.42])],
    "night": [[*arc(0.5, -1.5708, 1.5708), *((x * 0.3, y) for x, y in arc(0.5, 1.5708, -1.5708))]],
    "land": path("2,3 4,1.5 5.5,2.5 4.5,4.5 3,5|5,5.5 7.5,4.5 8.3,6 6.5,8.6 5.5,7.5"),
    "rocketry": path("5,0 8.6,5 8.6,7.8 6.5,10 3.5,10 1.4,7.8 1.8,4.4 3.6,5.6"),
    "mining": path("0,3.6 2.6,1 5,0.4 7.4,1 10,3.6 6,2.6 6,10 4,10 4,2.6"),
    "industry": [ring_of([0.5, 0.5, 0.33, 0.33] * 6)],
    "science": path("3.4,0 6.6,0 6.6,3.6 10,10 0,10 3.4,3.6"),
    "habitat": [[*arc(0.5, 3.1416, 6.2832, 0, 0.2), (0.5, 0.4), (-0.5, 0.4)]],
    "commerce": [ring_of([0.5] * 16)],
}


def colour_of(location: str) -> str:
    return COLOURS[DESTINATION_OF.get(location, location)]


def world(layer: Layer, name: str, x: float, y: float, size: float, away: float = 0.6) -> None:
    """A planet, the Moon or an asteroid, with its night side towards the angle `away`."""
    colour = colour_of(name)
    if DESTINATION_OF.get(name, name) == "belt":
        layer.stamp("rock", x, y, size, colour, p.INK, angle=len(name) + ord(name[0]))
        layer.stamp("disc", x + size / 9, y - size / 10, size / 4, p.mix(colour, p.INK, 0.35))
        return
    layer.stamp("disc", x, y, size, colour, p.INK)
    layer.stamp("land", x, y, size, "#7fe0a0" if name == "earth" else p.mix(colour, p.INK, 0.16))
    layer.stamp("night", x, y, size, p.fade(p.INK, 0.42), angle=away)


def cube(layer: Layer, name: str, x: float, y: float, copies: int = 1, width: float = 17) -> None:
    """A stack is taller, and has its number under its initials."""
    layer.stamp("box", x, y, width, COLOURS[name], p.INK, height=21 if copies > 1 else 17, radius=2)
    if width >= 13:
        layer.text(INITIALS[name], x, y - 4 if copies > 1 else y + 0.5, p.TINY, p.INK, bold=True)
    if copies > 1:
        layer.text(str(copies), x, y + 5.5, p.TINY, p.INK)


def colonist(layer: Layer, name: str, x: float, y: float) -> None:
    layer.stamp("colonist", x, y, 19, COLOURS[name], p.INK, height=20)
    layer.text(INITIALS[name], x, y + 4.5, p.TINY, p.INK, bold=True)


def shuttle(layer: Layer, colour: str, number: int, x: float, y: float, size: float = 19) -> None:
    layer.stamp("shuttle", x, y, size, colour, p.INK, height=size * 1.1)
    layer.text(str(number), x, y + size * 0.1, p.SMALL, p.INK, bold=True)


def badge(layer: Layer, text: object, x: float, y: float, colour: str, size: float = 14) -> None:
    layer.stamp("disc", x, y, size, colour, p.INK)
    layer.text(str(text), x, y + 0.5, p.TINY, p.INK, bold=True)


def rung(layer: Layer, destination: str, cell: Box, line: str | None = None) -> None:
    """An empty space of a market or a colony."""
    layer.box(cell, p.mix(p.PANEL, COLOURS[destination], 0.17), line, radius=4)


def subsidy(layer: Layer, dollars: int, x: float, y: float) -> None:
    text = f"+{dollars}"
    layer.stamp("box", x, y, width_of(text, p.TINY, True) + 3, p.GOLD, height=12, radius=4)
    layer.text(text, x, y + 0.5, p.TINY, p.INK, bold=True)


def ours(entry: Entry) -> str:
    """What follows the name or number of a component that is not the printed game's."""
    return f" ({entry.basis})" if entry.basis in ("stand-in", "ruling", "mod") else ""

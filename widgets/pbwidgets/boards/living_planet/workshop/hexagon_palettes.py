"""The stage on which a hexagon is entered: a millimetre guide on it, and palettes round it."""

import itertools
import math
from collections.abc import Collection, Iterator, Sequence

from pbgames.core.words import capital
from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.pack import (
    COLOURS,
    FACES,
    LAND,
    PRINTED_ON_HEXAGON,
    SquareEntry,
)
from pbgames.living_planet.components.pieces import cataclysm_title
from pbwidgets.boards.living_planet import art
from pbwidgets.boards.living_planet.sags import icons
from pbwidgets.boards.living_planet.workshop import tiles
from pbwidgets.boards.living_planet.workshop.hexagon_tool import EDGES, NUDGES, Held
from pbwidgets.boards.living_planet.workshop.sketch import Sketch
from pbwidgets.boards.living_planet.workshop.tiles import HEXAGON
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.drawing.shapes import Point, polar

_LEFT, _RIGHT = Box(6, 6, 240, 502), Box(714, 6, 240, 502)
_SIDES = ("right", "lower right", "lower left", "left", "upper left", "upper right")
_TERRAINS = {
    "desert": ("dunes", art.DESERT),
    "mountain": ("peaks", art.SQUARES["mountain"]),
    "coast": ("palm", art.SQUARES["coast"]),
    "sea": ("waves", art.FOAM),
}
_GUIDE = p.fade(p.INK, 0.16)


class HexagonPalettes:
    def __init__(self, scene: Scene, sketch: Sketch, name: str, held: Held) -> None:
        self._scene, self._sketch, self._held = scene, sketch, held
        self._entry, self._layer = sketch.hexagon(name), scene["top"]
        self._zoom = HEXAGON.width / sketch.scale.hexagon
        self._step = 5 * math.ceil(sketch.scale.hexagon / 125)  # Millimetres between two spots.
        self._panel, self._y = _LEFT, 0.0

    def draw(self) -> None:
        tiles.draw_hexagon(self._scene, self._sketch, self._entry)
        self._guide()
        self._ground()
        self._squares()
        self._edges()
        self._square_palette()
        self._hexagon_palette()

    # On the hexagon.

    def _on_stage(self, at: Point) -> Point:
        return HEXAGON.x + at[0] * self._zoom, HEXAGON.y + at[1] * self._zoom

    def _box(self, at: Point, side: float) -> Box:
        (x, y), side = self._on_stage(at), side * self._zoom
        return Box(x - side / 2, y - side / 2, side, side)

    def _guide(self) -> None:
        """Lines at round distances from the centre, with a ruler above and one to the left."""
        layer, width, pitch = self._scene["over"], self._sketch.scale.hexagon, 2 * self._step
        reach = int(width / 2 // pitch * pitch)
        for mark in range(-reach, reach + 1, pitch):
            tall = (width - abs(mark)) / math.sqrt(3)
            wide = min(width / 2, width - abs(mark) * math.sqrt(3))
            for ends in (((mark, -tall), (mark, tall)), ((-wide, mark), (wide, mark))):
                start, end = map(self._on_stage, ends)
                layer.line(start, end, _GUIDE, 1 if mark else 2)
            x, y = self._on_stage((mark, mark))
            layer.text(str(mark), x, 16, p.SMALL, p.MUTED)
            layer.stamp("box", x, 28, 1, p.MUTED, height=8)
            layer.text(str(mark), _LEFT.right + 20, y, p.SMALL, p.MUTED, align="right")
        said = f"Millimetres from the centre, with a line every {pitch}"
        layer.text(said, HEXAGON.x, 500, p.SMALL, p.MUTED)

    def _ground(self) -> None:
        scale, verb = self._sketch.scale, "Move the" if self._held.is_moving else "Add a"
        ghost = self._scene.preview("square")
        ghost.box(self._box((0, 0), scale.square), p.fade(p.PAPER, 0.45), p.INK, radius=10)
        reach = int(scale.hexagon * 0.6 // self._step * self._step)
        for at in itertools.product(range(-reach, reach + 1, self._step), repeat=2):
            point = x, y = at[0], at[1]
            if geometry.on_hexagon(point, scale.hexagon):
                self._scene.spot(
                    self._box(point, self._step),
                    Target("ground", point),
                    title=f"x {x}, y {y}",
                    caption=f"{verb} square here, at about x {x}, y {y} mm.",
                    preview="square",
                    shift=(x * self._zoom, y * self._zoom),
                )

    def _squares(self) -> None:
        for index, square in enumerate(self._entry.squares):
            box = self._box(square.at, self._sketch.scale.square)
            if index == self._held.square:
                # A printed place's number and dice stand out beyond it.
                ring = box.inset(-box.width / 5 if square.printed else -3)
                self._layer.box(ring, None, p.INK, stroke=6, radius=13)
                self._layer.box(ring, None, p.GOLD, stroke=3, radius=13)
            if not self._held.is_moving:
                said = f"Square {index + 1}: {square.terrain}, at {_place(square)}."
                target = Target("square", index + 1)
                self._scene.spot(box, target, title=str(target), caption=said, lit=True)

    def _edges(self) -> None:
        for side, edge in enumerate(self._entry.edges):
            angle = side * math.tau / 6
            middle = polar(
                HEXAGON.width / 2 + (17 if side % 3 == 0 else 23), angle, HEXAGON.x, HEXAGON.y
            )
            for index, (terrain, letter) in enumerate(EDGES.items()):
                along = (index - 1) * (33 if side % 3 == 0 else 37)
                x, y = polar(along, angle + math.pi / 2 * (1 if side in (0, 4, 5) else -1), *middle)
                box, title = Box(x - 14, y - 14, 28, 28), f"{_SIDES[side]} edge: {terrain}"
                self._key(box, Target("edge", side + 1, terrain), title, edge == letter)
                art.icon(self._layer, _TERRAINS[terrain][0], x, y, 17, _TERRAINS[terrain][1])

    # Beside it.

    def _square_palette(self) -> None:
        index, sketch, layer = self._held.square, self._sketch, self._layer
        if index is None:
            self._begin(_LEFT, "Squares")
            said = ("Click the hexagon to add a square,", "or click a square to change it.")
            for row, line in enumerate(said):
                layer.text(line, _LEFT.left + 8, self._y + 16 + row * 18, align="left")
            return
        square = self._entry.squares[index]
        self._begin(_LEFT, f"Square at {_place(square)}")
        for terrain, box in self._keys("Terrain", (*LAND, "sea"), 4, 40):
            self._key(box, Target("terrain", terrain), terrain, terrain == square.terrain)
            art.icon(
                layer, _TERRAINS[terrain][0], *self._label(box, terrain), _TERRAINS[terrain][1]
            )
        for name, box in self._keys("Resources", sketch.resources, 3, 84):
            self._key(box, Target("resource", name), name.title(), name in square.resources)
            art.resource(layer, name, *self._label(box, name.title()))
        places = [k for k, entry in sketch.buildings.items() if entry.role in PRINTED_ON_HEXAGON]
        for name, box in self._keys("Or a printed place", places, 3, 40):
            entry = sketch.buildings[name]
            self._key(box, Target("printed", name), entry.name, name == square.printed)
            art.emblem(layer, entry, *self._label(box, entry.name.partition(" ")[0]))
        if square.printed:
            self._production(square)
        self._moves()

    def _production(self, square: SquareEntry) -> None:
        for face, box in self._keys("Its production number, or its dice", "123456", 6, 28):
            value = int(face)
            self._key(box, Target("number", value), f"number {value}", value == square.number)
            art.number(self._layer, value, box.x, box.y, 19)
        self._dice("die", square.dice, "Produces on", 112)

    def _moves(self) -> None:
        self._y = _LEFT.bottom - 62
        for way, box in self._keys("", tuple(NUDGES), 4, 24):
            self._key(box, Target("nudge", way), f"1 mm {way}")
            angle = math.atan2(NUDGES[way][1], NUDGES[way][0])
            self._layer.stamp("arrow", box.left + 10, box.y, 10, p.TEXT, angle=angle)
            self._layer.text("1 mm", box.x + 7, box.y, p.SMALL)
        for verb, box in self._keys("", ("move", "remove"), 2, 24):
            is_on = verb == "move" and self._held.is_moving
            self._key(box, Target(verb), f"{verb} the square", is_on)
            self._layer.text("Click where" if is_on else verb.title(), box.x, box.y)

    def _hexagon_palette(self) -> None:
        layer, held = self._layer, self._held.cataclysm
        self._begin(_RIGHT, "The whole hexagon")
        for terrain, box in self._keys("Clear it, to all", tuple(EDGES), 3, 40):
            self._key(box, Target("clear", terrain), f"clear it to {terrain}")
            art.icon(
                layer, _TERRAINS[terrain][0], *self._label(box, terrain), _TERRAINS[terrain][1]
            )
        if not held:
            return
        for kind, box in self._keys("Cataclysms: choose one", [*self._sketch.cataclysms], 3, 140):
            title = cataclysm_title(kind)
            self._key(box, Target("cataclysm", kind), title, kind == held)
            art.icon(layer, kind, *self._label(box, title), icons.tint(kind))
            if number := sum(each[0] == kind for each in self._entry.cataclysms):
                layer.text(str(number), box.left + 10, box.top + 10, p.SMALL, p.GOLD, bold=True)
        self._heading(f"Dice of the {cataclysm_title(held)}")
        dice = [(colour, value) for kind, colour, value in self._entry.cataclysms if kind == held]
        self._dice("strikes", dice, f"{cataclysm_title(held)} on", 150)

    def _dice(self, kind: str, dice: Collection[tuple[str, int]], said: str, tall: float) -> None:
        faces = itertools.product(COLOURS, FACES)
        for (colour, value), box in zip(faces, self._rows(6, 4, tall), strict=True):
            target, seat = Target(kind, colour, number=value), COLOURS.index(colour)
            self._key(box, target, f"{said} {colour} {value}", (colour, value) in dice, seat)
            self._layer.text(art.die_name(seat, value), box.x, box.y, p.BODY, p.INK, bold=True)

    # The parts of a palette, from the top down.

    def _begin(self, panel: Box, title: str) -> None:
        self._panel, self._y = panel, panel.top + 26
        self._scene["back"].box(panel, p.PANEL, radius=10)
        self._layer.text(title, panel.left + 8, panel.top + 16, 14, align="left", bold=True)

    def _heading(self, text: str) -> None:
        left, room = self._panel.left + 8, self._panel.width - 16
        self._layer.text(text, left, self._y + 12, 12, p.MUTED, align="left", room=room)
        self._y += 19

    def _rows(self, columns: int, rows: int, tall: float) -> list[Box]:
        area = Box(self._panel.left + 8, self._y + 4, self._panel.width - 16, tall)
        self._y = area.bottom
        return area.split(columns, rows, gap=4)

    def _keys(
        self, heading: str, names: Sequence[str], columns: int, tall: float
    ) -> Iterator[tuple[str, Box]]:
        """However many a pack has, they share the same room."""
        if heading:
            self._heading(heading)
        rows = max(1, min(math.ceil(len(names) / columns), int(tall // 38)))
        columns = max(columns, math.ceil(len(names) / rows))
        return zip(names, self._rows(columns, rows, tall), strict=False)

    def _key(
        self,
        box: Box,
        target: Target,
        title: str,
        is_on: bool = False,
        seat: int | None = None,
    ) -> None:
        """`seat` gives it the colour of a die."""
        layer, fill = self._layer, p.RAISED if seat is None else p.SEATS[seat]
        layer.box(box, fill, p.TEXT if is_on else p.LINE, stroke=3 if is_on else 1)
        if is_on:
            layer.stamp("disc", box.right - 3, box.top + 3, 12, p.TEXT, p.INK)
            layer.stamp("tick", box.right - 3, box.top + 3, 8, p.INK)
        said = f"{capital(title)}."
        self._scene.spot(box, target, title=title, caption=said, lit=True)

    def _label(self, box: Box, text: str) -> tuple[float, float, float]:
        """Gives the place and the size of the icon above it."""
        self._layer.text(text, box.x, box.bottom - 9, p.SMALL, room=box.width)
        return box.x, box.y - 6, 18


def _place(square: SquareEntry) -> str:
    return f"x {square.at[0]:g}, y {square.at[1]:g} mm"

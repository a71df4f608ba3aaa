"""A SAGS chart with no markers on it, and the tools that lay out its sections."""

import itertools
from collections.abc import Hashable, Sequence

from pbgames import Error
from pbgames.core.words import count
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.sags.charts import Square
from pbgames.living_planet.components.sags.modded import mods_rule
from pbwidgets.boards.artists import Artist
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.living_planet import art
from pbwidgets.boards.living_planet.sags import grids, icons
from pbwidgets.boards.living_planet.workshop.sketch import Sketch
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

CHART = Box(6, 6, 591, 504)
_LIST = Box(603, 6, 351, 504)
_SQUARES: list[Square] = list(itertools.product(FACES, FACES))
GIVE, GROW, SWAP = "Give", "Grow", "Swap"


def sections_of(chart: Data) -> dict[str, tuple[Square, ...]]:
    sections: dict[str, tuple[Square, ...]] = {}
    for square in _SQUARES:
        name = _on(chart, square)
        sections[name] = (*sections.get(name, ()), square)
    return sections


class ChartSheet:
    """What the artist holds is a square. For Grow and Swap, it stands for its section."""

    def __init__(self, artist: Artist, sketch: Sketch, number: str) -> None:
        self._artist, self._sketch, self._number = artist, sketch, number
        self._chart = sketch.data["charts"][number]
        self._sections = sections_of(self._chart)

    def draw(self, scene: Scene) -> Box:
        """Gives the place of its grid."""
        layer, chart = scene["main"], self._chart
        title, markers = f"Chart {self._number}: {chart['title']}", chart["markers"]
        grid = grids.draw_panel(layer, CHART, title, count(markers, "marker"))
        for colour, value, (x, y) in grids.dice_round(grid):
            seat = COLOURS.index(colour)
            layer.box(Box(x - 11, y - 10, 22, 20), p.SEATS[seat], radius=4)
            layer.text(art.die_name(seat, value), x, y, 12, p.INK, bold=True)
        frames: dict[str, list[Square]] = {}
        for name, squares in self._sections.items():
            entry = self._sketch.conditions.get(name)
            is_mods = bool(mods_rule(self._artist.game.rules, name))
            if entry and entry.frame:
                frames.setdefault(entry.frame, []).extend(squares)
            for box in (area.inset(2.5) for area in grids.boxes_of(squares, grid)):
                layer.box(box, p.RAISED, radius=5)
                if entry:
                    grids.draw_condition(layer, name, entry, entry.title, box, p.RAISED)
                    grids.draw_needs(layer, entry, is_mods, box, p.RAISED)
                else:
                    layer.text(f"{name}?", box.x, box.y, p.SMALL, p.BAD, room=box.width)
        grids.draw_frames(scene["over"], frames, grid)
        if frames:
            said, y = "A blue frame takes one marker.", CHART.bottom - 11
            layer.text(said, grid.left, y, p.SMALL, p.MUTED, align="left")
        return grid

    def draw_to_edit(self, scene: Scene) -> None:
        grid, held = self.draw(scene), self._artist.held
        ringed = self._sections[_on(self._chart, held)] if held else ()
        if self._artist.tool == GIVE:
            ringed = (held or _SQUARES[0],)
        for square in _SQUARES:
            box, name = grids.cell_of(grid, square), _on(self._chart, square)
            title = f"row {square[0]}, column {square[1]}: {self._title(name)}"
            said = f"R{title[1:]}."
            scene.spot(box, Target("square", square), title=title, caption=said, lit=True)
        for box in grids.boxes_of(ringed, grid) if ringed else ():
            scene["top"].box(box.inset(2), None, p.GOLD, stroke=3.5)
        self._draw_list(scene)

    def _draw_list(self, scene: Scene) -> None:
        layer, conditions = scene["main"], self._sketch.conditions
        names = [name for name, entry in conditions.items() if str(entry.chart) == self._number]
        left_out = sum(name not in self._sections for name in names)
        layer.box(_LIST, p.PANEL, radius=10)
        y = _LIST.top + 18
        layer.text("Conditions, and their squares", _LIST.left + 8, y, 14, align="left", bold=True)
        if left_out:
            layer.text(f"{left_out} with none", _LIST.right - 8, y, colour=p.GOLD, align="right")
        area = Box(_LIST.left + 5, _LIST.top + 34, _LIST.width - 10, _LIST.height - 40)
        boxes = area.split(2, max(15, (len(names) + 1) // 2), gap=2)
        for name, box in zip(names, [*boxes[::2], *boxes[1::2]], strict=False):
            entry, squares = conditions[name], len(self._sections.get(name, ()))
            layer.box(box, p.RAISED, None if squares else p.GOLD, radius=4)
            icons.draw(layer, icons.icon_of(name, entry), box.left + 11, box.y, 14, p.RAISED)
            room = box.width - 34
            layer.text(entry.title, box.left + 22, box.y, 10.5, align="left", room=room)
            colour = p.MUTED if squares else p.GOLD
            layer.text(str(squares), box.right - 3, box.y, p.SMALL, colour, align="right")
            if self._artist.tool == GIVE:
                said = f"Give the ringed square to: {entry.title}."
                target = Target("condition", name)
                scene.spot(box, target, title=entry.title, caption=said, lit=True)

    def _title(self, name: str) -> str:
        entry = self._sketch.conditions.get(name)
        return entry.title if entry else name

    def tools(self) -> Sequence[Tool]:
        give = (
            "Click a square, and its condition in the list. The ring moves on to the next square."
        )
        grow = "Click a section, and then each square that it is to take. Click it again to stop."
        return [
            Tool(GIVE, give, self._give),
            Tool(GROW, grow, self._grow),
            Tool(SWAP, "Click two sections. Each takes the squares of the other.", self._swap),
        ]

    def _give(self, data: Data, target: Hashable) -> None:
        spot = clicked(target, "a square or a condition", "square", "condition")
        if spot.kind == "square":
            self._artist.held = spot.which
            return
        square = self._artist.held or _SQUARES[0]
        self._put(data, [square], spot.which)
        self._artist.held = _SQUARES[(_SQUARES.index(square) + 1) % len(_SQUARES)]

    def _grow(self, data: Data, target: Hashable) -> None:
        if square := self._second(target):
            self._put(data, [square], _on(self._chart, self._artist.held))

    def _swap(self, data: Data, target: Hashable) -> None:
        if square := self._second(target):
            one, other = _on(self._chart, self._artist.held), _on(self._chart, square)
            self._put(data, self._sections[one], other)
            self._put(data, self._sections[other], one)
            self._artist.held = None

    def _second(self, target: Hashable) -> Square | None:
        """A first click picks a section up, and another on it puts it down."""
        held, square = self._artist.held, clicked(target, "a square", "square").which
        if held and _on(self._chart, held) != _on(self._chart, square):
            return square[0], square[1]
        self._artist.held = None if held else square
        return None

    def _put(self, data: Data, squares: Sequence[Square], name: str) -> None:
        chart = data["charts"][self._number]
        is_covered = any(_on(chart, square) != _on(self._chart, square) for square in squares)
        if is_covered or name not in data["conditions"]:
            raise Error("That is not this pack's own. Change it in the mod that brings it.")
        for row, column in squares:
            chart["rows"][row - 1][column - 1] = name


def _on(chart: Data, square: Square) -> str:
    return str(chart["rows"][square[0] - 1][square[1] - 1])

"""A picture as plain data: layers of shapes and labels, and the spots that answer the pointer."""

import contextlib
import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from pbwidgets.drawing import palette
from pbwidgets.drawing.lettering import shorten
from pbwidgets.drawing.shapes import Outline, Point

WIDTH, HEIGHT = 960, 540
CAPTION_Y = 526  # The strip below 512 is kept for the hovered spot's caption.


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def split(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells, row by row."""
        width = (self.width - gap * (columns - 1)) / columns
        height = (self.height - gap * (rows - 1)) / rows
        return [
            Box(self.left + c * (width + gap), self.top + r * (height + gap), width, height)
            for r in range(rows)
            for c in range(columns)
        ]


STAGE = Box(0, 0, WIDTH, HEIGHT)


class Motion(NamedTuple):
    """Where something comes from as it is drawn: turned about (x, y), then shifted."""

    x: float = 0
    y: float = 0
    turn: float = 0
    dx: float = 0
    dy: float = 0


# paint.js reads these three by position.
class Stamp(msgspec.Struct, array_like=True):
    shape: str
    x: float
    y: float
    width: float
    height: float
    angle: float = 0
    fill: str | None = None
    line: str | None = None
    stroke: float = 1
    radius: float = 0
    motion: Motion | None = None


class Label(msgspec.Struct, array_like=True):
    text: str
    x: float
    y: float
    size: float
    colour: str
    align: str
    bold: bool
    motion: Motion | None


class Spot(msgspec.Struct, array_like=True):
    """Hovering shows `tip` by the pointer, `caption` at the foot, and a preview moved by `shift`.

    `lit` says that a click here is a way to play on.
    """

    area: Stamp
    tip: str = ""
    caption: str = ""
    preview: str = ""
    shift: Point = (0, 0)
    lit: bool = False
    name: str = ""


class Layer:
    """Shapes in the order drawn. A layer's labels lie over all its shapes."""

    def __init__(self) -> None:
        self.stamps: list[Stamp] = []
        self.labels: list[Label] = []
        self._motion: Motion | None = None
        self._turn: Motion | None = None

    def stamp(
        self,
        shape: str,
        x: float,
        y: float,
        size: float,
        fill: str | None = None,
        line: str | None = None,
        *,
        height: float | None = None,
        angle: float = 0,
        stroke: float = 1,
        radius: float = 0,
    ) -> None:
        x, y = self._placed(x, y)
        angle += self._turn.turn if self._turn else 0
        height = size if height is None else height
        self.stamps.append(
            Stamp(shape, x, y, size, height, angle, fill, line, stroke, radius, self._motion)
        )

    def box(
        self,
        box: Box,
        fill: str | None = None,
        line: str | None = None,
        *,
        stroke: float = 1,
        radius: float = 6,
    ) -> None:
        self.stamp(
            "box",
            box.x,
            box.y,
            box.width,
            fill,
            line,
            height=box.height,
            stroke=stroke,
            radius=radius,
        )

    def line(self, start: Point, end: Point, colour: str, width: float = 2) -> None:
        """A straight line, whose square ends close a corner with the next."""
        (x0, y0), (x1, y1) = start, end
        length, angle = math.dist(start, end) + width, math.atan2(y1 - y0, x1 - x0)
        self.stamp("box", (x0 + x1) / 2, (y0 + y1) / 2, length, colour, height=width, angle=angle)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = palette.BODY,
        colour: str = palette.TEXT,
        *,
        align: Literal["left", "center", "right"] = "center",
        bold: bool = False,
        room: float | None = None,
    ) -> None:
        """One upright line, centred on `y`, and cut short if it is wider than `room`."""
        text = text if room is None else shorten(text, room, size, bold)
        x, y = self._placed(x, y)
        self.labels.append(Label(text, x, y, size, colour, align, bold, self._motion))

    @contextlib.contextmanager
    def turned(self, x: float, y: float, angle: float) -> Iterator[None]:
        """Draw the block's shapes turned clockwise about (x, y)."""
        outer, self._turn = self._turn, Motion(x, y, angle)
        yield
        self._turn = outer

    @contextlib.contextmanager
    def moving(self, motion: Motion | None) -> Iterator[None]:
        """Let the browser glide the block's shapes into place."""
        outer, self._motion = self._motion, motion
        yield
        self._motion = outer

    def _placed(self, x: float, y: float) -> Point:
        if self._turn:
            x, y = _turned(x, y, self._turn.x, self._turn.y, self._turn.turn)
        return round(x, 2), round(y, 2)


class Scene:
    """Only the layers that changed are sent to the browser, so keep what is still apart."""

    def __init__(self, layers: Sequence[str]) -> None:
        self.layers = {name: Layer() for name in layers}
        self.previews: dict[str, Layer] = {}
        self.spots: list[Spot] = []
        self._targets: list[Hashable] = []

    def __getitem__(self, layer: str) -> Layer:
        return self.layers[layer]

    def preview(self, name: str) -> Layer:
        """A drawing that is shown only while a spot that names it is hovered."""
        return self.previews.setdefault(name, Layer())

    def spot(
        self,
        area: Box | Stamp,
        target: Hashable = None,
        *,
        tip: str = "",
        caption: str = "",
        preview: str = "",
        shift: Point = (0, 0),
        lit: bool = False,
    ) -> None:
        """Make an area answer the pointer. A click hands `target` to the board. Later spots win."""
        if isinstance(area, Box):
            area = Stamp("box", area.x, area.y, area.width, area.height)
        name = "" if target is None else str(target)
        self.spots.append(Spot(area, tip, caption, preview, shift, lit, name))
        self._targets.append(target)

    def target_at(self, x: float, y: float, shapes: Mapping[str, Outline]) -> Hashable:
        for spot, target in zip(reversed(self.spots), reversed(self._targets), strict=True):
            area = spot.area
            px, py = _turned(x, y, area.x, area.y, -area.angle)
            point = (px - area.x) / area.width, (py - area.y) / area.height
            if any(_inside(point, part) for part in shapes[area.shape]):
                return target
        return None


def _turned(x: float, y: float, about_x: float, about_y: float, angle: float) -> Point:
    dx, dy, cos, sin = x - about_x, y - about_y, math.cos(angle), math.sin(angle)
    return about_x + dx * cos - dy * sin, about_y + dx * sin + dy * cos


def _inside(point: Point, corners: Sequence[Point]) -> bool:
    x, y = point
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    crossed = (
        (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in sides
    )
    return sum(crossed) % 2 == 1

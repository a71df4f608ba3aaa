"""A picture as plain data: layers of shapes and labels, and the spots that answer the pointer."""

import contextlib
import math
from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec

from pbwidgets.drawing import palette
from pbwidgets.drawing.lettering import shorten
from pbwidgets.drawing.shapes import Point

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

    def overlap(self, other: "Box") -> float:
        """The area that they share."""
        across = min(self.right, other.right) - max(self.left, other.left)
        if across <= 0:
            return 0
        return across * max(min(self.bottom, other.bottom) - max(self.top, other.top), 0)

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


# The browser reads these by position.
class Stamp(msgspec.Struct, array_like=True, frozen=True):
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


class Label(msgspec.Struct, array_like=True, frozen=True):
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

    `lit` says that a click here is a way to play on. `title` is what a player calls it, in the
    log's own words: a screen reader says it, and a line of the log that holds it points here.
    """

    area: Stamp
    tip: str = ""
    caption: str = ""
    preview: str = ""
    shift: Point = (0, 0)
    lit: bool = False
    name: str = ""
    title: str = ""
    on_map: bool = False


class Map(msgspec.Struct, array_like=True):
    """The part of a scene that zooms and pans, behind a `window` on the stage.

    Its `layers` are drawn at the smallest size at which they read well, and all lie in `extent`.
    At first it fills the window, up to `largest` times that size. One that is too large is panned.
    """

    window: Box
    extent: Box
    layers: tuple[str, ...]
    largest: float = 1


class Layer:
    """Shapes in the order drawn. A layer's labels lie over all its shapes."""

    def __init__(self) -> None:
        self.stamps: list[Stamp] = []
        self.labels: list[Label] = []
        self._motion: Motion | None = None
        self._turn: Motion | None = None

    def paste(self, drawing: "Layer") -> None:
        """Add something that was drawn once and kept."""
        self.stamps += drawing.stamps
        self.labels += drawing.labels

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
        # More digits would show nothing, and be most of what is sent.
        size, height, angle = round(size, 2), round(height, 2), round(angle, 4)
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
    """The first two layers are painted again only when they change: keep the backdrop there."""

    def __init__(self, layers: Sequence[str]) -> None:
        self.layers = {name: Layer() for name in layers}
        self.previews: dict[str, Layer] = {}
        self.map_previews: dict[str, Layer] = {}
        self.map: Map | None = None
        self.spots: list[Spot] = []
        self.pointed: list[Spot] = []  # Ringed: the places of a hint, or of a line of the log.
        self._targets: list[Hashable] = []

    def __getitem__(self, layer: str) -> Layer:
        return self.layers[layer]

    def preview(self, name: str, *, on_map: bool = False) -> Layer:
        """A drawing that is shown only while a spot that names it is hovered.

        One name may have a part on the map, and another that stays where it is.
        """
        return (self.map_previews if on_map else self.previews).setdefault(name, Layer())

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
        title: str = "",
        on_map: bool = False,
    ) -> None:
        """Make an area answer the pointer. A click hands `target` to the board. Later spots win."""
        if isinstance(area, Box):
            area = Stamp("box", area.x, area.y, area.width, area.height)
        name = "" if target is None else str(target)
        self.spots.append(Spot(area, tip, caption, preview, shift, lit, name, title, on_map))
        self._targets.append(target)

    def target_named(self, name: str) -> Hashable:
        spots = zip(reversed(self.spots), reversed(self._targets), strict=True)
        return next((target for spot, target in spots if spot.name == name), None)


def _turned(x: float, y: float, about_x: float, about_y: float, angle: float) -> Point:
    dx, dy, cos, sin = x - about_x, y - about_y, math.cos(angle), math.sin(angle)
    return about_x + dx * cos - dy * sin, about_y + dx * sin + dy * cos

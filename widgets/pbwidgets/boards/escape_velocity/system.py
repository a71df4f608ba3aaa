"""The solar system: the Sun, the rings, and the bodies that glide round them."""

import functools
import itertools
import math
from collections.abc import Sequence
from random import Random

from pbgames.escape_velocity.components.box import Box as EscapeVelocityBox
from pbgames.escape_velocity.components.orbits import Sky, Space
from pbgames.escape_velocity.planner import date
from pbwidgets.boards.escape_velocity import art
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Layer, Map, Motion, Scene, Stamp
from pbwidgets.drawing.shapes import Point, polar

NAMING = (
    "The map is read as a clock face, and rings are counted from the nearest coloured one: "
    "“4 o'clock, 2 rings beyond Mars”. Planets move counter-clockwise."
)
ROUNDS_AHEAD = 2  # While shuttles fly, the map shows where each body will be.
_SIZES = {"mercury": 13, "venus": 17, "earth": 19, "mars": 16}
_RING = "#66749f"
_RIM = 22  # Round the last ring, for the hours of the clock.
_SHARPEST_BEND = 0.55  # Radians of a ring that one straight piece may stand for.


class System:
    """It fills `window`, and that is its size before any zoom."""

    def __init__(self, game: EscapeVelocityBox, window: Box) -> None:
        self.game, self.orbits, self.window = game, game.orbits, window
        self.sun = window.x, window.y
        radius, rings = min(window.width, window.height) / 2 - _RIM, len(self.orbits.sizes)
        # The inner rings are the busy ones, so they get more room.
        self.radii: list[float] = [
            radius * ((r + 1.4) / (rings + 0.4)) ** 0.75 for r in range(rings)
        ]
        self._points = {
            space: polar(self.radii[space.ring], self.angle(space), *self.sun)
            for space in self.orbits.spaces
        }
        self.areas = {space: self._area(space) for space in self.orbits.spaces}
        self._named = functools.lru_cache(32)(self._place_names)
        self._steps: dict[tuple[Space, Space, str, float], list[Stamp]] = {}

    @property
    def space_width(self) -> float:
        """On a real board: as wide as the two closest rings allow."""
        return min((self.radii[-1] - self.radii[-2]) * 0.8, 24)

    def on_stage(self, layers: tuple[str, ...]) -> Map:
        return Map(self.window, self.window, layers)

    def angle(self, space: Space) -> float:
        """On the screen angles run clockwise, and the planets the other way."""
        return -math.tau * space.step / self.orbits.sizes[space.ring]

    def turn(self, start: Space, end: Space) -> float:
        """The angle of one step. On a ring of two spaces, it goes the way that the planets do."""
        turn = math.remainder(self.angle(end) - self.angle(start), math.tau)
        return -abs(turn) if self.orbits.turned(start, 1) == end else turn

    def at(self, space: Space) -> Point:
        return self._points[space]

    def _area(self, space: Space) -> Stamp:
        ring, (x, y) = max(space.ring, 1), self.at(space)
        size = round(min((self.radii[ring] - self.radii[ring - 1]) * 1.2, 24), 1)
        return Stamp("disc", round(x, 1), round(y, 1), size, size)

    def glide(self, was: Space | None, now: Space, rounds: int = 0) -> Motion | None:
        """From `was` to `now` round the Sun: a body's way if `rounds` passed, else the shorter."""
        if was is None or was == now:
            return None
        turn = math.remainder(self.angle(was) - self.angle(now), math.tau)
        if abs(rounds) == 1 and self.orbits.turned(was, rounds) == now:
            turn = rounds * math.tau / self.orbits.sizes[now.ring]
        return self.swing(was, now, turn)

    def swing(self, was: Space, now: Space, turn: float) -> Motion:
        """From `was`, which is the angle `turn` away, to `now`."""
        shift = polar(self.radii[was.ring] - self.radii[now.ring], self.angle(was))
        return Motion(*self.sun, round(turn, 4), round(shift[0], 2), round(shift[1], 2))

    def draw_map(self, layer: Layer, *, for_pieces: bool = False) -> None:
        """`for_pieces` makes it a real board: its spaces are wide, and every link is plain."""
        for size in range(400, 160, -24):
            layer.stamp("globe", *self.sun, size, p.fade("#3d4fd0", 0.02))
        for size in range(170, 30, -10):
            layer.stamp("globe", *self.sun, size, p.fade("#ff7a2e", 2.4 / size))
        rng, belt = Random(7), self.radii[self.game.pack.orbits.belt]
        for _ in range(260):
            dust = polar(belt + rng.triangular(-11, 11), rng.uniform(0, math.tau), *self.sun)
            colour = p.fade(art.COLOURS["belt"], rng.uniform(0.15, 0.45))
            layer.stamp("box", *dust, rng.uniform(0.8, 1.9), colour, angle=0.8)
        bold = self.window.height / 600
        link = (p.MUTED, bold) if for_pieces else (p.fade(p.MUTED, 0.22), 0.8)
        for ring, riders in enumerate(self.game.riders):
            width = 2 * self.radii[ring]
            if for_pieces:
                colour = art.colour_of(riders[0]) if riders else _RING
                layer.stamp(
                    "globe", *self.sun, width, None, colour, stroke=bold * (1 + bool(riders))
                )
            elif riders:
                colour = art.colour_of(riders[0])
                layer.stamp("globe", *self.sun, width, None, p.fade(colour, 0.1), stroke=8)
                layer.stamp("globe", *self.sun, width, None, p.fade(colour, 0.7), stroke=1.2)
            else:
                layer.stamp("globe", *self.sun, width, None, p.fade(p.MUTED, 0.17), stroke=0.8)
        for space, links in self.orbits.links.items():
            for other in links:
                if other.ring < space.ring:
                    layer.line(self.at(space), self.at(other), *link)
        for space in self.orbits.spaces:
            riders = self.game.riders[space.ring]
            colour = art.colour_of(riders[0]) if riders else "#7584b3"
            if for_pieces:
                layer.stamp(
                    "disc", *self.at(space), self.space_width, colour, p.TEXT, stroke=bold / 2
                )
            else:
                layer.stamp("hexagon", *self.at(space), 5.5 if riders else 4, colour)
        for share, colour in (
            (2.9, "#ff9d2e55"),
            (2.3, "#ffb53d"),
            (1.8, "#ffdd75"),
            (1.1, "#fff6d0"),
        ):
            layer.stamp("disc", *self.sun, min(self.radii[0] / 2.7, 16) * share, colour)
        for hour in range(1, 13):
            at = polar(self.radii[-1] + 15, math.tau * (hour - 3) / 12, *self.sun)
            layer.text(str(hour), *at, p.TINY, p.MUTED)

    def name_boxes(self, sky: Sky) -> dict[str, Box]:
        return self._named(tuple(sky.items()))

    def _place_names(self, bodies: tuple[tuple[str, Space], ...]) -> dict[str, Box]:
        """Where each body's name goes: beside it, clear of the Sun, the bodies and other names."""
        sky = dict(bodies)
        taken = [Box(x - 12, y - 12, 24, 24) for x, y in (self.sun, *map(self.at, sky.values()))]
        taken += [
            Box(x - 8, y - 8, 16, 16) for x, y in map(self.at, self.ghosts(sky, ROUNDS_AHEAD))
        ]
        found = {}
        for body, space in sky.items():
            (x, y), width = self.at(space), width_of(body.title(), p.SMALL, True)
            side = width / 2 + 13
            shifts = [(0, -18), (0, 18), (-side, 0), (side, 0)]
            shifts += [(dx, dy) for dx in (-side / 2, side / 2) for dy in (-18, 18)]
            shifts += [(dx, dy) for dx in (4 - side, side - 4) for dy in (-14, 14)]
            if space.ring == len(self.radii) - 1:  # The hours are just outside.
                shifts.sort(key=lambda by: math.dist((x + by[0], y + by[1]), self.sun))
            boxes = [Box(x + dx - width / 2, y + dy - 5.5, width, 11) for dx, dy in shifts]
            near = [box for box in taken if math.dist((box.x, box.y), (x, y)) < 90]
            found[body] = min(boxes, key=lambda box: sum(map(box.overlap, near)))
            taken.append(found[body])
        return found

    def draw_bodies(self, layer: Layer, sky: Sky, before: Sky | None, rounds: int) -> None:
        names = self.name_boxes(sky)
        for body, space in sky.items():
            (x, y), away, size = self.at(space), self.angle(space), _SIZES.get(body, 14)
            with layer.moving(self.glide(before[body] if before else None, space, rounds)):
                self._trail(layer, body, space)
                layer.stamp("disc", x, y, size + 7, p.fade(art.colour_of(body), 0.2))
                art.world(layer, body, x, y, size, away)
                if body == "earth":
                    art.world(layer, "moon", *polar(13, away - 1.2, x, y), 7, away)
                layer.text(body.title(), names[body].x, names[body].y, p.SMALL, bold=True)

    def _trail(self, layer: Layer, body: str, space: Space) -> None:
        """A fading wake, as long as the body's last move."""
        radius = self.radii[space.ring]
        sweep = min(math.tau / self.orbits.sizes[space.ring], 2.0)
        pieces = 3 + int(sweep * 3)
        points = [
            polar(radius, self.angle(space) + sweep * i / pieces, *self.sun)
            for i in range(pieces + 1)
        ]
        for i in range(pieces):
            left = 1 - i / pieces
            colour = p.mix(p.SPACE, art.colour_of(body), 0.3 + 0.55 * left)
            layer.line(points[i], points[i + 1], colour, 1 + 3 * left)

    def ghosts(self, sky: Sky, rounds: int) -> dict[Space, tuple[str, int]]:
        """Which body will be on a space in the coming rounds, and when, short of a whole lap."""
        return {
            self.orbits.turned(space, ahead): (body, ahead)
            for ahead in range(rounds, 0, -1)
            for body, space in sky.items()
            if ahead < self.orbits.sizes[space.ring]
        }

    def draw_ghosts(self, layer: Layer, sky: Sky, rounds: int) -> None:
        for space, (body, ahead) in self.ghosts(sky, rounds).items():
            (x, y), colour = self.at(space), art.colour_of(body)
            layer.stamp("disc", x, y, 16, p.SPACE, p.fade(colour, 1 - 0.18 * ahead))
            layer.text(f"+{ahead}", x, y + 0.5, p.TINY, colour)

    def draw_path(
        self, layer: Layer, path: Sequence[Space], colour: str, width: float = 2.5
    ) -> None:
        for start, end in itertools.pairwise(path):
            if (key := (start, end, colour, width)) not in self._steps:
                draw_line(step := Layer(), self._way(start, end), colour, width)
                self._steps[key] = step.stamps
            layer.stamps += self._steps[key]

    def _way(self, start: Space, end: Space) -> list[Point]:
        """A step within a ring follows the ring."""
        if start.ring != end.ring:
            return [self.at(start), self.at(end)]
        radius, turn = self.radii[start.ring], self.turn(start, end)
        pieces = math.ceil(abs(turn) / _SHARPEST_BEND)
        angles = (self.angle(start) + turn * i / pieces for i in range(pieces + 1))
        return [polar(radius, angle, *self.sun) for angle in angles]


def draw_line(layer: Layer, points: Sequence[Point], colour: str, width: float) -> None:
    for start, end in itertools.pairwise(points):
        layer.line(start, end, colour, width)


def draw_margins(scene: Scene, layer: Layer, window: Box, round: int) -> None:
    """The date and the map's key, in the corners. A map that is zoomed passes under them."""
    plate, right = p.fade(p.SPACE, 0.85), window.right - 4
    layer.box(Box(0, 0, 102, 44), plate)
    layer.text(f"Round {round}", 8, 16, p.LARGE + 2, align="left", bold=True)
    layer.text(date(round), 8, 35, p.SMALL, p.MUTED, align="left")
    layer.box(Box(right - 74, 2, 78, 16), plate)
    layer.text("stand-in board", right, 11, p.TINY, p.MUTED, align="right")
    key = Box(right - 100, window.bottom - 29, 104, 29)
    layer.box(key, plate)
    for line, text in enumerate(("A space is named by", "its hour and its ring")):
        layer.text(text, right, key.top + 9 + 12 * line, p.TINY, p.MUTED, align="right")
    scene.spot(key, tip=NAMING)

"""The solar system: the Sun, the rings, and the bodies that glide round them."""

import itertools
import math
from collections.abc import Sequence
from random import Random

from pbgames.escape_velocity.components.box import Box as EscapeVelocityBox
from pbgames.escape_velocity.components.orbits import Sky, Space
from pbgames.escape_velocity.planner import date
from pbwidgets.boards.escape_velocity import art
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer, Motion, Stamp
from pbwidgets.drawing.shapes import Point, polar

SUN = (243.0, 262.0)
RADIUS = 228.0
_SIZES = {"mercury": 13, "venus": 18, "earth": 20, "mars": 17}


class System:
    def __init__(self, game: EscapeVelocityBox) -> None:
        self.game, self.orbits = game, game.orbits
        # The inner rings are the busy ones, so they get more room.
        rings = len(self.orbits.sizes)
        self.radii: list[float] = [
            RADIUS * ((r + 1.4) / (rings + 0.4)) ** 0.8 for r in range(rings)
        ]

    def angle(self, space: Space) -> float:
        """On the screen angles run clockwise, and the planets the other way."""
        return -math.tau * space.step / self.orbits.sizes[space.ring]

    def turn(self, start: Space, end: Space) -> float:
        """The angle of one step. On a ring of two spaces, it goes the way that the planets do."""
        turn = math.remainder(self.angle(end) - self.angle(start), math.tau)
        return -abs(turn) if self.orbits.turned(start, 1) == end else turn

    def at(self, space: Space) -> Point:
        return polar(self.radii[space.ring], self.angle(space), *SUN)

    def area(self, space: Space) -> Stamp:
        ring = max(space.ring, 1)
        size = min((self.radii[ring] - self.radii[ring - 1]) * 1.2, 24)
        return Stamp("disc", *self.at(space), size, size)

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
        return Motion(*SUN, round(turn, 4), round(shift[0], 2), round(shift[1], 2))

    def draw_map(self, layer: Layer) -> None:
        for size in range(480, 180, -30):
            layer.stamp("globe", *SUN, size, p.fade("#3d4fd0", 0.02))
        for size in range(190, 30, -10):
            layer.stamp("globe", *SUN, size, p.fade("#ff7a2e", 2.4 / size))
        rng, belt = Random(7), self.radii[self.game.pack.orbits.belt]
        for _ in range(260):
            dust = polar(belt + rng.triangular(-11, 11), rng.uniform(0, math.tau), *SUN)
            colour = p.fade(art.COLOURS["belt"], rng.uniform(0.15, 0.45))
            layer.stamp("box", *dust, rng.uniform(0.8, 1.9), colour, angle=0.8)
        for ring, riders in enumerate(self.game.riders):
            width = 2 * self.radii[ring]
            if riders:
                colour = art.colour_of(riders[0])
                layer.stamp("globe", *SUN, width, None, p.fade(colour, 0.1), stroke=8)
                layer.stamp("globe", *SUN, width, None, p.fade(colour, 0.7), stroke=1.2)
            else:
                layer.stamp("globe", *SUN, width, None, p.fade(p.MUTED, 0.17), stroke=0.8)
        for space, links in self.orbits.links.items():
            for other in links:
                if other.ring < space.ring:
                    layer.line(self.at(space), self.at(other), p.fade(p.MUTED, 0.22), 0.8)
        for space in self.orbits.spaces:
            riders = self.game.riders[space.ring]
            colour = art.colour_of(riders[0]) if riders else "#7584b3"
            layer.stamp("hexagon", *self.at(space), 5.5 if riders else 4, colour)
        for share, colour in (
            (2.9, "#ff9d2e55"),
            (2.3, "#ffb53d"),
            (1.8, "#ffdd75"),
            (1.1, "#fff6d0"),
        ):
            layer.stamp("disc", *SUN, min(self.radii[0] / 2.7, 16) * share, colour)

    def draw_bodies(self, layer: Layer, sky: Sky, before: Sky | None, rounds: int) -> None:
        for body, space in sky.items():
            (x, y), away, size = self.at(space), self.angle(space), _SIZES.get(body, 15)
            with layer.moving(self.glide(before[body] if before else None, space, rounds)):
                self._trail(layer, body, space)
                layer.stamp("disc", x, y, size + 8, p.fade(art.colour_of(body), 0.2))
                art.world(layer, body, x, y, size, away)
                if body == "earth":
                    art.world(
                        layer, "moon", *polar(16, 0 if x >= SUN[0] else math.pi, x, y), 7, away
                    )
                left, top = min(max(x, 24), 2 * SUN[0] - 26), y - size / 2 - 7
                if body == "earth":
                    left += 14 * math.cos(away)
                elif body == "mercury":  # Clear of the Sun, and of Venus's name.
                    left, top = (x + SUN[0]) / 2, top - 8
                layer.text(body.title(), left, top, p.SMALL - 0.5, p.TEXT, bold=True)

    def _trail(self, layer: Layer, body: str, space: Space) -> None:
        """A fading wake, as long as the body's last move."""
        radius, pieces = self.radii[space.ring], 12
        sweep = min(math.tau / self.orbits.sizes[space.ring], 2.0)
        points = [
            polar(radius, self.angle(space) + sweep * i / pieces, *SUN) for i in range(pieces + 1)
        ]
        for i in range(pieces):
            left = 1 - i / pieces
            colour = p.mix(p.SPACE, art.colour_of(body), 0.3 + 0.55 * left)
            layer.line(points[i], points[i + 1], colour, 1 + 3.5 * left)

    def draw_ghosts(self, layer: Layer, sky: Sky, rounds: int) -> None:
        """Where each body will be in the coming rounds, short of a whole lap."""
        for body, space in sky.items():
            for ahead in range(1, min(rounds + 1, self.orbits.sizes[space.ring])):
                (x, y), colour = self.at(self.orbits.turned(space, ahead)), art.colour_of(body)
                layer.stamp("disc", x, y, 13, p.SPACE, p.fade(colour, 1 - 0.18 * ahead))
                layer.text(f"+{ahead}", x, y + 0.5, 8, p.fade(colour, 1 - 0.12 * ahead))

    def draw_path(
        self, layer: Layer, path: Sequence[Space], colour: str, width: float = 2.5
    ) -> None:
        """A step within a ring follows the ring."""
        for start, end in itertools.pairwise(path):
            radius, turn, pieces = self.radii[start.ring], self.turn(start, end), 8
            points = [self.at(start), self.at(end)]
            if start.ring == end.ring:
                points = [
                    polar(radius, self.angle(start) + turn * i / pieces, *SUN)
                    for i in range(pieces + 1)
                ]
            draw_line(layer, points, colour, width)


def draw_line(layer: Layer, points: Sequence[Point], colour: str, width: float) -> None:
    for start, end in itertools.pairwise(points):
        layer.line(start, end, colour, width)


def draw_calendar(layer: Layer, round: int) -> None:
    layer.text(f"Round {round}", 10, 20, p.TITLE - 2, align="left", bold=True)
    layer.text(date(round), 10, 40, p.SMALL + 1, p.MUTED, align="left")
    layer.text("stand-in board", 10, 502, p.SMALL - 1, p.MUTED, align="left")

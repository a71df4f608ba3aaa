"""The ship from above: the main level solid, the sub-level dotted beneath it."""

import itertools
import math
from collections.abc import Iterable, Mapping

from pbgames.meepleship.components.ship import Ship
from pbgames.meepleship.position.state import Position
from pbwidgets.boards.meepleship import art
from pbwidgets.boards.meepleship.layout import lay_out
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Motion
from pbwidgets.drawing.shapes import Point

_WALL = 11  # The thickness of the hull.


class ShipPicture:
    def __init__(self, ship: Ship, frame: Box, boxes: dict[str, Box] | None = None) -> None:
        self.ship, self.frame = ship, frame
        self.boxes, self.scale = (boxes, 1.0) if boxes else lay_out(ship, frame.inset(_WALL))

    # What never changes.

    def draw_hull(self, layer: Layer) -> None:
        frame = self.frame
        for across, down in itertools.product((-1, 1), repeat=2):
            x, y = frame.x + across * frame.width * 0.385, frame.y + down * frame.height * 0.375
            angle = math.atan2(down * 0.8, across)
            layer.stamp("fin", x, y, 64, art.HULL, art.TRIM, height=58, angle=angle, stroke=1.5)
            glow = x + 19 * math.cos(angle), y + 19 * math.sin(angle)
            layer.stamp("disc", *glow, 9, art.ALIEN)
        for inset, fill, line in ((0, art.HULL, art.TRIM), (_WALL, art.DECK, p.INK)):
            box = frame.inset(inset)
            layer.stamp("hull", box.x, box.y, box.width, fill, line, height=box.height, stroke=1.5)
        for share in (0.72, 0.42):
            width, height = frame.width * share, frame.height * share
            layer.stamp("hull", frame.x, frame.y, width, None, p.fade(p.LINE, 0.3), height=height)
        lights = frame.inset(_WALL / 2)
        for step in range(48):
            u, v = art.rim(math.tau * (step + 0.5) / 48)
            colour = p.fade(art.ALIEN if step % 2 else p.TEXT, 0.6)
            layer.stamp(
                "disc", lights.x + u * lights.width, lights.y + v * lights.height, 4, colour
            )

    def draw_plan(self, layer: Layer) -> None:
        ship = self.ship
        links = [(a, b) for a in ship.exits for b in ship.exits[a] if a < b]
        for one, other in sorted(links, key=lambda link: not self._below(*link)):
            self._draw_link(layer, one, other)
        for name in ship.areas:
            self.draw_area(layer, name)
        for one, other in links:
            self._draw_door(layer, one, other)

    def _below(self, *areas: str) -> bool:
        return any(self.ship.areas[area].level == "sub" for area in areas)

    def centre(self, area: str) -> Point:
        return self.boxes[area].x, self.boxes[area].y

    def edge(self, area: str, towards: str) -> Point:
        """Where the way to a neighbour leaves `area`."""
        box, (x, y) = self.boxes[area], self.centre(towards)
        dx, dy = x - box.x, y - box.y
        share = 1 / max(abs(dx) / box.width, abs(dy) / box.height) / 2
        return box.x + dx * share, box.y + dy * share

    def _draw_link(self, layer: Layer, one: str, other: str) -> None:
        start, end = self.centre(one), self.centre(other)
        if self._below(one, other):
            layer.line(start, end, art.BELOW, 12 * self.scale)
            _dots(layer, self.edge(one, other), self.edge(other, one), 7)
        else:
            layer.line(start, end, art.TRIM, 15 * self.scale)
            layer.line(start, end, art.CORRIDOR, 12 * self.scale)

    def _draw_door(self, layer: Layer, one: str, other: str) -> None:
        areas = self.ship.areas
        room, beyond = (one, other) if areas[one].kind == "room" else (other, one)
        (x, y), (far_x, far_y) = self.edge(room, beyond), self.edge(beyond, room)
        if self.ship.exits[room][beyond] > areas[beyond].locked:
            gap = math.dist((x, y), (far_x, far_y)) or 1
            share = min(0.5, 13 * self.scale / gap)
            art.lock(layer, x + (far_x - x) * share, y + (far_y - y) * share, 19 * self.scale)
        elif areas[room].kind == "room":
            box = self.boxes[room]
            angle = math.pi / 2 if math.isclose(abs(x - box.x), box.width / 2) else 0
            size, depth = 16 * self.scale, 5 * self.scale
            layer.stamp("box", x, y, size, p.PAPER, p.INK, height=depth, angle=angle, radius=1)

    def draw_area(self, layer: Layer, name: str) -> None:
        area, box, k = self.ship.areas[name], self.boxes[name], self.scale
        radius = (4 if area.kind == "elevator" else 8 if area.kind == "room" else 14) * k
        if area.level == "sub" and area.kind != "elevator":
            layer.box(box, art.BELOW, radius=5)
            corners = [(box.left, box.top), (box.right, box.top)]
            corners += [(box.right, box.bottom), (box.left, box.bottom)]
            for start, end in itertools.pairwise([*corners, corners[0]]):
                _dots(layer, start, end, 6, 2.4)
        else:
            fill = art.NAMED if area.name else art.ROOM if area.kind == "room" else art.CORRIDOR
            layer.box(box, fill, art.TRIM, stroke=1.5, radius=radius)
        if area.kind == "room":
            self._label_room(layer, name)
        else:
            self._label_passage(layer, name)

    def _label_room(self, layer: Layer, name: str) -> None:
        area, box, k = self.ship.areas[name], self.boxes[name], self.scale
        label = area.name or ("Anti-Gravity" if area.anti_gravity else name.upper())
        colour, room = p.GOLD if area.name else p.TEXT, box.width - 8 * k
        layer.text(label, box.x, box.top + 11 * k, 11.5 * k, colour, bold=True, room=room)
        self._draw_symbols(layer, name, box.left + 6 * k, box.bottom - 11 * k)
        if area.anti_gravity:
            art.weightless(layer, box.right + k, box.top - k, 19 * k)

    def _label_passage(self, layer: Layer, name: str) -> None:
        area, box, k = self.ship.areas[name], self.boxes[name], self.scale
        x, y = box.left + 7 * k, box.top + 11 * k
        if area.kind == "elevator":
            room = 25 * k
            layer.stamp("lift", box.right - 14 * k, y, 13 * k, art.BELOW_LINE)
            self._draw_symbols(layer, name, box.left - 8 * k, box.bottom + 9 * k)
            if area.locked:
                art.lock(layer, box.right + k, box.top - k, 19 * k)
        else:
            symbols = (31 if name in self.ship.rolls else 0) + 14 * (area.search + area.alert)
            room = max(22, 76 - symbols) * k
            self._draw_symbols(layer, name, x + room, y)
        layer.text(name.upper(), x, y + 0.5, 11 * k, align="left", bold=True, room=room)

    def _draw_symbols(self, layer: Layer, name: str, x: float, y: float) -> None:
        area, k = self.ship.areas[name], self.scale
        if name in self.ship.rolls:
            chip = Box(x, y - 6.5 * k, 28 * k, 13 * k)
            layer.box(chip, p.INK, art.ALIEN, radius=6 * k)
            layer.text(f"{area.roll:+}", chip.x, y + 0.5, 10.5 * k, art.ALIEN, bold=True)
            x += 31 * k
        if area.search:
            layer.stamp("lens", x + 7 * k, y, 12 * k, p.TEXT)
            x += 14 * k
        if area.alert:
            art.alert(layer, x + 7 * k, y - 0.5, 14 * k)

    def draw_caches(self, layer: Layer, names: Iterable[str]) -> None:
        """The Tech that lies in these areas at the start."""
        for name in names:
            area, box, k = self.ship.areas[name], self.boxes[name], self.scale
            if area.tech:
                y = box.bottom - (11 if area.kind == "room" else 0) * k
                art.tech(layer, area.tech, box.right - 12 * k, y, 18 * k)

    # The pieces.

    def draw_pieces(self, layer: Layer, state: Position, were: Mapping[int, str]) -> None:
        """`were` has the former area of each seat that has just moved."""
        k = self.scale
        for name, box in self.boxes.items():
            room = self.ship.areas[name].kind == "room"
            y = box.y if room else box.bottom - 13 * k
            seats = [seat for seat, e in enumerate(state.enforcers) if e.area == name]
            meeples = state.meeples[name]
            crowd = (17 + 8.5 * len(str(meeples))) * k if meeples else 0
            pitch = min(17 * k, (box.width - 6 * k - crowd) / max(1, len(seats)))
            x = box.x - (pitch * len(seats) + crowd) / 2
            for seat in seats:
                x += pitch
                self._draw_pawn(layer, state, seat, (x - pitch / 2, y), were.get(seat))
            if meeples:
                art.meeple(layer, x + 9 * k, y, 17 * k)
                layer.text(str(meeples), x + 18 * k, y + 1, 14 * k, align="left", bold=True)
            x, y = box.right - 12 * k, box.bottom - (11 if room else 0) * k
            if name in state.caches:
                art.tech(layer, state.caches[name], x, y, 18 * k)
                x -= 18 * k
            for seat, enforcer in enumerate(state.enforcers):
                if name in enforcer.timers:
                    art.timer(layer, seat, x, y, 15 * k)

    def _draw_pawn(
        self, layer: Layer, state: Position, seat: int, at: Point, was: str | None
    ) -> None:
        (x, y), motion = at, None
        if was in self.boxes:
            motion = Motion(dx=self.boxes[was].x - x, dy=self.boxes[was].y - y)
        with layer.moving(motion):
            art.pawn(layer, seat, x, y, 20 * self.scale, down=state.enforcers[seat].probed)

    def draw_trail(self, layer: Layer, seat: int, was: str, now: str) -> None:
        if now in self.ship.exits.get(was, ()):
            (x0, y0), (x1, y1) = self.edge(was, now), self.edge(now, was)
            locked = self.ship.exits[was][now] > self.ship.areas[now].locked
            if not locked:
                x, y, angle = (x0 + x1) / 2, (y0 + y1) / 2, math.atan2(y1 - y0, x1 - x0)
                layer.stamp("arrow", x, y, 11 * self.scale, p.SEATS[seat], p.INK, angle=angle)


def _dots(layer: Layer, start: Point, end: Point, pitch: float, size: float = 3.4) -> None:
    (x0, y0), (x1, y1) = start, end
    dots = max(1, round(math.dist(start, end) / pitch))
    for step in range(dots):
        x, y = x0 + (x1 - x0) * step / dots, y0 + (y1 - y0) * step / dots
        layer.stamp("box", x, y, size, art.BELOW_LINE)

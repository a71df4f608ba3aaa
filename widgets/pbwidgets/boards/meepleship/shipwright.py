"""Editing the ship by pointing: its rooms, and the doors between them."""

import itertools
from collections.abc import Hashable, Sequence
from types import SimpleNamespace
from typing import Any

from pbgames import Error
from pbgames.core.data.records import converted
from pbgames.meepleship.components.pack import Area
from pbwidgets.boards.artists import Artist
from pbwidgets.boards.base import Field
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.meepleship.layout import SIZES
from pbwidgets.boards.meepleship.ship import ShipPicture
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

_DECK = Box(70, 40, 820, 440)  # It spans x and y from 0 to 20, so nothing shifts under the pointer.
_SIDE = 20
_JOINS = ("links", "locked_doors")
_KINDS = (("Room", "room"), ("Corridor", "corridor"), ("Elevator", "elevator"))
_SYMBOLS = (("Search", "search"), ("Alert", "alert"), ("Anti-Gravity", "anti_gravity"))
_ON_THE_DECK = ("Move", "Add")


def sketch_of(pack: Data) -> Any:
    """As much of a `Ship` as its picture needs, though it be unfinished."""
    areas = {name: converted(entry, Area) for name, entry in pack["areas"].items()}
    exits: dict[str, dict[str, int]] = {name: {} for name in areas}
    for locks, key in enumerate(_JOINS):
        for one, other in pack["ship"][key]:
            if one in areas and other in areas:
                exits[one][other] = locks + areas[other].locked
                exits[other][one] = locks + areas[one].locked
    rolls = {name: area.roll for name, area in areas.items() if isinstance(area.roll, int)}
    return SimpleNamespace(areas=areas, exits=exits, rolls=rolls)


class Shipwright:
    def __init__(self, artist: Artist) -> None:
        self._artist = artist

    def tools(self) -> Sequence[Tool]:
        doors = "Click two areas. Each time, the way between them goes from none to open to locked."
        return [
            Tool("Choose", "Click an area, to see its form.", self._choose),
            Tool("Move", "Click an area, and then where it is to go.", self._move),
            Tool("Doors", doors, self._join),
            Tool("Add", "Click an empty place.", self._add, (Field("kind", "Kind", _KINDS),)),
            Tool(
                "Symbols",
                "Click an area, to give it the symbol or take it away.",
                self._mark,
                (Field("symbol", "Symbol", _SYMBOLS),),
            ),
            Tool("Remove", "Click an area. Its doors go with it.", self._remove),
        ]

    def draw(self, scene: Scene, chosen: str) -> None:
        artist, ship = self._artist, sketch_of(self._artist.pack)
        boxes = {name: _box(area.x, area.y, *SIZES[area.kind]) for name, area in ship.areas.items()}
        picture = ShipPicture(ship, _DECK, boxes)
        scene["back"].box(_DECK.inset(-34), p.PANEL, p.LINE, radius=24)
        picture.draw_plan(scene["main"])
        picture.draw_caches(scene["over"], boxes)
        for x, y in itertools.product(range(_SIDE + 1), repeat=2):
            cell = _box(x, y, _DECK.width / _SIDE, _DECK.height / _SIDE)
            scene["back"].stamp("disc", cell.x, cell.y, 2.5, p.LINE)
            if artist.tool in _ON_THE_DECK:
                scene.spot(cell, Target("place", (x, y)), title=f"x {x}, y {y}")
        for name, box in boxes.items():
            scene.spot(box, Target("area", name), title=name, caption=name, lit=True)
            if name in (artist.held, chosen):
                colour = p.LIT if name == artist.held else p.GOLD
                scene["top"].box(box.inset(-4), None, colour, stroke=3, radius=10)

    def _choose(self, data: Data, target: Hashable) -> None:
        self._artist.go_to = ("areas", _area(target))

    def _move(self, data: Data, target: Hashable) -> None:
        artist, spot = self._artist, clicked(target, "an area", "area", "place")
        if spot.kind == "area":
            artist.held = None if artist.held == spot.which else spot.which
        elif artist.held in data["areas"]:
            data["areas"][artist.held].update(x=spot.which[0], y=spot.which[1])
            artist.held = None
        else:
            raise Error("First click the area that is to move.")

    def _join(self, data: Data, target: Hashable) -> None:
        artist, area = self._artist, _area(target)
        if artist.held in (None, area):
            artist.held = None if artist.held else area
            return
        pair, artist.held = [artist.held, area], None
        ship = data["ship"]
        was = next((key for key in _JOINS if {*pair} in map(set, ship[key])), None)
        if was:
            ship[was] = [each for each in ship[was] if {*each} != {*pair}]
        if now := {None: "links", "links": "locked_doors"}.get(was):
            ship[now].append(pair)

    def _add(self, data: Data, target: Hashable) -> None:
        (x, y), kind = clicked(target, "an empty place", "place").which, self._artist.picked["kind"]
        letter = {"room": "r", "corridor": "m", "elevator": "e"}[kind]
        names = (f"{letter}{number}" for number in itertools.count(1))
        name = next(name for name in names if name not in data["areas"])
        data["areas"][name] = {"kind": kind, "x": x, "y": y, "basis": "stand-in"}
        self._artist.go_to = ("areas", name)

    def _mark(self, data: Data, target: Hashable) -> None:
        area, symbol = data["areas"][_area(target)], self._artist.picked["symbol"]
        area[symbol] = not area.get(symbol)

    def _remove(self, data: Data, target: Hashable) -> None:
        del data["areas"][name := _area(target)]
        for key in _JOINS:
            data["ship"][key] = [pair for pair in data["ship"][key] if name not in pair]
        self._artist.go_to = ("ship",)


def _area(target: Hashable) -> str:
    return str(clicked(target, "an area", "area").which)


def _box(x: float, y: float, width: float, height: float) -> Box:
    across, down = _DECK.left + x * _DECK.width / _SIDE, _DECK.bottom - y * _DECK.height / _SIDE
    return Box(across - width / 2, down - height / 2, width, height)

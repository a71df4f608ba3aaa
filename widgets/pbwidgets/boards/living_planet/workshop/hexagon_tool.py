"""Entering a hexagon by pointing. It is all one tool, so no click is spent on changing tools."""

import itertools
import math
from collections.abc import Hashable
from typing import Any, NamedTuple

from pbgames import Error
from pbgames.living_planet.components import geometry
from pbwidgets.boards.artists import Artist
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.living_planet.workshop.tiles import HEXAGON
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.shapes import Point

EDGES = {"desert": "D", "mountain": "M", "sea": "S"}
NUDGES = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
_MOST_SQUARES = 6
_PULL = 1.5  # Millimetres within which a square lines up with another, or with the centre.
_SLIDE = 6  # Millimetres that it may slide, to get clear of another.
_OF_A_SQUARE = ("terrain", "resource", "printed", "number", "die", "move", "nudge", "remove")
_HINT = "Press a Clear and set the edges. Click where each square lies, and then what it shows."


class Held(NamedTuple):
    """The square that the left palette is about, and the cataclysm that the right one is."""

    square: int | None = None
    cataclysm: str = ""
    is_moving: bool = False


def held_by(artist: Artist, name: str) -> Held:
    """Undo or the form may have taken away what was held."""
    held: Held = artist.held or Held()
    entry, kinds = artist.pack["hexagons"][name], artist.pack["cataclysms"]
    if held.square is not None and held.square >= len(entry["squares"]):
        held = Held(cataclysm=held.cataclysm)
    if held.cataclysm not in kinds:
        shown = (kind for kind, _, _ in entry.get("cataclysms", ()) if kind in kinds)
        held = held._replace(cataclysm=next(itertools.chain(shown, kinds), ""))
    return held


class HexagonTool:
    def __init__(self, artist: Artist, name: str) -> None:
        self._artist, self._name = artist, name
        self._width, self._side = (artist.pack["scale"][key] for key in ("hexagon", "square"))

    def tool(self) -> Tool:
        return Tool("Point", _HINT, self._use)

    def _use(self, data: Data, target: Hashable) -> None:
        kinds = ("clear", "edge", "ground", "square", "cataclysm", "strikes", *_OF_A_SQUARE)
        spot = clicked(target, "the hexagon, or a palette", *kinds)
        entry, held = data["hexagons"][self._name], held_by(self._artist, self._name)
        squares, chosen = entry["squares"], held.square
        match spot.kind:
            case "clear":
                entry.update(edges=EDGES[spot.which] * 6, squares=[], cataclysms=[])
                chosen = None
            case "edge":
                edges = list(entry["edges"])
                edges[spot.which - 1] = EDGES[spot.thing]
                entry["edges"] = "".join(edges)
            case "ground" if held.is_moving:
                others = [each for each in squares if each is not squares[chosen]]
                squares[chosen]["at"] = self._place(spot.which, others)
            case "ground":
                self._add(entry, spot.which)
                chosen = len(squares) - 1
            case "square":
                chosen = spot.which - 1
            case "cataclysm":
                held = held._replace(cataclysm=spot.which)
            case "strikes":
                _toggle(entry, "cataclysms", [held.cataclysm, spot.which, spot.number])
            case _ if chosen is None:
                raise Error("First click a square, or click the hexagon to add one.")
            case "remove":
                del squares[chosen]
                chosen = None
            case "nudge":
                self._nudge(squares, chosen, NUDGES[spot.which])
            case _:
                _mark(squares[chosen], spot)
        self._artist.held = Held(chosen, held.cataclysm, spot.kind == "move" and not held.is_moving)

    def _add(self, entry: Data, near: Point) -> None:
        if len(entry["squares"]) >= _MOST_SQUARES:
            raise Error(f"A hexagon has at most {_MOST_SQUARES} squares.")
        at = self._place(near, entry["squares"])
        terrain = _likely_terrain(entry["edges"], at, self._width)
        plain: Data = {"resources": [], "printed": "", "number": 0, "dice": []}
        entry["squares"].append({"at": at, "terrain": terrain, **plain})

    def _place(self, near: Point, others: list[Data]) -> list[float]:
        """Where the click was, or as close as there is room. The keyboard gives only `near`."""
        if at := self._artist.clicked_at:
            zoom = HEXAGON.width / self._width
            near = (at[0] - HEXAGON.x) / zoom, (at[1] - HEXAGON.y) / zoom
        x, y = (_snapped(near[axis], [each["at"][axis] for each in others]) for axis in (0, 1))
        slides = itertools.product(range(-_SLIDE, _SLIDE + 1), repeat=2)
        for dx, dy in sorted(slides, key=lambda slide: math.hypot(*slide)):
            if self._has_room(point := (round(x + dx, 1), round(y + dy, 1)), others):
                return list(point)
        raise Error("There is no room for a square there. Click further from the others.")

    def _has_room(self, at: Point, others: list[Data]) -> bool:
        overlaps = any(geometry.overlap(at, each["at"], self._side) for each in others)
        return geometry.on_hexagon(at, self._width) and not overlaps

    def _nudge(self, squares: list[Data], index: int, by: Point) -> None:
        x, y = squares[index]["at"]
        at = round(x + by[0], 1), round(y + by[1], 1)
        if not self._has_room(at, [*squares[:index], *squares[index + 1 :]]):
            raise Error("The square can go no further that way.")
        squares[index]["at"] = list(at)


def _snapped(millimetres: float, others: list[float]) -> float:
    """In line with the centre, another square or its mirror image, or else a whole number."""
    lines = [0.0, *others, *(-other for other in others)]
    nearest = min(lines, key=lambda line: abs(line - millimetres))
    return nearest if abs(nearest - millimetres) <= _PULL else float(round(millimetres))


def _likely_terrain(edges: str, at: list[float], width: float) -> str:
    """That of the edge that it faces, or of both if it lies towards a corner."""
    sixths = math.atan2(at[1], at[0]) / math.tau * 6
    faced = {edges[round(sixths + lean) % 6] for lean in (-0.25, 0.25)}
    if math.hypot(*at) < width / 8:
        faced = set(edges)
    if "S" in faced:
        return "coast"
    return "mountain" if faced == {"M"} else "desert"


def _mark(square: Data, spot: Target) -> None:
    match spot.kind:
        case "terrain":
            square["terrain"] = spot.which
        case "resource":
            _toggle(square, "resources", spot.which)
            square.update(printed="", number=0, dice=[])
        case "printed" if square.get("printed") == spot.which:
            square.update(printed="", number=0, dice=[])
        case "printed":
            square.update(printed=spot.which, resources=[])
        case "number" | "die" if not square.get("printed"):
            raise Error("Only a printed place has a number or dice. First choose one.")
        case "number":
            square["number"] = 0 if square.get("number") == spot.which else spot.which
        case "die":
            _toggle(square, "dice", [spot.which, spot.number])


def _toggle(entry: Data, key: str, thing: Any) -> None:
    things = entry.get(key, [])
    entry[key] = [each for each in things if each != thing] if thing in things else [*things, thing]

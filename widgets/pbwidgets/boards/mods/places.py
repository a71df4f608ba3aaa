"""Finding a mod's places in a board's picture, to light them or to mark them."""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from pbgames.core.mods.markers import Mark
from pbwidgets.boards.base import Board, Place
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import shorten, width_of
from pbwidgets.drawing.scene import Box, Layer, Scene, Spot

LAYER, MAP_LAYER = "mods", "mods on the map"
MARKER = "#e9a8ff"  # For one that is nobody's.

_HEIGHT, _WIDEST, _SIZE = 15, 84, p.TINY
_SMALL = 40


def layer_over(scene: Scene, spot: Spot) -> Layer:
    """Where to draw something that must stay with a spot."""
    if not (spot.on_map and scene.map):
        return scene.layers.setdefault(LAYER, Layer())
    if MAP_LAYER not in scene.layers:
        scene.map = replace(scene.map, layers=(*scene.map.layers, MAP_LAYER))
    return scene.layers.setdefault(MAP_LAYER, Layer())


def spots_by_place(scene: Scene, board: Board[Any]) -> dict[Place, Spot]:
    """Where a place has several spots, the last is the one on top."""
    places = zip(map(board.place_of, scene._targets), scene.spots, strict=True)
    return {place: spot for place, spot in places if place}


def find(spots: dict[Place, Spot], which: Any, seat: int | None) -> Spot | None:
    """A place on a seat's own board is found only for that seat, or for nobody's."""
    for place, spot in spots.items():
        is_it = place.which == which or _word(place.which) == _word(which)
        if is_it and (None in (place.seat, seat) or place.seat == seat):
            return spot
    return None


def _word(which: Any) -> str:
    return "-".join(str(which).casefold().split())


def draw_marks(
    scene: Scene, board: Board[Any], marks: list[Mark], names: tuple[str, ...]
) -> list[Mark]:
    """Returns those whose place is on nobody's board, and so may be misspelt."""
    scene.layers.setdefault(LAYER, Layer())
    spots, piled = spots_by_place(scene, board), defaultdict[int, int](int)
    for mark in marks:
        if spot := find(spots, mark.place, mark.seat):
            text = f"{mark.label} {mark.note}".strip()
            whose = "" if mark.seat is None else f" ({names[mark.seat]})"
            spot.tip = f"{spot.tip}\n{text}{whose}".strip()
            _draw_tag(layer_over(scene, spot), spot, mark, piled[id(spot)])
            piled[id(spot)] += 1
    return [mark for mark in marks if not find(spots, mark.place, None)]


def _draw_tag(layer: Layer, spot: Spot, mark: Mark, beneath: int) -> None:
    """It sits on the bottom edge, to hide little, or just inside if it would touch a neighbour."""
    area = spot.area
    text = f"{mark.label} {mark.note}".strip()
    room = min(max(area.width + 12, 20), _WIDEST) - 8
    if width_of(text, _SIZE, True) > room:  # A small place gets an initial.
        text = shorten(text, room, _SIZE, True) if room > 45 else f"{mark.label[0]}{mark.note}"[:4]
    width = max(width_of(text, _SIZE, True) + 8, _HEIGHT)
    inset = _HEIGHT / 2 + 1 if area.height < _SMALL else 0
    y = area.y + area.height / 2 - inset - beneath * (_HEIGHT - 2)
    colour = MARKER if mark.seat is None else p.SEATS[mark.seat]
    layer.box(Box(area.x - width / 2, y - _HEIGHT / 2, width, _HEIGHT), colour, p.INK, radius=7)
    layer.text(text, area.x, y + 0.5, _SIZE, p.INK, bold=True)

"""The solar system as a board for a real table, and editing its rings by pointing."""

from collections.abc import Hashable, Sequence
from types import SimpleNamespace
from typing import Any

from pbgames import Error
from pbgames.core.words import count, series
from pbgames.escape_velocity.components.orbits import Space, orbits_of
from pbgames.escape_velocity.components.places import PLANETS, THE
from pbwidgets.boards.artists import Artist, Piece
from pbwidgets.boards.base import Field
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.escape_velocity import art
from pbwidgets.boards.escape_velocity.system import System
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.card_faces import write
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Layer, Scene

# Millimetres, and both ours. At this size the closest rings lie a small token apart.
_BOARD_WIDTH, _TOKEN_WIDTH = 720, 16
_MIDDLE, _PRINTED = Box(230, 10, 500, 500), Box(0, 0, 960, 960)
_BESIDE, _LIST = Box(60, 10, 500, 500), Box(610, 44, 300, 460)
_RIDERS = (*PLANETS, "belt")
_SIZES, _MOST_RINGS = range(2, 61), 30
_TOKEN = Box(0, 0, 64, 64)


def draw_board(layer: Layer, game: Any, window: Box = _MIDDLE) -> Box:
    system = System(game, window)
    system.draw_map(layer, for_pieces=True)
    for body, space in game.first_sky.items():
        layer.stamp("star", *system.at(space), system.space_width * 0.9, p.INK)
        name = _name_box(system, body.title(), space)
        layer.box(name, p.fade(p.SPACE, 0.75))
        layer.text(body.title(), name.x, name.y, p.SMALL, bold=True)
    return window


def _name_box(system: System, name: str, space: Space) -> Box:
    """Beside its space, where it hides no other, and within the board."""
    (x, y), width, window = system.at(space), width_of(name, p.SMALL, True) + 2, system.window
    aside = width / 2 + system.space_width / 2 + 2
    shifts = [(0, -18), (0, 18), (aside, 0), (-aside, 0)]
    shifts += [(dx, dy) for dx in (-aside / 2, aside / 2) for dy in (-18, 18)]

    def faults(box: Box) -> int:
        near = box.inset(-system.space_width / 2)
        centres = map(system.at, system.orbits.spaces)
        hidden = sum(near.left < x < near.right and near.top < y < near.bottom for x, y in centres)
        room = window.inset(4)
        is_out = not (
            room.left < box.left < room.right - width and room.top + 8 < box.y < room.bottom - 8
        )
        return hidden + 9 * is_out

    return min((Box(x + dx - width / 2, y + dy - 6.5, width, 13) for dx, dy in shifts), key=faults)


def board_pieces(artist: Artist) -> Sequence[Piece]:
    """The board, and a token for each body that rides it."""
    game, scene = artist.game, Scene(artist.layers)
    draw_board(scene["main"], game, _PRINTED)
    notes = (
        f"{game.rules['setup.planets'].text} Count from its star.",
        game.rules["move.planets"].text,
        game.rules["move.shuttles"].text,
        game.rules["move.assist"].text,
    )
    corners = [Box(left, top, 160, 100) for top in (12, 862) for left in (12, 794)]
    for note, corner in zip(notes, corners, strict=True):
        write(scene["main"], note, corner, p.TINY, p.MUTED)
    tokens = [_token(artist, body) for body in game.first_sky]
    return [Piece(scene, _PRINTED, _BOARD_WIDTH, is_board=True), *tokens]


def _token(artist: Artist, body: str) -> Piece:
    scene = Scene(artist.layers)
    scene["main"].stamp("globe", _TOKEN.x, _TOKEN.y, _TOKEN.width, p.PANEL)
    art.world(scene["main"], body, _TOKEN.x, 21, 30)
    scene["main"].text(body.title(), _TOKEN.x, 45, p.SMALL + 1, bold=True)
    return Piece(scene, _TOKEN, _TOKEN_WIDTH)


class Rings:
    def __init__(self, artist: Artist) -> None:
        self._artist = artist

    def draw(self, scene: Scene) -> None:
        entry, layer = self._artist.pack["orbits"], scene["over"]
        sketch = _sketch_of(entry)
        system = System(sketch, _BESIDE)
        system.draw_map(scene["main"], for_pieces=True)
        for heading, x in (("Ring", 28), ("Spaces", 100), ("Ridden by", 200)):
            layer.text(heading, _LIST.left + x, _LIST.top - 16, p.BODY, p.MUTED)
        titles = []
        for ring, row in enumerate(_LIST.split(1, len(entry["rings"]), gap=2)):
            size, riders = entry["rings"][ring], sketch.riders[ring]
            lettering = min(p.LARGE, row.height - 2)
            layer.box(row, p.RAISED if riders else p.PANEL, radius=4)
            layer.text(str(ring), row.left + 28, row.y, lettering, p.MUTED)
            layer.text(str(size), row.left + 100, row.y, lettering, bold=True)
            title = f"Ring {ring}: {count(size, 'space')}"
            if riders:
                art.world(layer, riders[0], row.left + 160, row.y, lettering)
                names = ", ".join(rider.title() for rider in riders)
                layer.text(names, row.left + 175, row.y, lettering, align="left", room=120)
                title += f", ridden by {series(THE[rider] for rider in riders)}"
            titles.append(title)
            glow = scene.preview(str(ring))
            glow.stamp("globe", *system.sun, 2 * system.radii[ring], None, p.LIT, stroke=3)
            glow.box(row, None, p.LIT, stroke=2, radius=4)
            scene.spot(row, Target("ring", ring), title=title, caption=title, preview=str(ring))
        for space, area in system.areas.items():
            target, title = Target("space", space), f"Space {space}"
            caption = titles[space.ring]
            scene.spot(area, target, title=title, caption=caption, preview=str(space.ring))

    def tools(self) -> Sequence[Tool]:
        body = Field("body", "Body", tuple((name.title(), name) for name in _RIDERS))
        ring = "Click a ring, on the map or in the list."
        return [
            Tool("Move a body", f"{ring} The body will ride it.", self._move, (body,)),
            Tool("Add a space", ring, lambda data, target: _resize(data, target, 1)),
            Tool("Remove a space", ring, lambda data, target: _resize(data, target, -1)),
            Tool("Add a ring", f"{ring} The new one goes just outside it.", _add_ring),
            Tool("Remove a ring", ring, _remove_ring),
        ]

    def _move(self, data: Data, target: Hashable) -> None:
        data["orbits"][self._artist.picked["body"]] = _ring(target)


def _sketch_of(entry: Data) -> Any:
    """As much of a game as its map needs, though the bodies be out of order."""
    rings = range(len(entry["rings"]))
    belt = entry["belt"] if entry["belt"] in rings else rings[-1]
    return SimpleNamespace(
        orbits=orbits_of(tuple(entry["rings"]), entry["mars"]),
        riders=[[body for body in _RIDERS if entry[body] == ring] for ring in rings],
        pack=SimpleNamespace(orbits=SimpleNamespace(belt=belt)),
    )


def _ring(target: Hashable) -> int:
    kind, which, *_ = clicked(target, "a ring", "ring", "space")
    return int(which if kind == "ring" else which.ring)


def _resize(data: Data, target: Hashable, by: int) -> None:
    rings, ring = data["orbits"]["rings"], _ring(target)
    if rings[ring] + by not in _SIZES:
        raise Error(f"A ring has from {_SIZES[0]} to {_SIZES[-1]} spaces.")
    rings[ring] += by


def _add_ring(data: Data, target: Hashable) -> None:
    entry, ring = data["orbits"], _ring(target)
    if len(entry["rings"]) >= _MOST_RINGS:
        raise Error(f"The map has at most {_MOST_RINGS} rings.")
    entry["rings"].insert(ring, entry["rings"][ring])
    entry.update({body: entry[body] + 1 for body in _RIDERS if entry[body] > ring})


def _remove_ring(data: Data, target: Hashable) -> None:
    entry, ring = data["orbits"], _ring(target)
    if riders := [THE[body] for body in _RIDERS if entry[body] == ring]:
        raise Error(f"First move {series(riders)} to another ring.")
    if len(entry["rings"]) <= len(_RIDERS):
        raise Error(f"The map needs {len(_RIDERS)} rings or more.")
    del entry["rings"][ring]
    entry.update({body: entry[body] - 1 for body in _RIDERS if entry[body] > ring})

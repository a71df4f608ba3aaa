"""The shuttles on the map."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pbgames.core.words import series
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.position.state import Position
from pbwidgets.boards.escape_velocity import art
from pbwidgets.boards.escape_velocity.pointing import Pointer
from pbwidgets.boards.escape_velocity.system import System
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.shapes import Point, polar

_SIZE, _BADGE_SIZE = 14, 9.5


class Marker(NamedTuple):
    """A `parked` shuttle is empty and in orbit. These pile up, so only its badge is drawn."""

    seat: int
    number: int
    shuttle: Shuttle
    parked: bool


def markers(pointer: Pointer, system: System) -> Iterator[tuple[Marker, Point]]:
    state, crowds = pointer.state, defaultdict[Space, list[Marker]](list)
    for seat, player in enumerate(state.players):
        for number, shuttle in enumerate(player.shuttles, 1):
            if shuttle.space:
                picked = (seat, number) == (pointer.seat, pointer.shuttle)
                parked = bool(state.body_at(shuttle.space)) and not shuttle.cargo and not picked
                crowds[shuttle.space].append(Marker(seat, number, shuttle, parked))
    for space, crowd in crowds.items():
        small, large = [m for m in crowd if m.parked], [m for m in crowd if not m.parked]
        if state.body_at(space):
            radius = 30 if small else 20
        else:
            radius = 4 * len(large) + 6 if len(large) > 1 else 0
        yield from _fanned(small, system.at(space), 14, _BADGE_SIZE)
        yield from _fanned(large, system.at(space), radius, _SIZE)


def _fanned(
    crowd: list[Marker], centre: Point, radius: float, size: float
) -> Iterator[tuple[Marker, Point]]:
    """Side by side below the centre, which keeps them clear of a body's name."""
    for index, marker in enumerate(crowd):
        gap = min(size / max(radius, size), 4.6 / len(crowd))
        yield marker, polar(radius, math.pi / 2 + gap * ((len(crowd) - 1) / 2 - index), *centre)


def draw(
    scene: Scene, pointer: Pointer, system: System, before: Position | None, rounds: int
) -> None:
    """Each shuttle glides from where it was `before`, which is `rounds` System Updates ago."""
    state, layer = pointer.state, scene["shuttles"]
    for marker, (x, y) in markers(pointer, system):
        seat, number, shuttle, parked = marker
        assert shuttle.space
        was = before.players[seat].shuttles[number - 1].space if before else None
        with layer.moving(system.glide(was, shuttle.space, rounds)):
            _draw_marker(layer, marker, x, y)
        own = seat == pointer.seat and bool(pointer.legal)
        if own and number == pointer.shuttle:
            scene["lights"].stamp("disc", x, y + 1, 25, None, p.GOLD, stroke=2)
        # A shuttle must not hide a space that the picked one could fly to.
        moving = pointer.doing == "move"
        in_the_way = do.Fly(pointer.shuttle, shuttle.space) in pointer.legal
        if moving and (not own or number in (pointer.shuttle, *state.turn.flown) or in_the_way):
            continue
        load = series(f"{name.title()} {piece}" for piece, name in _cargo(shuttle))
        half = 4 if parked else 5 if moving else 8
        scene.spot(
            Box(x - half, y - 1.2 * half, 2 * half, 2.4 * half),
            Target("shuttle", "map", "", number) if own else None,
            tip=f"{state.names[seat]}'s shuttle {number}: {load or 'empty'}.",
        )


def _cargo(shuttle: Shuttle) -> list[tuple[str, str]]:
    riders = [("colonist", shuttle.colonist)] if shuttle.colonist else []
    return [("cube", cube) for cube in shuttle.cubes] + riders


def _draw_marker(layer: Layer, marker: Marker, x: float, y: float) -> None:
    colour, cargo = p.SEATS[marker.seat], _cargo(marker.shuttle)
    if marker.parked:
        art.badge(layer, marker.seat + 1, x, y, colour, _BADGE_SIZE)
        return
    art.shuttle(layer, colour, str(marker.number), x, y, _SIZE)
    # The hull has the shuttle's number. The disc has its owner's, as on the players' tabs.
    art.badge(layer, marker.seat + 1, x, y - 7.5, colour, _BADGE_SIZE)
    for index, (piece, name) in enumerate(cargo):
        left, shape = x + 6.5 * (index - (len(cargo) - 1) / 2), "box" if piece == "cube" else piece
        layer.stamp(shape, left, y + 10.5, 6.5, art.COLOURS[name], p.INK, stroke=0.7)

"""The station as a ring that turns, and the two tiles of one player's depot."""

import math

from pbgames.core.words import count, series
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.tiles import Face, Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.state import Position
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.targets import ModPlace
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene, Stamp
from pbwidgets.drawing.shapes import polar

SIXTH = math.tau / DEPOTS
# In radii: how far out each size of tile lies, and how long it may be drawn.
_REACH = {"small": 0.44, "large": 0.78}
_ROOM = {"small": 0.32, "large": 0.5}


def draw_station(
    scene: Scene, state: Position, box: Box, anchor: int, was: int | None, hand: Hand | None
) -> None:
    """`was` is the depot that was last drawn at the bottom, for the ring to turn from."""
    x, y, radius = box.x, box.y, min(box.width, box.height) / 2 - 19
    layer, bottom = scene["station"], state.depot(anchor)
    sixths = 0 if was is None else (bottom - was + 3) % DEPOTS - 3
    turning = hand is not None and do.Turn(0) in hand.legal
    facing = {state.depot(seat): seat for seat in range(len(state.players))}
    for depot in range(DEPOTS):
        angle = (depot - bottom) * SIXTH
        with (
            layer.moving(Motion(x, y, sixths * SIXTH) if sixths else None),
            layer.turned(x, y, angle),
        ):
            _draw_wedge(layer, state, depot, x, y, radius)
        for tile in state.station.tops(depot) if state.game.mods else ():
            at = polar(radius * _REACH[tile.size], angle + math.tau / 4, x, y)
            outline = Stamp("box", *at, radius * _ROOM[tile.size], radius * 0.24, angle)
            scene.spot(outline, ModPlace(tile))
        area = Stamp("wedge", x, y, radius * 2, radius * 2, angle)
        position = (depot - state.game.places[state.seat]) % DEPOTS
        tiles = series(map(_summary, state.station.tops(depot))) or "nothing"
        if turning:
            scene["lights"].stamp("wedge", x, y, radius * 2, line=p.LIT, angle=angle, stroke=1.5)
            glow = scene.preview(f"depot {depot}")
            glow.stamp("wedge", x, y, radius * 2, p.fade(p.LIT, 0.2), p.LIT, angle=angle, stroke=3)
            _preview_facing(glow, state, position, bottom, x, y, radius)
        scene.spot(
            area,
            do.Turn(position),
            tip="" if turning else f"This depot offers {tiles}.",
            caption=f"Turn this depot to face you: {tiles}." if turning else "",
            preview=f"depot {depot}",
            lit=turning,
        )
        if depot in facing:
            _draw_seat(scene["seats"], facing[depot], x, y, radius, angle)
    layer.stamp("disc", x, y, radius * art.RING_INNER * 2 - 4, p.RAISED, p.LINE)
    layer.text(str(state.round), x, y + 5, p.LARGE, bold=True)
    layer.text("round", x, y - 8, p.SMALL - 2, p.MUTED)


def _draw_wedge(layer: Layer, state: Position, depot: int, x: float, y: float, r: float) -> None:
    layer.stamp("wedge", x, y, r * 2, p.RAISED if depot % 2 else p.PANEL, p.LINE)
    small, large = (state.station.stacks[slot] for slot in state.station.slots(depot))
    for stack, reach, room, count_at in (
        (small, _REACH["small"], _ROOM["small"], (0.17, 0.5)),
        (large, _REACH["large"], _ROOM["large"], (0.36, 0.82)),
    ):
        for tile in stack.top:
            face = _lying(tile)
            size = min(r * 0.108, r * room / art.extent(face)[1])
            art.tile(layer, face, x, y + r * reach, size)
        if stack and not stack.top:
            layer.text("?", x, y + r * reach, p.LARGE, p.MUTED)
        colour = p.BAD if len(stack) <= 2 else p.MUTED
        layer.text(
            str(len(stack)), x + r * count_at[0] + 5, y + r * (count_at[1] + 0.02), 9, colour
        )


def _lying(tile: Tile) -> Face:
    rows, columns = art.extent(tile.face())
    return tile.face(90 if rows > columns else 0)


def _draw_seat(layer: Layer, seat: int, x: float, y: float, radius: float, angle: float) -> None:
    out = angle + math.tau / 4
    layer.stamp("arrow", *polar(radius - 1, out, x, y), 10, p.SEATS[seat], angle=out + math.pi)
    layer.stamp("disc", *polar(radius + 10, out, x, y), 17, p.SEATS[seat])
    at = polar(radius + 10, out, x, y)
    layer.text(str(seat + 1), at[0], at[1] + 0.5, p.SMALL, p.INK, bold=True)


def _preview_facing(
    layer: Layer, state: Position, position: int, bottom: int, x: float, y: float, radius: float
) -> None:
    """Mark the depot that each player would get."""
    for seat, place in enumerate(state.game.places):
        out = (state.station.depot_at(place, position) - bottom) * SIXTH + math.tau / 4 + 0.38
        at = polar(radius * 0.97, out, x, y)
        layer.stamp("disc", *at, 17, p.SEATS[seat], "#ffffff", stroke=2)
        layer.text(str(seat + 1), at[0], at[1] + 0.5, p.SMALL, p.INK, bold=True)


def icons_of(tile: Tile) -> str:
    resources = ", ".join(tile.resources)
    return f"{resources}, meteor" if tile.meteor else resources


def _summary(tile: Tile) -> str:
    return f"{tile} ({icons_of(tile)})"


def draw_depot(scene: Scene, state: Position, seat: int, box: Box, hand: Hand | None) -> None:
    layer, station = scene["depot"], state.station
    choosing = hand is not None and hand.has(do.Place)
    for slot, card in zip(station.slots(state.depot(seat)), box.split(2, gap=8), strict=True):
        stack = station.stacks[slot]
        tile = stack.top[0] if stack.top else None
        held = hand is not None and tile is not None and hand.tile == tile
        usable = bool(hand and tile and (hand.fits(tile) or do.Take(tile) in hand.legal))
        border = "#ffffff" if held else p.LIT if usable else p.LINE
        layer.box(card, p.RAISED if held else p.PANEL, border, stroke=3 if held else 1.3)
        if tile is None:
            layer.text("Taken" if stack else "Empty", card.x, card.y, p.BODY, p.MUTED)
            continue
        face = tile.face(hand.degrees, hand.flipped) if hand and held else _lying(tile)
        rows, columns = art.extent(face)
        size = min(26, (card.height - 30) / rows, (card.width - 16) / columns)
        art.tile(layer, face, card.x, card.y - 8, size)
        note = (
            "in hand"
            if held
            else "fits nowhere"
            if hand and choosing and not hand.fits(tile)
            else ""
        )
        layer.text(tile.name, card.left + 8, card.bottom - 11, p.SMALL, align="left", bold=True)
        layer.text(note, card.right - 8, card.bottom - 11, p.SMALL, p.MUTED, align="right")
        tip = f"{_summary(tile)}: the top of a stack of {count(len(stack), tile.size + ' tile')}."
        scene.spot(card, Target("tile", tile), tip=tip, lit=usable and not held)

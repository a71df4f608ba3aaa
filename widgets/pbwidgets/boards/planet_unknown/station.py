"""The station as a ring that turns, and the two tiles of one player's depot."""

import math

from pbgames.core.words import capital, count, series
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.tiles import Face, Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.state import Position
from pbwidgets.boards.base import name_of
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.targets import ModPlace, Owner
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene, Stamp
from pbwidgets.drawing.shapes import polar

SIXTH = math.tau / DEPOTS
TITLE = "the station"
# In radii: how far out each size of tile lies, how long it may be drawn, and where its count is.
_REACH = {"small": 0.42, "large": 0.79}
_ROOM = {"small": 0.32, "large": 0.5}
_COUNT_AT = {"small": (0.22, 0.55), "large": (0.37, 0.82)}
SQUARE = 0.108  # In radii: the side of a tile's square.
_COUNTED_FROM = 72  # On a smaller ring only hovering tells the height of a stack.
_LOW = 2  # A stack this low warns that the game may end.

Ring = tuple[float, float, float]  # Its centre and its radius.


def draw_station(
    scene: Scene, state: Position, box: Box, anchor: int, was: int | None, hand: Hand | None
) -> None:
    """`was` is the depot that was last drawn at the bottom, for the ring to turn from."""
    ring = x, y, radius = box.x, box.y, min(box.width, box.height) / 2 - 19
    layer, bottom, station = scene["station"], state.depot(anchor), state.station
    sixths = 0 if was is None else (bottom - was + 3) % DEPOTS - 3
    motion = Motion(x, y, round(sixths * SIXTH, 3)) if sixths else None
    facing = {state.depot(seat): seat for seat in state.seats}
    scene.spot(Stamp("globe", x, y, radius * 2, radius * 2), title=TITLE)
    for depot in range(DEPOTS):
        angle = (depot - bottom) % DEPOTS * SIXTH
        with layer.moving(motion):
            draw_wedge(layer, depot, ring, angle)
        for size, slot in zip(_REACH, station.slots(depot), strict=True):
            stack = station.stacks[slot]
            draw_stack(layer, size, stack.top, len(stack), ring, angle, motion)
        for tile in station.tops(depot) if state.game.mods else ():
            at = polar(radius * _REACH[tile.size], angle + math.tau / 4, x, y)
            outline = Stamp("box", *at, radius * _ROOM[tile.size], radius * 0.24, angle)
            scene.spot(outline, ModPlace(tile), title=tile.title)
        _offer_depot(scene, state, depot, bottom, ring, hand)
        if depot in facing:
            _draw_seat(scene["seats"], facing[depot], ring, angle)
    draw_hub(layer, ring)
    scene["seats"].text("Round", box.left + 2, box.top + 8, p.SMALL + 1, p.MUTED, align="left")
    scene["seats"].text(str(state.round), box.left + 2, box.top + 25, 20, align="left", bold=True)


def draw_wedge(layer: Layer, depot: int, ring: Ring, angle: float) -> None:
    x, y, radius = ring
    layer.stamp("wedge", x, y, radius * 2, p.RAISED if depot % 2 else p.PANEL, p.LINE, angle=angle)


def draw_hub(layer: Layer, ring: Ring) -> None:
    x, y, radius = ring
    layer.stamp("disc", x, y, radius * art.RING_INNER * 2 - 4, p.RAISED, p.LINE)
    layer.stamp("spark", x, y, radius * art.RING_INNER * 1.2, p.MUTED)


def _offer_depot(
    scene: Scene, state: Position, depot: int, bottom: int, ring: Ring, hand: Hand | None
) -> None:
    x, y, radius = ring
    angle = round((depot - bottom) % DEPOTS * SIXTH, 4)
    area = Stamp("wedge", x, y, radius * 2, radius * 2, angle)
    turn = do.Turn((depot - state.game.places[state.seat]) % DEPOTS)
    title = "The depot with " + (series(t.title for t in state.station.tops(depot)) or "no tile")
    if hand is None or turn not in hand.legal:
        scene.spot(area, turn, tip=capital(f"{depot_offers(state, depot)}."), title=title)
        return
    scene["lights"].stamp("wedge", x, y, radius * 2, line=p.LIT, angle=angle, stroke=1.5)
    glow = scene.preview(f"depot {depot}")
    glow.stamp("wedge", x, y, radius * 2, p.fade(p.LIT, 0.2), p.LIT, angle=angle, stroke=3)
    for seat, place in enumerate(state.game.places):  # The depot that each would get.
        out = (state.station.depot_at(place, turn.position) - bottom) % DEPOTS * SIXTH
        art.seat_badge(glow, seat, *polar(radius * 0.97, out + math.tau / 4 + 0.38, x, y), p.TEXT)
    tiles = series(map(words.tile, state.station.tops(depot)), "or") or "nothing"
    caption = f"{name_of(state, turn)}, for {tiles}."
    scene.spot(area, turn, caption=caption, preview=f"depot {depot}", lit=True, title=title)


def depot_offers(state: Position, depot: int) -> str:
    stacks = [state.station.stacks[slot] for slot in state.station.slots(depot)]
    said = [
        f"{words.tile(stack.top[0]) if stack.top else 'a covered tile'} on a stack of {len(stack)}"
        for stack in stacks
        if stack
    ]
    return ", and ".join(said) or "no tile"


@remembered(128)
def draw_stack(
    layer: Layer,
    size: str,
    top: tuple[Tile, ...],
    height: int,
    ring: Ring,
    angle: float,
    motion: Motion | None,
    name: str = "",
) -> None:
    """A `name` stands in place of the stack's height."""
    x, y, radius = ring
    with layer.moving(motion), layer.turned(x, y, angle):
        for tile in top:
            face = _lying(tile)
            square = min(radius * SQUARE, radius * _ROOM[size] / art.extent(face)[1])
            art.small_tile(layer, face, x, y + radius * _REACH[size], square)
        if height and not top:
            layer.text("?", x, y + radius * _REACH[size], p.LARGE, p.MUTED)
        if radius >= _COUNTED_FROM:
            (across, down), low = _COUNT_AT[size], height <= _LOW
            at = x + radius * across, y + radius * down
            layer.text(name or str(height), *at, p.SMALL, p.BAD if low else p.MUTED, bold=low)


def _lying(tile: Tile) -> Face:
    rows, columns = art.extent(tile.face())
    return tile.face(90 if rows > columns else 0)


@remembered(32)
def _draw_seat(layer: Layer, seat: int, ring: Ring, angle: float) -> None:
    (x, y, radius), out = ring, angle + math.tau / 4
    layer.stamp("arrow", *polar(radius - 1, out, x, y), 10, p.SEATS[seat], angle=out + math.pi)
    art.seat_badge(layer, seat, *polar(radius + 10, out, x, y))


def draw_depot(scene: Scene, state: Position, owner: Owner, box: Box, hand: Hand | None) -> None:
    layer, station = scene["depot"], state.station
    choosing = hand is not None and hand.has(do.Place)
    for slot, card in zip(station.slots(state.depot(owner.seat)), box.split(2, gap=6), strict=True):
        stack = station.stacks[slot]
        tile = stack.top[0] if stack.top else None
        held = hand is not None and tile is not None and hand.tile == tile
        usable = bool(hand and tile and hand.can_pick(tile))
        border = "#ffffff" if held else p.LIT if usable else p.LINE
        layer.box(card, p.RAISED if held else p.PANEL, border, stroke=3 if held else 1.3)
        if tile is None:
            layer.text("Taken" if stack else "Empty", card.x, card.y, p.BODY, p.MUTED)
            continue
        face = tile.face(hand.degrees, hand.flipped) if hand and held else _lying(tile)
        _draw_offered(layer, face, card)
        note = "in hand" if held else "no fit" if hand and choosing and not hand.fits(tile) else ""
        y = card.bottom - 11
        layer.text(tile.size.capitalize(), card.left + 8, y, p.SMALL + 1, align="left", bold=True)
        layer.text(note, card.right - 8, y, p.SMALL + 1, p.MUTED, align="right")
        tip = f"{capital(words.tile(tile))}: the top of {count(len(stack), 'tile')}."
        lit = usable and not (held and hand and hand.placing)
        scene.spot(card, owner.target("tile", tile), tip=tip, lit=lit, title=tile.title)


@remembered(32)
def _draw_offered(layer: Layer, face: Face, card: Box) -> None:
    rows, columns = art.extent(face)
    size = min(26, (card.height - 28) / rows, (card.width - 16) / columns)
    left, top = card.x - columns * size / 2, card.y - 8 - rows * size / 2
    art.tile_from(layer, face, left, top, size, p.INK, size / 16)

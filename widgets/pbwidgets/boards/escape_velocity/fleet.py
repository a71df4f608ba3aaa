"""One player's shuttles, under the map, with their cargo."""

import math

from pbgames.core.words import count
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.rules import cargo, launching, trade
from pbwidgets.boards.escape_velocity import art, layout, words
from pbwidgets.boards.escape_velocity.locations import stacks
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import shorten, width_of, wrap
from pbwidgets.drawing.scene import Box

_SLOT, _SHARES = 19, 114


def draw(paint: Painter) -> None:
    (heading, area), shuttles = layout.fleet(paint.game), paint.player.shuttles
    heading = heading._replace(width=heading.width - _SHARES - 3)
    _shares(paint, heading._replace(left=heading.right + 3, width=_SHARES))
    if paint.pointer.launches and paint.seat == paint.pointer.seat:
        _launches(paint, heading)
    else:
        _drive(paint, heading)
    rows = math.ceil(len(shuttles) / layout.SHUTTLES_ABREAST)
    berths = area.split(layout.SHUTTLES_ABREAST, rows, 3)
    for number, (shuttle, box) in enumerate(zip(shuttles, berths, strict=False), 1):
        _shuttle(paint, number, shuttle, box)
        _cargo(paint, number, shuttle, Box(box.left + 24, box.bottom - 23, box.width - 26, 21))


def _drive(paint: Painter, box: Box) -> None:
    layer, drive = paint.scene["mat"], words.drive(paint.game, paint.player.drive)
    name = shorten(paint.state.names[paint.seat], 80, 12, True)
    layer.text(name, box.left, box.y, 12, p.SEATS[paint.seat], align="left", bold=True)
    left = box.left + width_of(name, 12, True) + 8
    layer.text(drive, left, box.y, p.SMALL, align="left", room=box.right - left)
    paint.scene.spot(box, title="Drive")


def _shares(paint: Painter, box: Box) -> None:
    layer, shares = paint.scene["mat"], count(paint.player.stock, "share")
    if do.SellStock() in paint.pointer.legal and paint.seat == paint.pointer.seat:
        price = trade.stock_price(paint.state, paint.seat)
        layer.box(box, p.PANEL, radius=4)
        layer.text(f"{shares}: sell at ${price}", box.x, box.y + 0.5, p.SMALL)
    else:
        layer.text(shares, box.right, box.y, p.SMALL, align="right")
    paint.spot(box, Target("shares"), "Shares", paint.game.rules["stock.sell"].text, own=True)


def _launches(paint: Painter, box: Box) -> None:
    """The ways to launch the shuttle in hand take the place of the drive."""
    layer, pointer = paint.scene["mat"], paint.pointer
    for launch, pad in zip(pointer.launches, box.split(2, gap=3), strict=False):
        fuel = launching.quote_for(paint.state, pointer.seat, launch)[0]
        title = "Launch unaided" if launch.unaided else f"Launch shuttle {launch.shuttle}"
        layer.box(pad, p.RAISED, radius=4)
        layer.text(f"{title}: ${fuel} fuel", pad.x, pad.y + 0.5, p.SMALL, bold=True)
        target = Target("launch", "unaided" * launch.unaided, launch.colonist, launch.shuttle)
        tip = "Keep your equipment for a later launch." if launch.unaided else ""
        paint.spot(pad, target, title, tip)


def _shuttle(paint: Painter, number: int, shuttle: Shuttle, box: Box) -> None:
    layer, state = paint.scene["mat"], paint.state
    where = words.whereabouts(state, shuttle)
    layer.box(box, p.PANEL)
    art.shuttle(layer, p.SEATS[paint.seat], number, box.left + 13, box.bottom - 13)
    if where.startswith("at "):
        hour, ring = where.removeprefix("at ").split(", ")
        lines = [hour, ring]
        if width_of(ring, p.TINY) > box.width - 5:
            lines[1] = ring.replace(" rings", "").replace(" ring ", " ")
    else:
        lines = wrap(where, box.width - 8, p.SMALL)
    for line, text in enumerate(lines):
        size = p.TINY if width_of(text, p.SMALL) > box.width - 5 else p.SMALL
        layer.text(text, box.left + 4, box.top + 8 + 11.5 * line, size, align="left")
    room = count(cargo.capacity(state, paint.seat), "place")
    tip = f"Shuttle {number}, {where}: {words.load(shuttle)}. It has {room} for cargo."
    paint.spot(box, Target("shuttle", number=number), f"Shuttle {number}", tip, own=True)


def _cargo(paint: Painter, number: int, shuttle: Shuttle, box: Box) -> None:
    layer, picked = paint.scene["mat"], paint.pointer.picked
    is_picked = (picked.kind, picked.number, paint.seat) == ("shuttle", number, paint.pointer.seat)
    rider = shuttle.colonist or (picked.thing if is_picked else "")
    room = box.width - _SLOT * bool(rider)
    piles = stacks(shuttle.cubes, room)
    width, left = min(_SLOT, room / max(len(piles), 1)), box.left
    for cube, copies in piles:
        slot = Box(left, box.top, width, box.height)
        art.cube(layer, cube, slot.x, slot.y, copies, min(width - 1, 17))
        if paint.pointer.doing != "move":  # Then a click anywhere on the shuttle picks it.
            title = f"{cube.title()} cube, shuttle {number}"
            paint.spot(slot, Target("cargo", "", cube, number), title, title, own=True)
        left += width
    if rider:
        art.colonist(layer, rider, left + _SLOT / 2, box.y)
        left += _SLOT
    free = cargo.capacity(paint.state, paint.seat) - len(shuttle.cubes) - bool(rider)
    for index in range(free):
        width = min(_SLOT, (box.right - left) / free)
        if width > 4:
            layer.box(
                Box(left + index * width + 2, box.y - 7.5, width - 4, 15), None, p.LINE, radius=2
            )

"""The pointer's work on a planet: what is lit, and what hovering previews."""

import functools

from msgspec.structs import replace

from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.tiles import Face
from pbgames.planet_unknown.position import actions as do
from pbwidgets.boards.base import name_of
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.frame import Frame
from pbwidgets.boards.planet_unknown.hand import BY_ROVER, Hand
from pbwidgets.boards.planet_unknown.planet import draw_outline
from pbwidgets.boards.planet_unknown.targets import Owner
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Layer, Scene, Stamp

_LONGEST_CAPTION = 150

# The squares that are lit, each with its caption and the name of its preview.
Offers = dict[Square, tuple[str, str]]


def offer_planet(
    scene: Scene, frame: Frame, planet: Planet, owner: Owner, hand: Hand | None
) -> None:
    offers = _offers(scene, frame, hand) if hand else {}
    placing, tips = bool(hand and hand.placing), words.squares(planet)
    busy = planet.meteorites | planet.lifepods | planet.icons | planet.rovers
    busy |= planet.board.marked("!G") & ~planet.covered  # Toxic squares and cities.
    for square, title, area, target in _squares(frame, owner):
        lit = square in offers
        if lit:
            _light(scene["marks"], frame, square, bool(busy & grid.bit(square)))
        elif not placing:
            scene.spot(area, target, tip=tips[square], title=title, on_map=True)
            continue
        caption, preview = offers.get(square, ("Not here. Click to see why.", "no"))
        shift = (0, 0) if preview == title else (area.x, area.y)  # A route is drawn in place.
        scene.spot(
            area,
            target,
            caption=caption,
            preview=preview,
            shift=shift,
            lit=lit,
            title=title,
            on_map=True,
        )
    if hand and hand.has(do.Clear):
        _offer_lines(scene, frame, hand)
    elif frame.labelled:
        lines = words.lines(planet)
        for line, box, _ in frame.line_ends:
            scene.spot(box, tip=lines[line.label], title=str(line), on_map=True)
    if hand and hand.driving and hand.rover:
        scene["marks"].box(frame.box(hand.rover).inset(-1), line="#ffffff", stroke=3, radius=8)


def draw_hinted(scene: Scene, frame: Frame, place: do.Place) -> None:
    _draw_ghost(scene["marks"], place.face, *frame.centre(place.square), frame.size, True)


@functools.lru_cache(32)
def _squares(frame: Frame, owner: Owner) -> list[tuple[Square, str, Stamp, Target]]:
    size = frame.size
    return [
        (s, str(s), Stamp("box", *frame.centre(s), size, size), owner.target("square", s))
        for s in frame.squares
    ]


def _offers(scene: Scene, frame: Frame, hand: Hand) -> Offers:
    if hand.placing:
        return _placements(scene, frame, hand)
    if hand.tool is None or hand.tool.kind is do.Place:
        return {}
    offers = (_routes if hand.tool.kind is do.Move else _single_squares)(scene, frame, hand)
    for rover in hand.other_rovers():
        offers[rover] = (f"Pick the rover at {rover} instead.", "")
    return offers


@remembered(512)
def _light(layer: Layer, frame: Frame, square: Square, busy: bool) -> None:
    # A frame only where a dot would hide something: frames everywhere would hide the ice.
    if busy:
        for colour, stroke in ((p.INK, 4), (p.LIT, 2)):
            layer.box(frame.box(square).inset(2.5), line=colour, stroke=stroke, radius=4)
    else:
        layer.stamp("disc", *frame.centre(square), frame.size * 0.36, p.LIT, p.INK, stroke=1.5)


def _placements(scene: Scene, frame: Frame, hand: Hand) -> Offers:
    assert hand.tile
    state, face = hand.state, hand.tile.face(hand.degrees, hand.flipped)
    for name in ("fits", "no"):
        _draw_ghost(scene.preview(name, on_map=True), face, 0, 0, frame.size, name == "fits")
    offers = {}
    for place in hand.placements():
        outcome = words.outcome(state.player.planet, place)
        caption = f"{name_of(state, place)}. {outcome}".strip()
        offers[place.square] = (caption if len(caption) <= _LONGEST_CAPTION else outcome, "fits")
    return offers


@remembered(32)
def _draw_ghost(layer: Layer, face: Face, x: float, y: float, size: float, fits: bool) -> None:
    """A tile held with its first icon over (x, y)."""
    colour, mark, opacity = (p.LIT, "tick", 0.85) if fits else (p.BAD, "cross", 0.5)
    left, top = x - (face.handle.column + 0.5) * size, y - (face.handle.row + 0.5) * size
    art.tile_from(layer, face, left, top, size, colour, 3)
    # See-through, so that ice and lifepods show beneath it.
    for index, stamp in enumerate(layer.stamps):
        if stamp.fill and stamp.fill != colour:
            layer.stamps[index] = replace(stamp, fill=p.fade(stamp.fill, opacity), line=None)
    layer.stamp("disc", x + size / 2, y - size / 2, size * 0.55, colour, p.INK)
    layer.stamp(mark, x + size / 2, y - size / 2, size * 0.3, p.INK)


def _routes(scene: Scene, frame: Frame, hand: Hand) -> Offers:
    offers, movement = {}, hand.state.movement
    for square, route in hand.routes(within=movement).items():
        if route.needs > movement:
            continue
        preview = scene.preview(str(square), on_map=True)
        for colour, width in ((p.INK, frame.size / 4), ("#ffffff", frame.size / 8)):
            for move in route.moves:
                _draw_leg(preview, frame, move, colour, width)
        _draw_arrival(preview, frame, square)
        drive = name_of(hand.state, do.Move(route.moves[0].origin, square))
        caption = f"{drive}, for {route.cost} of your {movement} movement."
        if (stop := hand.until_asked(route.moves)[-1].target) != square:
            caption += f" It stops at {stop} first, to ask about the lifepod."
        offers[square] = (caption, str(square))
    return offers


@remembered(1024)
def _draw_leg(layer: Layer, frame: Frame, move: do.Move, colour: str, width: float) -> None:
    layer.line(frame.centre(move.origin), frame.centre(move.target), colour, width)


@remembered(256)
def _draw_arrival(layer: Layer, frame: Frame, square: Square) -> None:
    art.rover(layer, *frame.centre(square), frame.size * 0.8)


def _single_squares(scene: Scene, frame: Frame, hand: Hand) -> Offers:
    assert hand.tool
    ghost, size, kind = scene.preview("piece", on_map=True), frame.size, hand.tool.kind
    if kind is do.Patch:
        art.patch(ghost, 0, 0, size * 1.3)
    elif kind is do.Land:
        art.meteorite(ghost, 0, 0, size)
    elif kind in (do.Deploy, *BY_ROVER):
        art.rover(ghost, 0, 0, size)
    ghost.stamp("box", 0, 0, size, line="#ffffff", stroke=2.5, radius=4)
    actions = ((square, hand.single(kind, square)) for square in frame.squares)
    return {s: (f"{name_of(hand.state, a)}.", "piece") for s, a in actions if a in hand.legal}


def _offer_lines(scene: Scene, frame: Frame, hand: Hand) -> None:
    meteorites = hand.state.player.planet.holding("meteorite")
    for line, box, _ in frame.line_ends:
        action, title = do.Clear(line.label.lower()), str(line)
        if lit := action in hand.legal:
            scene["marks"].stamp("disc", box.x, box.y, box.width + 4, line=p.LIT, stroke=2)
        draw_outline(scene.preview(title, on_map=True), frame, line.squares, p.LIT, 3)
        hit = count((line.squares & meteorites).bit_count(), "meteorite")
        caption = f"{name_of(hand.state, action)}, which destroys {hit}."
        scene.spot(box, action, caption=caption, preview=title, lit=lit, title=title, on_map=True)

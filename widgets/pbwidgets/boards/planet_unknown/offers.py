"""The pointer's work on the acting player's planet: what is lit, and what hovering previews."""

from msgspec.structs import replace

from pbgames.core.words import count, series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Planet, water_on_ice
from pbgames.planet_unknown.position import actions as do
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.hand import BY_ROVER, Hand
from pbwidgets.boards.planet_unknown.planet import PlanetPicture
from pbwidgets.boards.planet_unknown.targets import OnRivalBoard
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer, Scene


def draw_planet(scene: Scene, picture: PlanetPicture, seat: int, hand: Hand | None) -> None:
    picture.draw(scene)
    tool = hand.tool if hand else None
    if hand is None or tool is None or (tool.kind is do.Place and hand.tile is None):
        for square in picture.squares:
            target = (
                Target("square", square) if hand else OnRivalBoard("square", square, number=seat)
            )
            scene.spot(picture.box(square), target, tip=picture.describe(square))
    elif tool.kind is do.Place:
        _offer_placements(scene, picture, hand)
    elif tool.kind is do.Move:
        _offer_routes(scene, picture, hand)
    else:
        _offer_single_squares(scene, picture, hand)
    if hand and tool and tool.kind in BY_ROVER and hand.rover:
        scene["lights"].box(picture.box(hand.rover).inset(-1), line="#ffffff", stroke=3, radius=8)
    if hand and hand.has(do.Clear):
        _offer_lines(scene, picture)


def _light(scene: Scene, picture: PlanetPicture, square: Square) -> None:
    planet, layer = picture.planet, scene["lights"]
    # A frame only where a dot would hide something: frames everywhere would hide the ice.
    if (planet.meteorites | planet.lifepods | planet.icons | planet.rovers) & grid.bit(square):
        for colour, stroke in ((p.INK, 4), (p.LIT, 2)):
            layer.box(picture.box(square).inset(2.5), line=colour, stroke=stroke, radius=4)
    else:
        layer.stamp("disc", *picture.centre(square), picture.size * 0.36, p.LIT, p.INK, stroke=1.5)


def _offer_placements(scene: Scene, picture: PlanetPicture, hand: Hand) -> None:
    assert hand.tile
    face, size = hand.tile.face(hand.degrees, hand.flipped), picture.size
    left, top = -(face.handle.column + 0.5) * size, -(face.handle.row + 0.5) * size
    for name, colour, mark, opacity in (("fits", p.LIT, "tick", 0.85), ("no", p.BAD, "cross", 0.5)):
        ghost = scene.preview(name)
        art.tile_from(ghost, face, left, top, size, colour, 3)
        # See-through, so that ice and lifepods show beneath it.
        for index, stamp in enumerate(ghost.stamps):
            if stamp.fill and stamp.fill != colour:
                ghost.stamps[index] = replace(stamp, fill=p.fade(stamp.fill, opacity), line=None)
        ghost.stamp("disc", size / 2, -size / 2, size * 0.55, colour, p.INK)
        ghost.stamp(mark, size / 2, -size / 2, size * 0.3, p.INK)
    for square in picture.squares:
        place = hand.placement(square)
        if fits := place in hand.legal:
            _light(scene, picture, square)
        scene.spot(
            picture.box(square),
            Target("square", square),
            caption=_foresee(picture.planet, place) if fits else "Not here. Click to see why.",
            preview="fits" if fits else "no",
            shift=picture.centre(square),
            lit=fits,
        )


def _foresee(planet: Planet, place: do.Place) -> str:
    notes, after = [f"Place {place.tile} at {place.square}."], planet.with_tile(place)
    if "water" in place.tile.resources:
        notes.append("Water on ice." if water_on_ice(planet, place) else "Water misses the ice.")
    if "energy" in place.tile.resources:
        energy = grid.squares_of(place.mask & after.squares_with("energy"))[0]
        notes.append(f"Energy touches {series(after.energy_tracks(energy))}.")
    for kind in ("lifepod", "rover"):
        if crushed := (place.mask & planet.holding(kind)).bit_count():
            notes.append(f"Destroys {count(crushed, kind)}!")
    was, now = ~planet.counted().covered, ~after.counted().covered
    if filled := [
        line for line in planet.board.lines if line.squares & was and not line.squares & now
    ]:
        notes.append(f"Fills {series(filled)}.")
    return " ".join(notes)


def _offer_routes(scene: Scene, picture: PlanetPicture, hand: Hand) -> None:
    routes, movement = hand.routes(), hand.state.movement
    for square in picture.squares:
        route, caption = routes.get(square), f"{square} is out of reach."
        lit = route is not None and route.needs <= movement
        if route and lit:
            _light(scene, picture, square)
            _draw_route(scene.preview(str(square)), picture, route.moves)
            caption = f"Drive to {square} for {route.cost} of your {movement} movement."
            if (stop := hand.until_asked(route.moves)[-1].target) != square:
                caption += f" It stops at {stop} first, to ask about the lifepod."
        elif picture.planet.rovers & grid.bit(square):
            caption = "This rover drives next." if square == hand.rover else "Drive this rover."
        target = Target("square", square)
        scene.spot(picture.box(square), target, caption=caption, preview=str(square), lit=lit)


def _draw_route(layer: Layer, picture: PlanetPicture, moves: list[do.Move]) -> None:
    for colour, width in ((p.INK, picture.size / 4), ("#ffffff", picture.size / 8)):
        for move in moves:
            layer.line(picture.centre(move.origin), picture.centre(move.target), colour, width)
    art.rover(layer, *picture.centre(moves[-1].target), picture.size * 0.8)


def _offer_single_squares(scene: Scene, picture: PlanetPicture, hand: Hand) -> None:
    assert hand.tool
    ghost, size = scene.preview("piece"), picture.size
    if hand.tool.kind is do.Patch:
        art.patch(ghost, 0, 0, size * 1.3)
    elif hand.tool.kind is do.Land:
        art.meteorite(ghost, 0, 0, size)
    elif hand.tool.kind in (do.Deploy, *BY_ROVER):
        art.rover(ghost, 0, 0, size)
    ghost.stamp("box", 0, 0, size, line="#ffffff", stroke=2.5, radius=4)
    for square in picture.squares:
        (action,) = hand.on_square(square)
        if lit := action in hand.legal:
            _light(scene, picture, square)
        scene.spot(
            picture.box(square),
            Target("square", square),
            caption=picture.describe(square).replace("\n", " "),
            preview="piece" if lit else "",
            shift=picture.centre(square),
            lit=lit,
        )


def _offer_lines(scene: Scene, picture: PlanetPicture) -> None:
    left, top, size = picture.left, picture.top, picture.size
    for line, box, _ in picture.line_ends():
        scene["lights"].stamp("disc", box.x, box.y, size * 0.85, line=p.LIT, stroke=2)
        squares = grid.squares_of(line.squares)
        art.outline(scene.preview(str(line)), squares, left, top, size, p.LIT, 3)
        hit = count((line.squares & picture.planet.holding("meteorite")).bit_count(), "meteorite")
        action, caption = do.Clear(line.label.lower()), f"Destroy {hit} in {line}."
        scene.spot(box, action, caption=caption, preview=str(line), lit=True)

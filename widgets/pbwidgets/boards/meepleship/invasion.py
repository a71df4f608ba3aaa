"""The invasion, from Mars down through the Saucers to Earth."""

from collections.abc import Collection

from pbgames import Action
from pbgames.core.words import count
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.actions import Move
from pbgames.meepleship.position.state import Position
from pbwidgets.boards.meepleship import art, words
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene


def draw(scene: Scene, state: Position, frame: Box, legal: Collection[Action]) -> None:
    layer, rules = scene["invasion"], state.game.rules
    mars = Box(frame.left, frame.top, frame.width, 76)
    saucers = Box(frame.left, mars.bottom + 12, frame.width, 76)
    earth = Box(frame.left, saucers.bottom + 12, frame.width, frame.bottom - saucers.bottom - 12)
    on_earth = state.enforcer.area == EARTH
    may_board, fighting = do.BOARD in legal, on_earth and do.FIGHT in legal
    for box, lit in ((mars, False), (saucers, may_board), (earth, fighting)):
        layer.box(box, p.PANEL, p.LIT if lit else None, stroke=2.5, radius=8)
    for box in (mars, saucers):
        layer.stamp("warning", box.x, box.bottom + 6, 16, p.MUTED, height=-8)
    _draw_mars(layer, state, mars)
    _draw_saucers(layer, state, saucers)
    _draw_earth(layer, state, earth)
    scene.spot(mars, tip=rules["invasion.alert"].text, title="Mars")
    caption = f"Click to Board: {words.board_odds(state)}." if may_board else ""
    tip = rules["invasion.wave"].text
    scene.spot(saucers, do.BOARD, tip=tip, caption=caption, lit=may_board, title="Saucer")
    scene.spot(
        earth,
        do.FIGHT if on_earth else Move(EARTH),
        tip=rules["penalty.earth" if state.landed else "end.aliens"].text,
        caption=f"Earth: {words.fight_odds(state)}." if fighting else "",
        lit=fighting,
        title="Earth",
    )


def _heading(layer: Layer, box: Box, left: float, title: str, note: str) -> None:
    layer.text(title, box.left + left, box.top + 15, align="left", bold=True)
    layer.text(note, box.right - 10, box.top + 15, p.SMALL, p.MUTED, align="right")


def _draw_mars(layer: Layer, state: Position, box: Box) -> None:
    spaces, x, y = state.game.pack.invasion.mars, box.left + 33, box.y
    layer.stamp("globe", x, y, 50, art.MARS)
    for dx, dy, crater in ((-9, -9, 12), (10, 4, 9), (-5, 13, 7), (9, -13, 5)):
        layer.stamp("disc", x + dx, y + dy, crater, p.mix(art.MARS, p.INK, 0.25))
    clock = ", clock on" if state.game.options.invasion_clock else ""
    _heading(layer, box, 66, "Mars", f"{state.mars} of {spaces}{clock}")
    track = Box(box.left + 64, box.top + 28, box.width - 72, 42)
    for index, cell in enumerate(track.split(min(spaces, 6), 1 + (spaces > 6), gap=2)[:spaces]):
        size = min(cell.width, cell.height)
        layer.stamp("disc", cell.x, cell.y, size, p.SPACE, p.LINE)
        if index < state.mars:
            art.meeple(layer, cell.x, cell.y - 0.5, size * 0.74)
        elif index == spaces - 1:
            art.alert(layer, cell.x, cell.y - 1.5, size * 0.66)


def _draw_saucers(layer: Layer, state: Position, box: Box) -> None:
    invasion = state.game.pack.invasion
    wave = invasion.saucers + invasion.reinforcements
    _heading(layer, box, 10, "Saucers", f"{state.saucers} of {invasion.saucers}, then {wave} land")
    row = Box(box.left + 8, box.top + 28, box.width - 16, 44)
    for index, cell in enumerate(row.split(invasion.saucers, gap=4)):
        art.saucer(layer, cell.x, cell.y, min(58, cell.width), filled=index < state.saucers)


def _draw_earth(layer: Layer, state: Position, box: Box) -> None:
    x, y, limit = box.left + 48, box.top + 52, state.game.options.earth_limit
    fallen = state.ending == "end.aliens"
    layer.stamp("globe", x, y, 86, p.fade(art.ALIEN if fallen else art.TECH, 0.2))
    layer.stamp("globe", x, y, 78, art.OCEAN)
    layer.stamp("continents", x, y, 78, art.LAND)
    seats = [seat for seat, enforcer in enumerate(state.enforcers) if enforcer.area == EARTH]
    for index, seat in enumerate(seats):
        at = x + (index - (len(seats) - 1) / 2) * 19
        art.pawn(layer, seat, at, y, 25, down=state.enforcers[seat].probed)
    meeples = state.meeples[EARTH]
    _heading(layer, box, 98, "Earth", count(meeples, "Meeple"))
    field = Box(box.left + 96, box.top + 28, box.width - 104, 66).split(6, 3)
    for cell in field[: meeples if meeples <= len(field) else len(field) - 2]:
        art.meeple(layer, cell.x, cell.y, 19)
    if meeples > len(field):
        more = f"+{meeples - len(field) + 2}"
        layer.text(more, field[-1].left, field[-1].y, colour=art.ALIEN, bold=True)
    if state.ending == "end.team":
        note, colour = "Saved!", p.LIT
    elif fallen:
        note, colour = "Fallen to the Meeples", p.BAD
    elif state.landed:
        note, colour = "Defended: clear it to win", p.LIT
    else:
        note = f"Falls at {limit} from waves: {state.invaders} so far"
        colour = p.BAD if state.invaders else p.MUTED
    layer.text(note, box.x, box.bottom - 13, 12, colour, bold=colour != p.MUTED)

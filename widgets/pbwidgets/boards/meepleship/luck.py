"""The latest rolls with their sums; or, while luck is being chosen, every outcome to pick from."""

from pbgames import CHANCE
from pbgames.core.words import capital
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position.actions import Draw, Roll
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import dice, odds
from pbwidgets.boards.meepleship import art, words
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Scene

_KINDS = {"meeples": "Meeple Roll", "fight": "Fight"}


def draw(scene: Scene, state: Position, box: Box) -> None:
    layer, choosing = scene["luck"], state.to_act == CHANCE and not state.paused
    layer.box(box, p.PANEL, p.LIT if choosing else None, stroke=2.5, radius=8)
    if not choosing:
        _draw_rolls(layer, state, box)
        return
    title = "Choose the card" if state.due == "search" else "Choose the roll"
    layer.text(title, box.x, box.top + 15, colour=p.LIT, bold=True)
    choices = Box(box.left + 6, box.top + 28, box.width - 12, box.height - 34)
    (_offer_cards if state.due == "search" else _offer_faces)(scene, state, choices)


def _draw_rolls(layer: Layer, state: Position, box: Box) -> None:
    throws = [*state.rolls, *([] if state.seen is None else [dice.throw(state, state.seen)])]
    if not throws:
        layer.stamp("die", box.x, box.top + 44, 40, None, p.LINE, stroke=2)
        layer.text("Each roll shows here, with its sum", box.x, box.top + 82, 12, p.MUTED)
    rows = Box(box.left + 6, box.top + 4, box.width - 12, box.height - 30).split(1, 2)
    for row, throw in zip(rows, reversed(throws), strict=False):
        latest = row is rows[0]
        art.die(layer, throw.face, row.left + 21, row.y, 40, p.PAPER if latest else p.MUTED)
        x, room = row.left + 48, row.width - 48
        kind = _KINDS[throw.kind] + (": keep it?" if latest and state.seen else "")
        layer.text(kind, x, row.top + 12, p.SMALL, p.MUTED, align="left")
        art.pawn(layer, throw.seat, row.right - 8, row.top + 11, 16)
        size, colour = 12.5, p.TEXT if latest else p.MUTED
        # A Meeple count is not parted from its noun.
        text = capital(str(throw)).replace(" Meeple", "_Meeple")
        if len(lines := wrap(text, room, size, latest)) > 2:
            lines = wrap(text, room, size := 10, latest)
        for index, line in enumerate(lines):
            y = row.top + 28 + index * (size + 2.5)
            layer.text(line.replace("_", " "), x, y, size, colour, align="left", bold=latest)
    y = box.bottom - 13
    layer.line((box.left + 8, y - 12), (box.right - 8, y - 12), p.RAISED, 1)
    layer.text(f"Deck: {sum(state.deck.values())}", box.left + 10, y, 12, p.MUTED, align="left")
    if state.drawn:
        last = f"Last drawn: {state.game.card_names[state.drawn]}"
        layer.text(last, box.right - 10, y, 12, align="right")


def _offer_faces(scene: Scene, state: Position, box: Box) -> None:
    layer = scene["luck"]
    for face, cell in zip(FACES, box.split(5, 2, gap=3), strict=True):
        throw = dice.throw(state, face)
        layer.box(cell, p.RAISED)
        art.die(layer, face, cell.x, cell.top + 21, 35)
        y = cell.bottom - 11
        if throw.special in ("probed", "slaughter"):
            layer.text("Probed" if throw.special == "probed" else "All", cell.x, y, p.SMALL)
        else:
            art.meeple(layer, cell.left + 10, y, 12)
            sign = "+" if throw.kind == "meeples" else "-"
            layer.text(f"{sign}{throw.meeples}", cell.x + 7, y + 0.5, p.SMALL, bold=True)
        chance = words.percent(odds.chance_after(state, face))
        caption = f"{capital(str(throw))}. Then {chance} to be clear this turn."
        scene.spot(cell, Roll(face), caption=caption, lit=True, title=f"Roll {art.face(face)}")


def _offer_cards(scene: Scene, state: Position, box: Box) -> None:
    layer, total = scene["luck"], sum(state.deck.values())
    columns = (len(state.deck) + 1) // 2
    for card, cell in zip(state.deck, box.split(columns, 2, gap=3), strict=False):
        left = state.deck[card]
        colour = p.INK if left else p.MUTED
        layer.box(cell, p.PAPER if left else p.RAISED)
        art.card_icon(layer, card, cell.x, cell.top + 15, 18, colour)
        name = state.game.card_names[card].removesuffix(" Tech")
        layer.text(name, cell.x, cell.bottom - 25, 10, colour, bold=True, room=cell.width)
        layer.text(f"{left} of {total}", cell.x, cell.bottom - 11, p.SMALL, colour)
        caption = f"{state.game.card_names[card]}: {words.percent(left / total)} if left to luck."
        scene.spot(cell, Draw(card), caption=caption, lit=left > 0, title=f"Draw {name}")

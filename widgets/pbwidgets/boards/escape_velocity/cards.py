"""The cards, each with what it does written on it. One with much to say is wider."""

import functools
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pbgames.core.words import capital, count
from pbgames.escape_velocity.position.pieces import FACE_DOWN
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.boards.escape_velocity.layout import PAGE
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import NOTHING, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import shorten, width_of, wrap
from pbwidgets.drawing.scene import Box, Layer

HEIGHT, GAP = 60, 3
_PITCH, _MARGIN = 11, 5
_EQUIPMENT, _ACTION, _DRIVE, _DECK = 130, 103.5, 67, 46
_FAINT_INK = "#5c5540"


class Card(NamedTuple):
    """Something to lay on a page, under its `heading`."""

    heading: str
    width: float
    draw: Callable[[Box], None]
    target: Target = NOTHING


class Face(NamedTuple):
    width: float
    size: float
    lines: tuple[str, ...]


@functools.lru_cache(512)
def _fitted(name: str, text: str, narrowest: float, most_lines: int) -> Face:
    """The narrowest card that holds its name and all its text. A whole row is the most."""
    width = narrowest
    while True:
        for size in (p.SMALL, p.TINY):
            lines = wrap(text, width - 2 * _MARGIN + 2, size)
            if len(lines) <= most_lines and width_of(name, p.SMALL, True) <= width - 19:
                return Face(width, size, tuple(lines))
        if width + GAP + narrowest > PAGE.width:
            rest = shorten(" ".join(lines[most_lines - 1 :]), width - 2 * _MARGIN, p.TINY)
            return Face(width, p.TINY, (*lines[: most_lines - 1], rest))
        width += GAP + narrowest


def _write(layer: Layer, box: Box, name: str, face: Face, ink: str) -> None:
    room = box.width - 19
    layer.text(name, box.left + 18, box.top + 8.5, p.SMALL, ink, align="left", bold=True, room=room)
    for index, line in enumerate(face.lines):
        y = box.top + 20 + _PITCH * index
        layer.text(line, box.left + _MARGIN, y, face.size, ink, align="left")


def _equipment(
    paint: Painter,
    heading: str,
    key: str,
    target: Target,
    where: str,
    foot: str = "",
    copies: int = 1,
) -> Card:
    """A card that is in play is dark, and has a `foot` in place of its cost."""
    game, design = paint.game, paint.game.pack.equipment[key]
    name = f"{design.name} ×{copies}" if copies > 1 else design.name  # noqa: RUF001 (times)
    face, colour = _fitted(name, words.effect(game, key), _EQUIPMENT, 3), art.SYMBOLS[design.symbol]

    def draw(box: Box) -> None:
        layer = paint.scene["page"]
        layer.box(box, p.mix(p.PANEL, colour, 0.2) if foot else p.PAPER, radius=5)
        layer.stamp("disc", box.left + 9.5, box.top + 8.5, 14, p.PANEL)
        layer.stamp(design.symbol, box.left + 9.5, box.top + 8.5, 9, colour)
        _write(layer, box, name, face, p.TEXT if foot else p.INK)
        line, ink = foot or words.needs(design), colour if foot else _FAINT_INK
        layer.text(line, box.right - _MARGIN, box.bottom - 6, p.TINY, ink, align="right")
        title, tip = f"{design.name} {where}", words.equipment_tip(game, key)
        if target == NOTHING:
            paint.scene.spot(box, tip=tip, title=title)
        else:
            paint.spot(box.inset(-1), target, title, tip, own=target.kind == "hand")

    return Card(heading, face.width, draw, target)


def _blank(paint: Painter, heading: str, text: str, fill: str | None = None) -> Card:
    def draw(box: Box) -> None:
        paint.scene["page"].box(box, fill, p.LINE, radius=5)
        paint.scene["page"].text(text, box.x, box.y, p.SMALL, p.MUTED)

    return Card(heading, _EQUIPMENT, draw)


def face_up(paint: Painter) -> list[Card]:
    heading = "Face up"
    cards = [
        _equipment(paint, heading, key, Target("row", "", key), "face up")
        for key in paint.state.row
    ]
    return cards or [_blank(paint, heading, "no cards")]


def hand(paint: Painter) -> list[Card]:
    held = Counter(words.hand(paint.state, paint.seat, paint.covered))
    heading = f"{shorten(paint.state.names[paint.seat], 70, p.SMALL)}'s hand"
    hidden = held.pop(FACE_DOWN, 0)
    cards = [
        _equipment(paint, heading, key, Target("hand", "", key), "in hand", copies=copies)
        for key, copies in held.items()
    ]
    if hidden:
        cards.append(_blank(paint, heading, f"{hidden} face down", p.RAISED))
    return cards or [_blank(paint, heading, "no cards")]


def in_play(paint: Painter) -> list[Card]:
    player, cards = paint.player, []
    heading = f"In play for {shorten(paint.state.names[paint.seat], 70, p.SMALL)}"
    for built, lent in ((player.equipment, ""), (player.borrowed, "on loan, ")):
        for (key, site), copies in Counter(built).items():
            foot = capital(lent + words.site(paint.game.pack.equipment[key], site))
            cards.append(_equipment(paint, heading, key, NOTHING, "in play", foot, copies))
    if not (company := paint.game.pack.companies.get(player.company or "")):
        return cards
    face = _fitted(company.name, company.text, _EQUIPMENT, 4)

    def draw(box: Box) -> None:
        layer = paint.scene["page"]
        layer.box(box, p.RAISED, radius=5)
        layer.stamp("star", box.left + 9.5, box.top + 8.5, 12, p.SEATS[paint.seat])
        _write(layer, box, company.name, face, p.TEXT)
        tip = f"Company: {company.name}{art.ours(company)}\n{company.text}"
        paint.scene.spot(box, tip=tip, title=f"{company.name} in play")

    return [*cards, Card(heading, face.width, draw)]


def actions(paint: Painter) -> list[Card]:
    return [_action(paint, card, name) for card, name in paint.game.action_cards.items()]


def _action(paint: Painter, card: str, name: str) -> Card:
    face = _fitted(name, words.action_card(paint.game, card), _ACTION, 4)
    target = Target("action", "", card)

    def draw(box: Box) -> None:
        layer = paint.scene["page"]
        layer.box(box, p.RAISED, radius=5)
        number = words.action_number(card)
        layer.text(number, box.left + 9, box.top + 8.5, p.SMALL + 1, p.GOLD, bold=True)
        _write(layer, box, name, face, p.TEXT)
        paint.spot(box, target, name, words.action_tip(paint.game, card))

    return Card("Action cards", face.width, draw, target)


def options(paint: Painter) -> list[Card]:
    """What Research offers after the face-up card: the deck, the top discard and the drives."""
    state, target = paint.state, Target("deck")

    def draw_deck(box: Box) -> None:
        paint.scene["page"].box(box, p.RAISED, p.LINE, radius=5)
        paint.scene["page"].text(str(state.deck_size), box.x, box.y, p.LARGE, bold=True)
        paint.spot(box, target, "Deck", f"The deck: {count(state.deck_size, 'card')}.")

    if state.discards:
        heading = f"Top of {count(len(state.discards), 'discard')}"
        top = _equipment(paint, heading, state.discards[-1], Target("discards"), "discarded")
    else:
        top = _blank(paint, "Discards", "no cards")
    drives = (_drive(paint, key) for key in paint.game.drives)
    return [Card("Deck", _DECK, draw_deck, target), top, *drives]


def _drive(paint: Painter, key: str) -> Card:
    game, drive, target = paint.game, paint.game.pack.drives[key], Target("drive", "", key)
    facts = [count(drive.move, "step"), *words.drive_limits(game, key)]
    width = _DRIVE
    while len(wrap(drive.name, width - 4, p.SMALL, True)) + len(facts) > 4 and width < PAGE.width:
        width += 10

    def draw(box: Box) -> None:
        layer, name = paint.scene["page"], wrap(drive.name, width - 4, p.SMALL, True)
        layer.box(box, p.PANEL, radius=5)
        for index, line in enumerate(name):
            layer.text(line, box.x, box.top + 8 + _PITCH * index, p.SMALL, bold=True)
        for index, line in enumerate(facts, len(name)):
            layer.text(line, box.x, box.top + 8.5 + _PITCH * index, p.TINY, p.MUTED)
        users = [seat for seat, player in enumerate(paint.state.players) if player.drive == key]
        for index, seat in enumerate(users):
            x = box.x + 13 * (index - (len(users) - 1) / 2)
            art.badge(layer, seat + 1, x, box.bottom - 7, p.SEATS[seat], 12.5)
        rule = "move.sail" if drive.slow_beyond_mars else "move.fusion" if drive.earth_gap else ""
        tip = f"{drive.name}: {count(drive.move, 'step')}. {game.rules[rule].text if rule else ''}"
        paint.spot(box, target, drive.name, tip)

    return Card("Drives", width, draw, target)

"""Civ cards and objectives: on the board while they matter, and in the seats' panels."""

import math
from html import escape

from pbgames.core.words import count
from pbgames.planet_unknown import actions as do
from pbgames.planet_unknown import scoring
from pbgames.planet_unknown.cards import Card
from pbgames.planet_unknown.state import Position
from pbwidgets import markup
from pbwidgets.boards.planet_unknown import art
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Scene


def _kind(card: Card) -> str:
    return f"Rank {card.rank} · {'End Game' if card.end_game else 'Immediate'}"


def draw_choice(scene: Scene, state: Position, rank: int, box: Box) -> None:
    numbers = [card for card in state.civ_decks[rank - 1] if isinstance(card, int)]
    columns = 1 if len(numbers) <= 4 else 2
    rows = max(math.ceil(len(numbers) / columns), 3)
    for number, place in zip(numbers, box.split(columns, rows, gap=7), strict=False):
        card = state.game.pack.civ_cards[number]
        _draw_card(scene["depot"], card, place)
        scene.preview(f"card {number}").box(place.inset(-1), line="#ffffff", stroke=4, radius=9)
        caption = f"Keep {card.name}. {card.text}"
        scene.spot(place, do.Keep(number), caption=caption, preview=f"card {number}", lit=True)


def _draw_card(layer: Layer, card: Card, box: Box) -> None:
    band = Box(box.left + 4, box.top + 4, box.width - 8, 17)
    layer.box(box, p.PAPER, p.LIT, stroke=2, radius=8)
    layer.box(band, p.GOLD if card.end_game else art.COLOURS["civ"], radius=5)
    ours = f" · {card.basis}" if card.basis in ("ruling", "stand-in") else ""
    layer.text(_kind(card) + ours, box.x, band.y + 0.5, p.SMALL, p.INK, room=band.width)
    for size in (15, 13, 12, 11, 10, 9):
        lines = [(line, True) for line in wrap(card.name, box.width - 14, size, bold=True)]
        lines += [(line, False) for line in wrap(card.text, box.width - 14, size)]
        if len(lines) * size * 1.25 <= box.height - 28:
            break
    top = (band.bottom + box.bottom) / 2 - (len(lines) - 1) * size * 1.25 / 2
    for index, (line, bold) in enumerate(lines):
        layer.text(line, box.x, top + index * size * 1.25, size, p.INK, bold=bold)


def draw_objectives(scene: Scene, state: Position, seat: int, box: Box) -> None:
    layer = scene["depot"]
    for (number, rival), row in zip(state.contests(seat), box.split(1, 3, gap=3), strict=False):
        card = state.game.pack.objectives[number]
        own, other = (card.amount(state.players[s]) for s in (seat, rival))
        medals = scoring.contest(state, seat, number, rival)
        layer.box(row, p.PANEL, radius=4)
        text = card.text.removeprefix("Have ").rstrip(".").replace(" your ", " ").capitalize()
        layer.text(text, row.left + 7, row.y + 0.5, p.SMALL, align="left", room=row.width - 78)
        layer.text(
            str(own), row.right - 52, row.y + 0.5, p.BODY, p.SEATS[seat], align="right", bold=True
        )
        layer.text(":", row.right - 48, row.y, p.BODY, p.MUTED)
        layer.text(str(other), row.right - 44, row.y + 0.5, p.BODY, p.SEATS[rival], align="left")
        art.medal(layer, medals, row.right - 13, row.y, 17, won=medals > 0)
        names = state.names
        standing = f"{names[seat]} has {own} and {names[rival]} has {other}"
        scene.spot(row, tip=f"Objective: {card.name}\n{card.text}\n{standing}.")


def panel(state: Position, seat: int, overlooked: bool) -> str:
    game, player = state.game, state.players[seat]
    techs = [game.rules[tech.rule] for tech in player.abilities]
    named = [f'<abbr title="{escape(tech.text)}">{escape(tech.title)}</abbr>' for tech in techs]
    cards = []
    for number, rival in state.contests(seat):
        goal = game.pack.objectives[number]
        medals = count(scoring.contest(state, seat, number, rival), "medal")
        kind = f"Objective, with {state.names[rival]}"
        cards.append(markup.card(kind, goal.name, goal.text, f"Now {medals}", goal.basis))
    for keeper, kept in state.kept:
        if keeper != seat:
            continue
        if not isinstance(kept, int):
            cards.append(markup.card_back(f"Civ rank {kept.rank}"))
            continue
        card = game.pack.civ_cards[kept]
        if card.end_game and overlooked and state.ending is None:
            cards.append(markup.card_back(f"Civ rank {card.rank}"))
        else:
            cards.append(markup.card(_kind(card), card.name, card.text, basis=card.basis))
    return f'Techs: {", ".join(named) or "none yet"}<div class="pb-cards">{"".join(cards)}</div>'

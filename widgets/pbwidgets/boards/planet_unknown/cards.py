"""Civ cards, objectives and events: on the board while they matter, and in the seats' panels."""

import math
from html import escape
from typing import NamedTuple

from pbgames import Action
from pbgames.core.words import count, series
from pbgames.planet_unknown.components.corporation import Corporation
from pbgames.planet_unknown.components.corporations.jump_drive import LETTERS
from pbgames.planet_unknown.position.actions import Choose
from pbgames.planet_unknown.position.effects import AssignLifepod, ChooseCard
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import scoring
from pbgames.planet_unknown.rules.resolvers import choices_for, options_for
from pbwidgets import markup
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.hand import CardChoice
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Scene

EVENT_COLOURS = {"green": "#6fd98b", "orange": "#ffab5e", "red": "#ff7a70"}


class CardFace(NamedTuple):
    kind: str
    name: str
    text: str
    colour: str
    basis: str

    def html(self, foot: str = "") -> str:
        return markup.card(self.kind, self.name, self.text, foot, self.basis)


def tech_label(corporation: Corporation, level: int) -> str:
    return f"L{level}" if corporation.charter.techs_from_track else LETTERS[level - 1].upper()


def _civ_face(state: Position, number: int) -> CardFace:
    card = state.game.pack.civ_cards[number]
    kind = f"Rank {card.rank} · {'End Game' if card.end_game else 'Immediate'}"
    colour = p.GOLD if card.end_game else art.COLOURS["civ"]
    return CardFace(kind, card.name, state.game.card_text(number), colour, card.basis)


def _objective_face(state: Position, number: int, private: bool) -> CardFace:
    card = state.game.pack.objectives[number]
    kind, side = ("Private objective", card.private) if private else ("Objective", card)
    return CardFace(kind, side.name, side.text, art.COLOURS["water"], card.basis)


def _tech_face(state: Position, letter: str) -> CardFace:
    rule = state.game.rules[state.player.corporation.techs[LETTERS.index(letter)].rule]
    return CardFace(
        f"Tech {letter.upper()}", rule.title, rule.text, art.COLOURS["tech"], rule.basis
    )


def choices(state: Position, effect: CardChoice) -> dict[Action, CardFace]:
    if isinstance(effect, AssignLifepod):
        letters = [option for option in options_for(state, effect) if len(option) == 1]
        return {Choose(letter): _tech_face(state, letter) for letter in letters}
    actions = {action: getattr(action, "card", 0) for action in choices_for(state, effect)}
    if isinstance(effect, ChooseCard):
        return {action: _civ_face(state, n) for action, n in actions.items()}
    private = effect.picked != "shared"
    return {action: _objective_face(state, n, private) for action, n in actions.items()}


def draw_choice(scene: Scene, faces: dict[Action, CardFace], box: Box) -> None:
    columns = 1 if len(faces) <= 4 else round(box.width / 145)
    places = box.split(columns, max(math.ceil(len(faces) / columns), 3), gap=7)
    for (action, face), place in zip(faces.items(), places, strict=False):
        _draw_card(scene["depot"], face, place)
        scene.preview(str(action)).box(place.inset(-1), line="#ffffff", stroke=4, radius=9)
        caption = f"{str(action).split()[0].capitalize()} {face.name}. {face.text}"
        scene.spot(place, action, caption=caption, preview=str(action), lit=True)


def _draw_card(layer: Layer, face: CardFace, box: Box) -> None:
    band = Box(box.left + 4, box.top + 4, box.width - 8, 17)
    layer.box(box, p.PAPER, p.LIT, stroke=2, radius=8)
    layer.box(band, face.colour, radius=5)
    layer.text(face.kind + ours(face.basis), box.x, band.y + 0.5, p.SMALL, p.INK, room=band.width)
    for size in (15, 13, 12, 11, 10, 9):
        lines = [(line, True) for line in wrap(face.name, box.width - 14, size, bold=True)]
        lines += [(line, False) for line in wrap(face.text, box.width - 14, size)]
        if len(lines) * size * 1.25 <= box.height - 28:
            break
    top = (band.bottom + box.bottom) / 2 - (len(lines) - 1) * size * 1.25 / 2
    for index, (line, bold) in enumerate(lines):
        layer.text(line, box.x, top + index * size * 1.25, size, p.INK, bold=bold)


def ours(basis: str) -> str:
    return f" · {basis}" if basis in ("ruling", "stand-in", "mod") else ""


def draw_event(scene: Scene, state: Position, box: Box, overlooked: bool) -> None:
    layer, card = scene["depot"], state.event
    left = f"{count(state.events_left, 'card')} left"
    layer.box(box, p.PAPER if card else p.PANEL, radius=5)
    tip = state.game.rules[card.rule if card else "event.deck"].text
    if state.next_event and not overlooked:
        tip = f"Next event: {state.game.pack.events[state.next_event].text}\n\n{tip}"
        left = "hover for the next"
    elif state.next_event:
        left = "Peek shows the next"
    scene.spot(box, tip=tip)
    if card is None:
        layer.text(f"Event deck: {left}", box.x, box.y, p.BODY, p.MUTED)
        return
    band = Box(box.left, box.top, box.width, 16)
    layer.box(band, EVENT_COLOURS[card.colour], radius=5)
    title = f"Event {state.events[-1]} · {card.colour}{ours(card.basis)}"
    layer.text(title, band.left + 7, band.y + 0.5, p.SMALL, p.INK, align="left", bold=True)
    layer.text(left, band.right - 7, band.y + 0.5, p.SMALL, p.INK, align="right")
    lines = wrap(card.text, box.width - 10, p.SMALL + 0.5)
    for index, line in enumerate(lines):
        y = (band.bottom + box.bottom) / 2 + (index - (len(lines) - 1) / 2) * 13
        layer.text(line, box.x, y, p.SMALL + 0.5, p.INK)


def objective_rows(state: Position, seat: int) -> int:
    return len(state.contests(seat)) + len(state.held_objectives(seat, "private"))


def draw_objectives(scene: Scene, state: Position, seat: int, box: Box, covered: bool) -> None:
    layer, player, pack = scene["depot"], state.players[seat], state.game.pack
    rows = iter(box.split(1, objective_rows(state, seat) or 1, gap=2))

    def row(text: str, room: float, medals: int | None, tip: str) -> Box:
        place = next(rows)
        short = text.removeprefix("Have ").rstrip(".").replace(" your ", " ").capitalize()
        layer.box(place, p.PANEL, radius=4)
        layer.text(
            short, place.left + 7, place.y + 0.5, p.SMALL, align="left", room=place.width - room
        )
        if medals is not None:
            art.medal(layer, medals, place.right - 13, place.y, 16, won=medals > 0)
        scene.spot(place, tip=tip)
        return place

    for number, rivals in state.contests(seat):
        card = pack.objectives[number]
        amounts = {s: card.amount(state.players[s]) for s in (seat, *rivals)}
        standing = series(f"{state.names[s]} has {amount}" for s, amount in amounts.items())
        tip = f"Objective: {card.name}\n{card.text}\n{standing}."
        place = row(card.text, 78, scoring.contest(state, seat, number, rivals), tip)
        x, y = place.right - 48, place.y + 0.5
        layer.text(str(amounts[seat]), x - 4, y, p.BODY, p.SEATS[seat], align="right", bold=True)
        if rivals:
            best = min(rivals, key=lambda rival: card.lead(player, state.players[rival]))
            layer.text(":", x, y, p.BODY, p.MUTED)
            layer.text(str(amounts[best]), x + 4, y, p.BODY, p.SEATS[best], align="left")
    for number in state.held_objectives(seat, "private"):
        if covered or not number:
            row("A private objective, face down", 0, None, "")
        else:
            goal = pack.objectives[number].private
            medals = pack.medals.private_objective * goal.met(player)
            row(goal.text, 30, medals, f"Private objective: {goal.name}\n{goal.text}")


def panel(state: Position, seat: int, covered: bool) -> str:
    game, player = state.game, state.players[seat]
    rules = [game.rules[a.rule] for a in (*player.planet.board.abilities, *player.techs)]
    named = [
        f'<abbr title="{escape(rule.text)}">{escape(rule.title)}</abbr>'
        + markup.basis_mark(rule.basis)
        for rule in rules
    ]
    cards = []
    for number, rivals in state.contests(seat):
        medals = count(scoring.contest(state, seat, number, rivals), "medal")
        against = f", against {series(state.names[rival] for rival in rivals)}" if rivals else ""
        cards.append(_objective_face(state, number, private=False).html(f"Now {medals}{against}"))
    for number in state.held_objectives(seat, "private"):
        hidden = covered or not number
        face = None if hidden else _objective_face(state, number, private=True)
        cards.append(face.html() if face else markup.card_back("Private objective"))
    for kept in (h for h in state.civ_log if h.what == "keep" and h.seat == seat):
        card = game.pack.civ_cards.get(kept.card)
        if card is None or (card.end_game and covered):
            cards.append(markup.card_back(f"Civ rank {kept.rank}"))
        else:
            cards.append(_civ_face(state, kept.card).html())
    boards = escape(f"{player.planet.board.name}, {player.corporation.name}")
    in_force = f": {', '.join(named)}" if named else ""
    return f'{boards}{in_force}<div class="pb-cards">{"".join(cards)}</div>'

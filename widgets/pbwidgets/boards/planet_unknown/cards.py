"""Civ cards, objectives and events: on the board while they matter, and in the seats' panels."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from pbgames import Action
from pbgames.core.words import capital, count, series
from pbgames.planet_unknown.components.civ_cards import Card
from pbgames.planet_unknown.components.corporations.jump_drive import LETTERS
from pbgames.planet_unknown.components.objectives import Objective
from pbgames.planet_unknown.position.actions import Choose
from pbgames.planet_unknown.position.effects import AssignLifepod, ChooseCard
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import scoring
from pbgames.planet_unknown.rules.resolvers import choices_for, options_for
from pbwidgets import markup
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.hand import CardChoice
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Box, Layer, Scene, Spot

EVENT_COLOURS = {"green": "#6fd98b", "orange": "#ffab5e", "red": "#ff7a70"}
EVENT_TITLE = "the event"
_EVENT_SIZE = p.SMALL + 1
_FACE_DOWN = "A private objective, face down"


class CardFace(NamedTuple):
    kind: str
    name: str
    text: str
    colour: str
    basis: str

    def html(self, foot: str = "") -> str:
        return markup.card(self.kind, self.name, self.text, foot, self.basis)


def _civ_face(state: Position, number: int) -> CardFace:
    return civ_face(state.game.pack.civ_cards[number], state.game.card_text(number))


def civ_face(card: Card, text: str) -> CardFace:
    kind = f"Rank {card.rank} · {'End Game' if card.end_game else 'Immediate'}"
    colour = p.GOLD if card.end_game else p.mix(art.COLOURS["civ"], p.PAPER, 0.35)
    return CardFace(kind, card.name, text, colour, card.basis)


def _objective_face(state: Position, number: int, private: bool) -> CardFace:
    return objective_face(state.game.pack.objectives[number], private)


def objective_face(card: Objective, private: bool) -> CardFace:
    kind, side = ("Private objective", card.private) if private else ("Objective", card)
    return CardFace(
        kind, side.name, side.text, p.mix(art.COLOURS["water"], p.PAPER, 0.35), card.basis
    )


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


def _event_lines(state: Position, width: float) -> list[str]:
    return wrap(state.event.text, width - 10, _EVENT_SIZE) if state.event else []


def event_height(state: Position, width: float) -> float:
    """It is the same for nearly every card, so that the station keeps its size."""
    return 22 + 14 * max(len(_event_lines(state, width)), 2)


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
    scene.spot(box, tip=tip, title=EVENT_TITLE)
    if card is None:
        layer.text(f"Event deck: {left}", box.x, box.y, p.BODY, p.MUTED)
        return
    band = Box(box.left, box.top, box.width, 17)
    layer.box(band, EVENT_COLOURS[card.colour], radius=5)
    title = f"Event {state.events[-1]} · {card.colour}{words.ours(card.basis)}"
    layer.text(title, band.left + 7, band.y + 0.5, p.SMALL, p.INK, align="left", bold=True)
    layer.text(left, band.right - 7, band.y + 0.5, p.SMALL, p.INK, align="right")
    lines = _event_lines(state, box.width)
    for index, line in enumerate(lines):
        y = (band.bottom + box.bottom) / 2 + (index - (len(lines) - 1) / 2) * 14
        layer.text(line, box.x, y, _EVENT_SIZE, p.INK)


class Row(NamedTuple):
    """An objective in brief. `standing` has a seat and its amount, then its best rival's."""

    name: str
    text: str
    tip: str
    medals: int | None = None
    standing: tuple[tuple[int, int], ...] = ()

    def lines(self, width: float) -> list[str]:
        short = self.text.removeprefix("Have ").rstrip(".").replace(" your ", " ")
        return wrap(capital(short), width - (72 if self.standing else 34), p.SMALL)

    def height(self, width: float) -> float:
        return max(8 + 12 * len(self.lines(width)), 21)


def objective_rows(state: Position, seat: int, covered: bool) -> list[Row]:
    player, pack, rows = state.players[seat], state.game.pack, []
    for number, rivals in state.contests(seat):
        card = pack.objectives[number]
        amounts = {s: card.amount(state.players[s]) for s in (seat, *rivals)}
        standing = series(f"{state.names[s]} has {amount}" for s, amount in amounts.items())
        tip = f"Objective: {card.name}\n{card.text}\n{standing}."
        best = sorted(rivals, key=lambda rival: card.lead(player, state.players[rival]))[:1]
        medals = scoring.contest(state, seat, number, rivals)
        rows.append(
            Row(card.name, card.text, tip, medals, tuple((s, amounts[s]) for s in (seat, *best)))
        )
    for number in state.held_objectives(seat, "private"):
        if covered or not number:
            rows.append(Row("", _FACE_DOWN, _FACE_DOWN))
        else:
            goal = pack.objectives[number].private
            met = goal.met(player)
            tip = f"Private objective: {goal.name}\n{goal.text}\n{'Met' if met else 'Not met'}."
            rows.append(Row(goal.name, goal.text, tip, pack.medals.private_objective * met))
    return rows


def is_objective(spot: Spot) -> bool:
    return spot.tip.startswith(("Objective: ", "Private objective: "))


def draw_objective(scene: Scene, row: Row, box: Box) -> None:
    _draw_row(scene["depot"], row, box)
    scene.spot(box, tip=row.tip, title=row.name)


@remembered(32)
def _draw_row(layer: Layer, row: Row, box: Box) -> None:
    layer.box(box, p.PANEL, radius=4)
    lines = row.lines(box.width)
    for index, line in enumerate(lines):
        y = box.y + 0.5 + (index - (len(lines) - 1) / 2) * 12
        layer.text(line, box.left + 6, y, p.SMALL, align="left")
    if row.medals is not None:
        art.medal(layer, row.medals, box.right - 12, box.y, 18, won=row.medals > 0)
    x, y = box.right - 44, box.y + 0.5
    for seat, amount in row.standing[:1]:
        layer.text(str(amount), x - 4, y, p.BODY, p.SEATS[seat], align="right", bold=True)
    for seat, amount in row.standing[1:]:
        layer.text(":", x, y, p.BODY, p.MUTED)
        layer.text(str(amount), x + 4, y, p.BODY, p.SEATS[seat], align="left")


def kept(state: Position, seat: int, covered: bool) -> Iterator[tuple[int, CardFace | None]]:
    """The rank of each civ card that a seat has kept, and its face unless that is hidden."""
    for each in (h for h in state.civ_log if h.what == "keep" and h.seat == seat):
        card = state.game.pack.civ_cards.get(each.card)
        hidden = card is None or (card.end_game and covered)
        yield each.rank, None if hidden else _civ_face(state, each.card)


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
    for rank, face in kept(state, seat, covered):
        cards.append(face.html() if face else markup.card_back(f"Civ rank {rank}"))
    boards = escape(f"{player.planet.board.name}, {player.corporation.name}")
    in_force = f": {', '.join(named)}" if named else ""
    return f'{boards}{in_force}<div class="pb-cards">{"".join(cards)}</div>'

"""The round: an agenda of tasks, worked through until somebody must act."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING

from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import ACTION_CARDS, Task
from pbgames.escape_velocity.rules import (
    auctions,
    draws,
    influence,
    movement,
    production,
    research,
    scoring,
)

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position


PAIRS = tuple(do.Choose(*pair) for pair in itertools.combinations(ACTION_CARDS, 2))
AFTER_CHOOSING = (Task("reveal"), Task("planets"), Task("production"), Task("upkeep"))


def advance(state: Position) -> None:
    """Do whatever needs no decision, and set `to_act`."""
    while state.agenda:
        task = state.agenda[0]
        kind = task.kind
        if step := STEPS.get(kind):
            state.agenda = state.agenda[1:]
            step(state, task)
        elif draw := draws.DRAWS.get(kind):
            if draw.ready(state, task):
                state.to_act = CHANCE
                return
            state.pop()
        elif kind == "extract" and not production.can_extract(state, task):
            state.pop()
        else:
            state.to_act = task.seat
            return
    state.to_act = None


def _begin_round(state: Position, task: Task) -> None:
    state.push(*[Task("choose", seat) for seat in range(len(state.players))], *AFTER_CHOOSING)


def choose_refusal(state: Position, seat: int, action: do.Choose) -> Refusal | None:
    if action.first == action.second:
        return Refusal("round.choose", "Choose two different action cards.")
    if action not in PAIRS:
        return Refusal("play.notation", f"Name the cards in their order: {action.canonical()}.")
    return None


def choose(state: Position, seat: int, action: do.Choose) -> None:
    name = state.names[seat]
    state.players[seat].cards = action.first, action.second
    state.pop()
    text = f"{name} chooses {ACTION_CARDS[action.first]} and {ACTION_CARDS[action.second]}."
    cover = f"{name} lays two action cards face down."
    state.record(Event("round.choose", text, seat, (seat,), cover, sealed=True))


def _reveal(state: Position, task: Task) -> None:
    text = f"The action cards of round {state.round} are revealed."
    state.record(Event("round.order", text, unseals=True))
    chosen = [card for player in state.players for card in player.cards]
    state.push(*[Task("card", 0, card) for card in ACTION_CARDS if card in chosen])


def _call_card(state: Position, task: Task) -> None:
    """The turn order is read afresh for each card, so Influence counts at once."""
    card = task.what
    state.push(*[Task("begin", s, card) for s in state.order if card in state.players[s].cards])


def _begin_turn(state: Position, task: Task) -> None:
    _, seat, card = task
    state.push(Task("turn", seat, card))
    state.tell("round.order", seat, f"plays {ACTION_CARDS[card]}.")
    if card == "influence":
        influence.begin(state, seat)
    elif card == "research":
        research.begin(state, seat)


def _upkeep(state: Position, task: Task) -> None:
    game = state.game
    if state.ending or state.round >= game.options.max_rounds:
        scoring.finish(state)
        return
    counts, dollars = game.pack.counts, game.pack.money.subsidy
    state.round += 1
    state.subsidy_fund += dollars
    state.note("influence.fund", f"Upkeep: the subsidy fund grows to ${state.subsidy_fund}.")
    state.discards += state.row
    state.row = state.planet_cards = ()
    for player in state.players:
        player.cards = ()
    state.push(
        *[Task("planet")] * counts.planet_cards,
        *[Task("colonist")] * counts.new_colonists,
        *[Task("row")] * counts.face_up_cards,
        Task("round"),
    )


STEPS: dict[str, Callable[[Position, Task], None]] = {
    "arrange": draws.arrange,
    "auctions": auctions.begin,
    "ipo": auctions.begin_ipo,
    "award": auctions.award,
    "round": _begin_round,
    "reveal": _reveal,
    "card": _call_card,
    "begin": _begin_turn,
    "planets": movement.move_planets,
    "production": production.begin,
    "produce": production.produce,
    "consume": production.consume,
    "upkeep": _upkeep,
}

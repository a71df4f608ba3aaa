"""Chance's part: the set-up, the next tile of a stack, events, and the draws of effects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.play.events import Event
from pbgames.planet_unknown.components import event_deck
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.position.actions import (
    DealCiv,
    DealEvent,
    DealObjective,
    Offset,
    Reveal,
)
from pbgames.planet_unknown.position.effects import first_urgent
from pbgames.planet_unknown.rules import objectives as goals
from pbgames.planet_unknown.rules.civ import RANKS

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

_PROMPTS = {
    "station": "Chance sets up the station.",
    "tiles": "Chance turns up the next {} tile.",
    "civ": "Chance deals a civ card into the deck of rank {}.",
    "lose": "Chance takes a civ card out of the deck of rank {}.",
    "borrow": "Chance picks a civ card of rank {} to join the choice.",
    "objectives": "Chance deals an objective card.",
    "events": "Chance draws the next event.",
}


def due(state: Position) -> Chance | None:
    """A stack stays covered while tiles are placed, since all players take theirs at once."""
    if state.phase == "tiles":
        return None
    if state.phase == "setup":
        return _setup_draw(state)
    if draw := _tile_draw(state):
        return draw
    if state.phase == "event" and state.event is None and state.next_event is None:
        return event_deck.draw(state)
    urgent = first_urgent(state.pool)
    return urgent.draw(state) if urgent else None


def _tile_draw(state: Position) -> Chance | None:
    if (slot := state.station.covered_slot()) is None:
        return None
    tiles = state.station.stacks[slot].middle
    return Chance(f"tiles.{tiles[0].shape}", list(map(Reveal, tiles)), None, 0)


def _setup_draw(state: Position) -> Chance | None:
    game = state.game
    if state.station.offset is None:
        positions = range(DEPOTS if game.solo else 1)
        return Chance("station", [Offset(s, p) for s in range(DEPOTS) for p in positions])
    if draw := _tile_draw(state):
        return draw
    if draw := _civ_draw(state):
        return draw
    if len(state.goals) < game.private_hand * len(state.players):
        return goals.draw(state)
    # Neighbour cards are dealt only when the private ones have been chosen.
    chosen = all(goal.place != "hand" for goal in state.goals)
    return goals.draw(state) if chosen and len(state.objectives) < len(game.rivals) else None


def _civ_draw(state: Position) -> Chance | None:
    if state.goals or state.civ_log:
        return None  # The deal is past, so a deck that an edit has shortened stays so.
    for rank, deck in zip(RANKS, state.civ_decks, strict=True):
        cards = state.game.components.ranks[rank]
        if len(deck) < min(state.game.civ_cards_per_rank, len(cards)):
            return Chance(f"civ.{rank}", [DealCiv(c) for c in cards if c not in deck], shuffle=0)
    return None


def prompt(chance: Chance) -> str:
    purpose, _, detail = chance.key.partition(".")
    return _PROMPTS[purpose].format(detail)


def play(state: Position, outcome: Action) -> None:
    station = state.station
    if type(outcome) is Reveal:
        tile = outcome.tile
        slot = state.game.components.slots[tile.shape]
        state.station = station.with_stack(slot, station.stacks[slot].with_top(tile))
        if state.phase != "setup":
            state.record(Event("station.stacks", f"The station turns up {tile.name}."))
    elif urgent := first_urgent(state.pool):
        state.pool.remove(urgent)
        urgent.resolve(state, outcome)
    elif isinstance(outcome, DealEvent):
        state.next_event = outcome.card
    elif isinstance(outcome, Offset):
        state.station = replace(station, offset=outcome.steps, position=outcome.position)
        state.record(Event("setup.station", "The station is filled, and its stacks shuffled."))
    elif isinstance(outcome, DealCiv):
        _deal_civ(state, outcome.card)
    elif isinstance(outcome, DealObjective):
        _deal_objective(state, outcome.card)


def _deal_civ(state: Position, number: int) -> None:
    card, decks = state.game.pack.civ_cards[number], list(state.civ_decks)
    cover = None if decks[card.rank - 1] else f"The rank {card.rank} civ deck is dealt face down."
    # In number order, so that the order of the deal is not kept.
    decks[card.rank - 1] = tuple(sorted((*decks[card.rank - 1], number)))
    state.civ_decks = tuple(decks)
    text = f"{card.name} is dealt into the rank {card.rank} deck."
    state.record(Event("setup.civ", text, audience=(), cover=cover))


def _deal_objective(state: Position, number: int) -> None:
    game = state.game
    if len(state.goals) < game.private_hand * len(state.players):
        seat = len(state.goals) // game.private_hand
        goals.deal(state, goals.Goal(seat, number, "hand"), "setup.private")
        return
    first, second = (state.names[seat] for seat in game.rivals[len(state.objectives)])
    state.objectives += (number,)
    card = game.pack.objectives[number]
    text = f"{first} and {second} compete for {card.name}: {card.text}"
    state.record(Event("setup.objectives", text))

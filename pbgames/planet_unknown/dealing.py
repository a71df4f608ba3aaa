"""Chance's part: the set-up, and turning up the next tile of a stack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.actions import Action
from pbgames.core.chance import Chance
from pbgames.core.events import Event
from pbgames.planet_unknown.actions import DealCiv, DealObjective, Offset, Reveal
from pbgames.planet_unknown.cards import RANKS
from pbgames.planet_unknown.station import DEPOTS

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


def is_due(state: Position) -> bool:
    """A stack stays covered while tiles are placed, since all players take theirs at once."""
    if state.phase == "setup":
        return _setup_draw(state) is not None
    return state.phase != "tiles" and state.station.covered_slot() is not None


def due(state: Position) -> Chance:
    return (_setup_draw(state) if state.phase == "setup" else None) or _tile_draw(state)


def _tile_draw(state: Position) -> Chance:
    slot = state.station.covered_slot()
    assert slot is not None
    tiles = state.station.stacks[slot].next_cards
    return Chance(f"tiles.{tiles[0].shape}", list(map(Reveal, tiles)), shuffle=0)


def _setup_draw(state: Position) -> Chance | None:
    game = state.game
    if state.station.offset is None:
        return Chance("station", [Offset(steps) for steps in range(DEPOTS)])
    if state.station.covered_slot() is not None:
        return _tile_draw(state)
    for rank, deck in zip(RANKS, state.civ_decks, strict=True):
        cards = game.components.ranks[rank]
        if len(deck) < min(game.civ_cards_per_rank, len(cards)):
            return Chance(f"civ.{rank}", [DealCiv(c) for c in cards if c not in deck], shuffle=0)
    if len(state.objectives) < len(game.rivals):
        left = [card for card in game.pack.objectives if card not in state.objectives]
        return Chance("objectives", [DealObjective(card) for card in left], shuffle=0)
    return None


def prompt(state: Position) -> str:
    purpose, _, detail = due(state).key.partition(".")
    return {
        "station": "Chance sets the station's inner ring against the outer.",
        "tiles": f"Chance turns up the next {detail} tile.",
        "civ": f"Chance deals a civ card into the deck of rank {detail}.",
        "objectives": "Chance deals a neighbour objective.",
    }[purpose]


def play(state: Position, outcome: Action) -> None:
    pack, station = state.game.pack, state.station
    match outcome:
        case Reveal(tile):
            slot = state.game.components.slots[tile.shape]
            state.station = station.with_stack(slot, station.stacks[slot].with_top(tile))
            if state.phase != "setup":
                state.record(Event("station.stacks", f"The station turns up {tile.name}."))
        case Offset(steps):
            state.station = replace(station, offset=steps)
            state.record(Event("setup.station", "The station is filled, and its stacks shuffled."))
        case DealCiv(number):
            rank, decks = pack.civ_cards[number].rank, list(state.civ_decks)
            # In number order, so that the order of the deal is not kept.
            dealt = {*decks[rank - 1], number}
            decks[rank - 1] = tuple(c for c in state.game.components.ranks[rank] if c in dealt)
            state.civ_decks = tuple(decks)
            text = f"{pack.civ_cards[number].name} is dealt into the rank {rank} deck."
            cover = f"The rank {rank} civ deck is dealt face down." if len(dealt) == 1 else None
            state.record(Event("setup.civ", text, audience=(), cover=cover))
        case DealObjective(number):
            first, second = (state.names[s] for s in state.game.rivals[len(state.objectives)])
            state.objectives += (number,)
            card = pack.objectives[number]
            text = f"{first} and {second} compete for {card.name}: {card.text}"
            state.record(Event("setup.objectives", text))

"""Chance's part: the set-up, the next tile of a stack, events, and the draws of effects."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from pbgames.authoring import Step, Task
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.position.actions import (
    DealCiv,
    DealEvent,
    DealObjective,
    Offset,
    Reveal,
)
from pbgames.planet_unknown.position.cards import DrawnObjective
from pbgames.planet_unknown.position.effects import first_urgent
from pbgames.planet_unknown.position.event_draws import next_event_draw
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import objectives
from pbgames.planet_unknown.rules.resolvers import RESOLVERS

_PROMPTS = {
    "station": "Chance sets up the station.",
    "tiles": "Chance turns up the next {} tile.",
    "civ": "Chance deals a civ card into the deck of rank {}.",
    "lose": "Chance takes a civ card out of the deck of rank {}.",
    "borrow": "Chance picks a civ card of rank {} to join the choice.",
    "objectives": "Chance deals an objective card.",
    "events": "Chance draws the next event.",
}


TURN_UP = Task("turn up tiles")
NEXT_EVENT = Task("draw event")
FOR_AN_EFFECT = Task("draw for effect")
SET_UP = (Task("fill station"), TURN_UP, Task("deal civ cards"), Task("deal objectives"))


class Dealing(Step[Position]):
    """Chance goes on drawing for as long as the step `waits`."""

    by_chance = stays = True

    def prompt(self, state: Position, task: Task) -> str:
        if state._blanked:  # A view lacks the cards that the draw is made from.
            return "Waiting for chance."
        purpose, _, detail = self.chance(state, task).key.partition(".")
        return _PROMPTS[purpose].format(detail)


class Deal(Dealing):
    def __init__(
        self,
        due: Callable[[Position], object],
        draw: Callable[[Position], Chance | None],
        effect: Callable[[Position, Any], None],
    ) -> None:
        self._due, self._draw, self._effect = due, draw, effect

    def waits(self, state: Position, task: Task) -> bool:
        return bool(self._due(state))

    def chance(self, state: Position, task: Task) -> Chance:
        draw = self._draw(state)
        assert draw
        return draw

    def play(self, state: Position, task: Task, action: Action) -> None:
        self._effect(state, action)


class TurnUp(Dealing):
    def waits(self, state: Position, task: Task) -> bool:
        return state.station.covered != ()

    def chance(self, state: Position, task: Task) -> Chance:
        station = state.station
        tiles = station.stacks[station.covered[0]].middle
        return Chance(f"tiles.{tiles[0].shape}", [*map(Reveal, tiles)], None, 0)

    def play(self, state: Position, task: Task, action: Reveal) -> None:
        state.station = state.station.turned_up(action.tile)
        if state.phase != "setup":
            state.tell("station.stacks", f"The station turns up {action.tile.title}.")


def _station_draw(state: Position) -> Chance:
    positions = range(DEPOTS if state.game.solo else 1)
    return Chance("station", [Offset(s, p) for s in range(DEPOTS) for p in positions])


def _fill_station(state: Position, outcome: Offset) -> None:
    state.station = replace(state.station, offset=outcome.steps, position=outcome.position)
    state.tell("setup.station", "The station is filled, and its stacks shuffled.")


def _short_rank(state: Position) -> int:
    """The first rank whose deck is still being dealt, or 0."""
    if state.drawn_objectives or state.civ_log:
        return 0  # The deal is past, so a deck that an edit has shortened stays so.
    for rank, size in state.game.civ_deck_sizes.items():
        if len(state.civ_decks[rank - 1]) < size:
            return rank
    return 0


def _civ_draw(state: Position) -> Chance:
    rank = _short_rank(state)
    cards, deck = state.game.components.ranks[rank], state.civ_decks[rank - 1]
    return Chance(f"civ.{rank}", [DealCiv(c) for c in cards if c not in deck], shuffle=0)


def _objective_due(state: Position) -> bool:
    game, drawn = state.game, state.drawn_objectives
    if len(drawn) < game.private_hand * len(state.players):
        return True
    # Neighbour cards are dealt only when the private ones have been chosen.
    chosen = all(card.place != "hand" for card in drawn)
    return chosen and len(state.objectives) < len(game.rivals) and bool(state.undrawn_objectives())


def _deal_civ(state: Position, outcome: DealCiv) -> None:
    card, decks = state.game.pack.civ_cards[outcome.card], list(state.civ_decks)
    cover = None if decks[card.rank - 1] else f"The rank {card.rank} civ deck is dealt face down."
    # In number order, so that the order of the deal is not kept.
    decks[card.rank - 1] = tuple(sorted((*decks[card.rank - 1], outcome.card)))
    state.civ_decks = tuple(decks)
    text = f"{card.name} is dealt into the rank {card.rank} deck."
    state.tell("setup.civ", text, kept="secret", cover=cover)


def _deal_objective(state: Position, outcome: DealObjective) -> None:
    game, number = state.game, outcome.card
    if len(state.drawn_objectives) < game.private_hand * len(state.players):
        seat = len(state.drawn_objectives) // game.private_hand
        objectives.deal(state, DrawnObjective(seat, number, "hand"), "setup.private")
        return
    first, second = (state.names[seat] for seat in game.rivals[len(state.objectives)])
    state.objectives += (number,)
    card = game.pack.objectives[number]
    text = f"{first} and {second} compete for {card.name}: {card.text}"
    state.tell("setup.objectives", text)


def _draw_event(state: Position, outcome: DealEvent) -> None:
    state.next_event = outcome.card


def effect_draw(state: Position) -> Chance | None:
    urgent = first_urgent(state.pool)
    return RESOLVERS[type(urgent)].draw(state, urgent) if urgent else None


def _resolve_effect(state: Position, outcome: Action) -> None:
    urgent = first_urgent(state.pool)
    assert urgent
    state.pool.remove(urgent)
    RESOLVERS[type(urgent)].resolve(state, urgent, outcome)


DEALS: dict[str, Step[Position]] = {
    "fill station": Deal(lambda state: state.station.offset is None, _station_draw, _fill_station),
    "turn up tiles": TurnUp(),
    "deal civ cards": Deal(_short_rank, _civ_draw, _deal_civ),
    "deal objectives": Deal(_objective_due, objectives.draw, _deal_objective),
    "draw event": Deal(lambda state: state.next_event is None, next_event_draw, _draw_event),
    "draw for effect": Deal(effect_draw, effect_draw, _resolve_effect),
}

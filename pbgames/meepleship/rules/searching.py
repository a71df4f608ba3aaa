"""The search deck, and the cards that go back to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from pbgames.core.play.chance import Chance
from pbgames.core.words import count
from pbgames.meepleship.components.pack import CARD_NAMES, CARDS, Card
from pbgames.meepleship.position.actions import Discard, Draw, HyperAction, Search
from pbgames.meepleship.rules import invasion

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position

_DRAWS = {card: Draw(card) for card in CARDS}


def search(state: Position, _: Search) -> None:
    state.tell("search.area", f"Searches {state.game.ship.titles[state.enforcer.area]}.")
    _refill(state)
    state.due = "search"


def due(state: Position) -> Chance:
    left = [card for card in CARDS if state.deck[card]]
    return Chance("search", [_DRAWS[card] for card in left], [state.deck[card] for card in left])


def drew(state: Position, action: Draw) -> None:
    card, enforcer = cast(Card, action.card), state.enforcer
    state.deck = {**state.deck, card: state.deck[card] - 1}
    state.due, state.drawn = None, card
    if card == "spaceship":
        _to_discards(state, card)
        state.tell("search.spaceship", "draws a Spaceship.")
        invasion.fill_saucer(state, "search.spaceship")
    elif card == "set-back":
        enforcer.set_backs += 1
        state.tell("search.set-back", f"draws a Set-Back, and now has {enforcer.set_backs}.")
    else:
        enforcer.cards = tuple(sorted((*enforcer.cards, card)))
        state.tell("search.collect", f"collects {CARD_NAMES[card]}.")
    _refill(state)


def _refill(state: Position) -> None:
    if not any(state.deck.values()) and (cards := sum(state.discards.values())):
        state.deck, state.discards = state.discards, state.deck
        state.announce("search.reshuffle", f"A new draw pile is made of {count(cards, 'discard')}.")


def discard(state: Position, _: Discard) -> None:
    drop_set_back(state)
    state.tell("set-back.discard", "takes the time to discard a Set-Back.")


def hyper_action(state: Position, _: HyperAction) -> None:
    assert state.actions is not None
    spend(state, "hyper-action")
    state.actions += 1
    state.tell("card.hyper-action", "plays Hyper-Action for one more action.")


def drop_set_back(state: Position) -> None:
    state.enforcer.set_backs -= 1
    _to_discards(state, "set-back")


def spend(state: Position, card: Card) -> None:
    cards = list(state.enforcer.cards)
    cards.remove(card)
    state.enforcer.cards = tuple(cards)
    _to_discards(state, card)


def _to_discards(state: Position, card: Card) -> None:
    state.discards = {**state.discards, card: state.discards[card] + 1}

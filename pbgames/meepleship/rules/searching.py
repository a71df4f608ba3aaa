"""Searching, and the search deck."""

import functools

from pbgames.authoring import REFUSAL, Chance, Draw, Refusal, Task, count, hook
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position import agenda
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import cards, endings, invasion
from pbgames.meepleship.rules.refusals import on_earth, surrounded

_draw = functools.cache(do.Draw)


@hook("search.area", REFUSAL)
def search_refusal(state: Position) -> Refusal | None:
    """Why the acting Enforcer may not Search where they are."""
    ship, here = state.game.ship, state.enforcer.area
    if here not in ship.searchable:
        return Refusal("search.area", f"There is no Search symbol in {ship.titles[here]}.")
    return surrounded(state)


def cards_left(state: Position) -> bool:
    return any(state.deck.values()) or any(state.discards.values())


def why_not_search(state: Position, seat: int, action: do.Search) -> Refusal | None:
    if found := on_earth(state) or search_refusal(state):
        return found
    return None if cards_left(state) else Refusal("search.empty", "No cards are left to draw.")


def search(state: Position, seat: int, action: do.Search) -> None:
    state.tell("search.area", f"Searches {state.game.ship.titles[state.enforcer.area]}.", seat)
    _refill(state)
    state.push(agenda.task("search", seat))


def chance(state: Position, task: Task) -> Chance:
    left = [card for card, copies in state.deck.items() if copies]
    return Chance("search", list(map(_draw, left)), [state.deck[card] for card in left])


def drew(state: Position, task: Task, action: do.Draw) -> None:
    card, enforcer = action.card, state.enforcer
    name = state.game.card_names[card]
    state.deck = {**state.deck, card: state.deck[card] - 1}
    state.drawn = card
    if card == "spaceship":
        cards.to_discards(state, card)
        state.tell("search.spaceship", "draws a Spaceship.", state.seat)
        invasion.fill_saucer(state, "search.spaceship")
    elif card == "set-back":
        cards.hold(state, state.seat, card)
        state.tell(
            "search.set-back", f"draws a Set-Back, and now has {enforcer.set_backs}.", state.seat
        )
    elif card in state.game.collected:
        cards.hold(state, state.seat, card)
        state.tell("search.collect", f"collects {name}.", state.seat)
    else:
        cards.to_discards(state, card)
        state.tell("search.area", f"draws {name}.", state.seat)
    state._invoke("search card", card, state.seat)
    _refill(state)


def _refill(state: Position) -> None:
    if not any(state.deck.values()) and (discarded := sum(state.discards.values())):
        state.deck, state.discards = state.discards, state.deck
        text = f"A new draw pile is made of {count(discarded, 'discard')}."
        state.tell("search.reshuffle", text)


def prompt(state: Position, task: Task) -> str:
    return f"{state.name} draws a card in {state.game.ship.titles[state.enforcer.area]}."


STEPS = {"search": Draw(prompt, chance, drew, ready=endings.goes_on)}

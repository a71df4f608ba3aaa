"""The secrets: the other screens, and the Planet cards and removed hexagons that lie face down."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.living_planet.components.pieces import MONEY

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position


def blank(state: Position, seat: int | None) -> None:
    if state.setup.special.screens:
        state.hidden = tuple([other for other in state.seats if other != seat])
    for other in state.hidden:
        state.screens[other] = dict.fromkeys(state.pool, 0)
    state.chosen = tuple([card if other == seat else 0 for other, card in enumerate(state.chosen)])
    _remove_afresh(state, min)


def _remove_afresh(state: Position, pick: Callable[[list[str]], str]) -> None:
    """Swap each removed hexagon for an unseen one that the same removals could have drawn."""
    plan = state.setup.deck_plan
    gone = [name for name in state.removed if plan.removable(name)]
    if not gone:
        return
    unseen = [name for name in plan.hexagons if name in gone or name in state.hex_deck.middle]
    kinds, swaps = {name: plan.kind(name) for name in unseen}, {}
    for name in gone:
        swaps[name] = pick([other for other in unseen if kinds[other] == kinds[name]])
        unseen.remove(swaps[name])
    state.removed = tuple(swaps.get(name, name) for name in state.removed)
    state.hex_deck = replace(state.hex_deck, middle=tuple(unseen))


def total(state: Position, good: str) -> int:
    """How much of a good is in the pool and behind all the screens together."""
    if good == MONEY:
        return state.setup.money
    return state.setup.stock[good] - state.exhausted.count(good)


def shown(state: Position, seat: int, good: str) -> int:
    """The least that a screen holds of a good, going by large coins, bids and an offer."""
    least = [0]
    if good == MONEY:
        least += [bid.amount for bid in state.law.bids if bid.seat == seat]
        least.append(state.large_coins.count(seat) * state.setup.large_coin)
    if state.offer and state.offer[0] == seat:
        least.append(dict(state.offer[1].gives.amounts).get(good, 0))
    return max(least)


def fill(state: Position, rng: Random) -> None:
    """Whatever is neither in the pool nor in sight is dealt among the hidden screens."""
    hidden, state.hidden = state.hidden, ()
    state.chosen = tuple(card or rng.choice(state.hands[s]) for s, card in enumerate(state.chosen))
    _remove_afresh(state, rng.choice)
    if not hidden:
        return
    for good, in_pool in state.pool.items():
        for seat in hidden:
            state.screens[seat][good] = shown(state, seat, good)
        unseen = total(state, good) - in_pool - sum(screen[good] for screen in state.screens)
        for seat in rng.choices(hidden, k=unseen):
            state.screens[seat][good] += 1

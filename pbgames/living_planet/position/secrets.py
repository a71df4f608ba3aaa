"""What is secret in Living Planet. `hiding` keeps it out of a seat's view."""

from random import Random

from msgspec.structs import replace

from pbgames.authoring import Secret
from pbgames.core.play.secrets import Holders
from pbgames.living_planet.position import hiding
from pbgames.living_planet.position.state import Position


def _choosing_a_card(state: Position) -> Holders:
    choosing = state.agenda and state.task.step == "card" and not state.paused
    return (state.task.seat,) if choosing else None


def _change_planet_card(state: Position, seat: int, rng: Random) -> Holders:
    if seat >= len(state.chosen):
        return None
    others = [card for card in state.hands[seat] if card != state.chosen[seat]]
    if not others:
        return None
    state.chosen = (*state.chosen[:seat], rng.choice(others), *state.chosen[seat + 1 :])
    return (seat,)


def _change_screen(state: Position, seat: int, rng: Random) -> Holders:
    """The pool is in sight, so what leaves one screen goes behind another."""
    rivals = [other for other in state.seats if other != seat]
    if not (rivals and state.setup.special.screens):
        return None
    prices = state.game.pack.prices
    # Only a player who can pay is asked to recruit, so all can tell who holds none of these.
    wages = {prices.recruit_scientist, prices.recruit_motorized, prices.recruit_ship}
    giver, taker = rng.sample([seat, rng.choice(rivals)], 2)
    spare = {
        good: held - max(hiding.shown(state, giver, good), 1 if good in wages else 0)
        for good, held in state.screens[giver].items()
        if good not in wages or state.screens[taker][good]
    }
    if not (goods := [good for good, number in spare.items() if number > 0]):
        return None
    good = rng.choice(goods)
    number = rng.randint(1, spare[good])
    state.screens[giver][good] -= number
    state.screens[taker][good] += number
    return giver, taker


def _change_removed_hexagon(state: Position, seat: int, rng: Random) -> Holders:
    """Swap it with a hexagon of the deck that the same removals could have drawn."""
    plan, deck = state.setup.deck_plan, state.hex_deck.middle
    swaps = [
        (gone, kept)
        for gone in filter(plan.removable, state.removed)
        for kept in deck
        if plan.kind(kept) == plan.kind(gone)
    ]
    if not swaps:
        return None
    gone, kept = rng.choice(swaps)
    state.removed = tuple(kept if name == gone else name for name in state.removed)
    state.hex_deck = replace(state.hex_deck, middle=tuple(gone if h == kept else h for h in deck))
    return ()


SCREENS = Secret(
    "money and resources",
    _change_screen,
    shown_by=(
        *("market.crash", "score.coins", "trade.lots", "deal.offer", "construct.cost"),
        *("production.spaceport", "building.seaport", "building.garage", "free.heal"),
        "condition.high-gravity",
    ),
)
SECRETS = (
    Secret("Planet cards", _change_planet_card, made=_choosing_a_card, sealed=True),
    SCREENS,
    Secret("removed hexagons", _change_removed_hexagon),
)

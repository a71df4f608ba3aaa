"""What is secret in Escape Velocity. `hiding` keeps it out of a seat's view."""

from functools import partial
from random import Random

from pbgames.authoring import Secret
from pbgames.core.play.secrets import Holders
from pbgames.escape_velocity.components.cards import face, numbered
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import minus, plus
from pbgames.escape_velocity.position.state import Position


def _due_to(step: str, state: Position) -> Holders:
    is_due = state.agenda and not state.paused and state.task.step == step
    return (state.task.seat,) if is_due else None


def _change_action_cards(state: Position, seat: int, rng: Random) -> Holders:
    player = state.players[seat]
    if state.phase != "choose" or not player.cards:
        return None
    pairs = [(pair.first, pair.second) for pair in do.pairs(state.game)]
    player.cards = rng.choice([pair for pair in pairs if pair != player.cards])
    return (seat,)


def _change_bid(state: Position, seat: int, rng: Random) -> Holders:
    bids = dict(state.bids)
    if seat not in bids:
        return None
    others = [d for d in state.possible_bids(seat, state.lot) if d != bids[seat]]
    if not others:
        return None
    bids[seat] = rng.choice(others)
    state.bids = tuple(bids.items())
    return (seat,)


def _change_drawn_card(state: Position, seat: int, rng: Random) -> Holders:
    """Swap it with a card of the deck."""
    player = state.players[seat]
    deck = tuple(map(face, state.deck))
    swaps = [(held, other) for held in player.unseen for other in deck if other != held]
    if not swaps:
        return None
    held, other = rng.choice(swaps)
    player.hand = plus(minus(player.hand, held), other)
    player.unseen = plus(minus(player.unseen, held), other)
    state.deck = numbered(plus(minus(deck, other), held))
    return (seat,)


SECRETS = (
    Secret("action cards", _change_action_cards, made=partial(_due_to, "choose"), sealed=True),
    Secret("bids", _change_bid, made=partial(_due_to, "bid"), sealed=True),
    Secret(
        "drawn equipment",
        _change_drawn_card,
        made=partial(_due_to, "hand"),
        shown_by=("build.development", "deal.offer"),
    ),
)

"""Making and answering offers, and bidding."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from pbgames.authoring import Action
from pbgames.escape_velocity.bot.equipment import Equipment
from pbgames.escape_velocity.bot.plans import equipment_for
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Built, plus
from pbgames.escape_velocity.rules import deals, launching, trade

_RIVALS_SHARE = 0.3  # Of what a deal gains the two sides together.
_LEAST_GAIN = 3  # A smaller one is not worth the table's time.
_LOAN_COST, _LOAN_WORTH = 0.5, 3
# The share of its fee that a rival's colonist is worth, for the shuttle it fills.
_TAKEN_OVER = 0.3
_BID_MARGIN = 2
_MOST_INSISTENT = 0.75


def _rival(outlook: Outlook, seat: int) -> Equipment:
    """A rival is taken to judge as we do, from what we can see."""
    return equipment_for(Outlook(outlook.state, seat, outlook.weights, outlook.prices))


def answer(equipment: Equipment) -> Action:
    outlook, offer = equipment.outlook, equipment.state.offer
    turn = deals.turn_under_way(outlook.state)
    assert offer and turn
    gain = _gain(equipment, offer.give, offer.take)
    if outlook.weights.envy > 0:
        theirs = _gain(_rival(outlook, turn.seat), offer.take, offer.give)
        gain -= outlook.weights.envy * max(theirs, 0) / (len(outlook.state.seats) - 1)
    return do.Accept() if gain > 0 else do.Decline()


def _gain(equipment: Equipment, received: do.Terms, given: do.Terms) -> float:
    gained = sum(_worth(equipment, item, ours=False) for item in received)
    return gained - sum(_worth(equipment, item, ours=True) for item in given)


def _worth(equipment: Equipment, item: do.Item, *, ours: bool) -> float:
    outlook, weights = equipment.outlook, equipment.weights
    match item.kind:
        case "money":
            return int(item.what)
        case "stock":
            bank = trade.stock_price(outlook.state, outlook.seat)
            return int(item.what) * max(outlook.prices.share(), bank)
        case "card" if ours or outlook.horizon > 0:
            return equipment.in_hand(item.what, is_held=ours)
        case "card":
            return outlook.prices.card(item.what)
        case "built":
            return equipment.in_play(item.what, item.where)
        case "loan":  # It costs nothing, but helps a rival.
            return _LOAN_COST if ours or weights.plans <= 0 else _LOAN_WORTH
        case "colonist" if ours:
            return outlook.fee(item.what)
        case "colonist":
            return outlook.fee(item.what) * _TAKEN_OVER if outlook.cap else 0
        case "cargo" if ours:
            return outlook.game.pack.destinations[item.what].market[0]
        case "cargo":
            return weights.spare_cube if outlook.cap else 0
    return max(outlook.cube(item.what, item.where), weights.spare_cube if ours else 0)


def offer_before(equipment: Equipment, step: Action, rng: Random) -> Action | None:
    """An offer that would make `step` better, or take its place.

    A position does not show that an offer was declined, so only chance ends the asking.
    """
    outlook, card = equipment.outlook, equipment.state.task.what
    if rng.random() >= min(outlook.weights.offers, _MOST_INSISTENT):
        return None
    if isinstance(step, do.SellStock):
        offers = _for_a_share(outlook)
    elif isinstance(step, do.Launch):
        offers = _for_a_loan(outlook, step)
    elif card == "build" and outlook.weights.equipment > 0:
        offers = _for_a_card(equipment)
    else:
        return None
    allowed = (pair for pair in offers if not outlook.state.why_not(pair[1]))
    return max(allowed, key=lambda pair: pair[0], default=(0, None))[1]


Offers = Iterator[tuple[float, Action]]  # Each with what it gains the two sides together.


def _rivals(outlook: Outlook) -> list[int]:
    return [seat for seat in outlook.state.order if seat != outlook.seat]


def _purchase(rival: int, item: do.Item, ours: float, theirs: float) -> Offers:
    if (gain := ours - theirs) >= _LEAST_GAIN:
        price = do.Item("money", str(max(math.ceil(theirs + _RIVALS_SHARE * gain), 1)))
        yield gain, do.Offer(do.Terms([price]), rival + 1, do.Terms([item]))


def _for_a_share(outlook: Outlook) -> Offers:
    """A rival can pay more than the bank, and still gain."""
    share, bank = outlook.prices.share(), trade.stock_price(outlook.state, outlook.seat)
    if (gain := share - bank) >= _LEAST_GAIN:
        price = do.Terms([do.Item("money", str(math.ceil(share - _RIVALS_SHARE * gain)))])
        for rival in _rivals(outlook):
            yield gain, do.Offer(do.Terms([do.Item("stock", "1")]), rival + 1, price)


def _for_a_loan(outlook: Outlook, launch: do.Launch) -> Offers:
    def takings(borrowed: tuple[Built, ...]) -> int:
        state = outlook.state.copy()
        state.players[outlook.seat].borrowed = borrowed
        fare = launching.fare(state, outlook.seat, launch.colonist) if launch.colonist else 0
        return fare - launching.quote_for(state, outlook.seat, launch)[0]

    held = outlook.player.borrowed
    for rival in _rivals(outlook):
        for built in outlook.state.players[rival].equipment:
            if outlook.game.pack.equipment[built.design].lendable:
                saved = takings(plus(held, built)) - takings(held)
                yield from _purchase(rival, do.Item("loan", *built), saved, 0)


def _for_a_card(equipment: Equipment) -> Offers:
    outlook = equipment.outlook
    for seat in _rivals(outlook):
        rival = _rival(outlook, seat)
        for design in dict.fromkeys(rival.player.hand):
            if design in equipment.designs:  # The others are face down.
                ours, theirs = equipment.in_hand(design), rival.in_hand(design, is_held=True)
                yield from _purchase(seat, do.Item("card", design), ours, max(theirs, 0))


def bid(outlook: Outlook, actions: Sequence[Action], rng: Random) -> Action:
    """A share is worth buying below its final worth, while a launch can still be paid for."""
    if outlook.state.task.what == "share":
        limit = min(outlook.prices.share(), outlook.player.cash) - _BID_MARGIN
    else:
        limit = outlook.weights.order_bid if outlook.weights.order_bid > 0 else rng.randint(0, 2)
    bids = [action for action in actions if isinstance(action, do.Bid) and action.dollars <= limit]
    return max(bids, key=lambda each: each.dollars, default=actions[0])


def issue(outlook: Outlook, actions: Sequence[Action]) -> Action:
    """The least bid is the bank's price, so an auction pays only for stock that is worth less."""
    return actions[-1 if outlook.prices.share() < outlook.game.pack.money.stock_sale else 0]

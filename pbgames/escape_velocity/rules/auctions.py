"""Two optional openings: bidding for the turn order, and the IPO."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.play.actions import Action
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Task

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position


MOST_ISSUED = 3


def auction(state: Position, lot: str, seller: int | None) -> list[Task]:
    """Bids are taken in seat order, which is the order that `state.bids` keeps."""
    bidders = [Task("bid", seat, lot) for seat in range(len(state.players)) if seat != seller]
    return [*bidders, Task("award", seller or 0, lot)]


def begin(state: Position, task: Task) -> None:
    options = state.game.options
    state.push(
        *(auction(state, "order", None) if options.bid_turn_order else ()),
        *([Task("ipo")] if options.ipo else ()),
    )


def begin_ipo(state: Position, task: Task) -> None:
    state.push(*(Task("issue", seat) for seat in state.order))


def issues(state: Position, seat: int) -> list[Action]:
    most = min(MOST_ISSUED, state.game.pack.counts.stock, state.players[seat].stock)
    return [do.Issue(shares) for shares in range(most + 1)]


def issue_refusal(state: Position, seat: int, action: do.Issue) -> Refusal | None:
    if action not in (allowed := issues(state, seat)):
        return Refusal("variant.ipo", f"You may offer from 0 to {len(allowed) - 1} shares.")
    return None


def issue(state: Position, seat: int, action: do.Issue) -> None:
    state.pop()
    state.tell("variant.ipo", seat, f"offers {count(action.shares, 'share')} for auction.")
    state.push(*auction(state, "share", seat) * action.shares)


def _rule(lot: str) -> str:
    return "variant.bid" if lot == "order" else "variant.ipo"


def amounts(state: Position, seat: int, lot: str) -> list[int]:
    """A bid of 0 passes."""
    least = max(state.game.pack.money.stock_sale, 1) if lot == "share" else 1
    return [0, *range(least, state.players[seat].cash + 1)]


def bids(state: Position, seat: int) -> list[Action]:
    return [do.Bid(dollars) for dollars in amounts(state, seat, state.task.what)]


def bid_refusal(state: Position, seat: int, action: do.Bid) -> Refusal | None:
    lot = state.task.what
    if action.dollars not in (allowed := amounts(state, seat, lot)):
        others = f"from ${allowed[1]} to ${allowed[-1]}, or " if allowed[1:] else ""
        return Refusal(_rule(lot), f"You may bid {others}$0 to pass.")
    return None


def bid(state: Position, seat: int, action: do.Bid) -> None:
    name, rule = state.names[seat], _rule(state.task.what)
    state.bids += ((seat, action.dollars),)
    state.pop()
    text, cover = f"{name} bids ${action.dollars}.", f"{name} makes a sealed bid."
    state.record(Event(rule, text, seat, (seat,), cover, sealed=True))


def award(state: Position, task: Task) -> None:
    offered, state.bids = dict(state.bids), ()
    # The sort is stable, so the order so far settles ties.
    ranked = sorted((s for s in state.order if s in offered), key=lambda seat: -offered[seat])
    if task.what == "order":
        for seat, dollars in offered.items():
            state.players[seat].cash -= dollars
        state.order = tuple(ranked)
        text = f"The bids set the turn order: {series(state.names[seat] for seat in ranked)}."
    elif dollars := offered[ranked[0]]:
        buyer, seller = state.players[ranked[0]], state.players[task.seat]
        buyer.cash, buyer.stock = buyer.cash - dollars, buyer.stock + 1
        seller.cash, seller.stock = seller.cash + dollars, seller.stock - 1
        text = f"{state.names[ranked[0]]} buys {state.names[task.seat]}'s share for ${dollars}."
    else:
        text = f"Nobody bids, so {state.names[task.seat]} keeps the share."
    state.record(Event(_rule(task.what), text, unseals=True))

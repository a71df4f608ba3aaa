"""Two optional openings: bidding for the turn order, and the IPO."""

from pbgames.authoring import Action, Refusal, Task, count, known, require, series
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position

MOST_ISSUED = 3


def auction(state: Position, lot: str, seller: int | None) -> list[Task]:
    """Bids are taken in seat order, which is the order that `state.bids` keeps."""
    bidders = [Task("bid", seat, lot) for seat in state.seats if seat != seller]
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
    state.tell("variant.ipo", f"offers {count(action.shares, 'share')} for auction.", seat)
    state.push(*auction(state, "share", seat) * action.shares)


def _rule(lot: str) -> str:
    return "variant.bid" if lot == "order" else "variant.ipo"


def bids(state: Position, seat: int) -> list[Action]:
    return [do.Bid(dollars) for dollars in state.possible_bids(seat, state.task.what)]


def bid_refusal(state: Position, seat: int, action: do.Bid) -> Refusal | None:
    lot = state.task.what
    if action.dollars not in (allowed := state.possible_bids(seat, lot)):
        others = f"from ${allowed[1]} to ${allowed[-1]}, or " if allowed[1:] else ""
        return Refusal(_rule(lot), f"You may bid {others}$0 to pass.")
    return None


def bid(state: Position, seat: int, action: do.Bid) -> None:
    rule = _rule(state.task.what)
    state.bids += ((seat, action.dollars),)
    state.pop()
    state.tell(rule, f"bids ${action.dollars}.", seat, kept="sealed", cover="makes a sealed bid.")


def prompt(state: Position, task: Task) -> str:
    if task.what == "order":
        return "Make a sealed bid for the turn order."
    seller = next(task.seat for task in state.agenda if task.step == "award")
    return f"Make a sealed bid for one of {state.names[seller]}'s shares."


def _afforded(state: Position, seat: int, lot: str, dollars: int) -> int:
    """A mod may have taken some of the cash since it was bid."""
    return dollars if dollars <= state.players[seat].cash else state.possible_bids(seat, lot)[-1]


def award(state: Position, task: Task) -> None:
    offered = {seat: _afforded(state, seat, task.what, dollars) for seat, dollars in state.bids}
    state.bids = ()
    # The sort is stable, so the order so far settles ties.
    ranked = sorted((s for s in state.order if s in offered), key=lambda seat: -offered[seat])
    if task.what == "order":
        for seat, dollars in offered.items():
            state.players[seat].cash -= dollars
        state.order = tuple(ranked)
        text = f"The bids set the turn order: {series(state.names[seat] for seat in ranked)}."
    elif not state.players[task.seat].stock:
        text = f"{state.names[task.seat]} has no share left to sell."
    elif dollars := offered[ranked[0]]:
        buyer, seller = state.players[ranked[0]], state.players[task.seat]
        buyer.cash, buyer.stock = buyer.cash - dollars, buyer.stock + 1
        seller.cash, seller.stock = seller.cash + dollars, seller.stock - 1
        text = f"{state.names[ranked[0]]} buys {state.names[task.seat]}'s share for ${dollars}."
    else:
        text = f"Nobody bids, so {state.names[task.seat]} keeps the share."
    state.tell(_rule(task.what), text, unseals=True)


def check(state: Position) -> None:
    bidding = state.agenda and state.task.step == "bid"
    require(bidding or not state.bids, "There are bids, but no auction.")
    for bidder, dollars in state.bids:
        known("seat", [bidder], state.seats)
        allowed = dollars in state.possible_bids(bidder, state.task.what) or state.game.mods
        require(allowed, f"The bid of player {bidder + 1} is not one that they could make.")
    bids = [Task("bid", bidder, state.task.what) for bidder, _ in state.bids]
    for task in state.agenda:
        if task.step == "bid":
            bids.append(task)
        elif task.step == "award":
            whole = auction(state, task.what, task.seat if task.what == "share" else None)
            require(bids == whole[:-1], "An auction needs one bid from each bidder, in seat order.")
            bids = []
        else:
            require(not bids, "A bid needs an auction.")
    for seat, player in enumerate(state.players):
        offered = state.agenda.count(Task("award", seat, "share"))
        problem = f"Player {seat + 1} has offered {offered} shares for auction."
        require(offered <= player.stock or state.game.mods, problem)

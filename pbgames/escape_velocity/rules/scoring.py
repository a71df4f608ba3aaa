"""The endings and the final valuation."""

from pbgames.authoring import NUMBER, RULE_ID, hook, series
from pbgames.escape_velocity.position.state import Position


@hook("end.trigger", RULE_ID)
def ending(state: Position) -> str | None:
    """The rule that makes this round the last, if one does. It is asked after every action."""
    game = state.game
    colonies = markets = 0
    for name, entry in game.pack.destinations.items():
        if entry.tickets and state.colonies[name] == len(entry.tickets):
            colonies += 1
        if state.markets[name] == len(entry.market):
            markets += 1
    if colonies >= game.colonies_to_end:
        return "end.colonies"
    return "end.markets" if markets >= game.pack.counts.markets_to_end else None


def watch_for_end(state: Position) -> None:
    if state.ending is None and (rule := ending(state)):
        state.ending = rule
        state.tell("end.trigger", f"{state.game.rules[rule].title}: this round is the last.")


def is_cut_short(state: Position) -> bool:
    """Whether the ending is a mod's. After the book's, the round is played out."""
    return any(rule.id == state.ending for rule in state.game._in_force.endings)


@hook("score.stock", NUMBER)
def stock_worth(state: Position, seat: int) -> int:
    """What a seat's stock is worth at the end."""
    return state.players[seat].stock * state.game.pack.money.stock_worth


@hook("score.mortgages", NUMBER)
def mortgages(state: Position, seat: int) -> int:
    """What a seat's equipment is worth at the end."""
    return len(state.players[seat].equipment) * state.game.pack.money.mortgage


def worth(state: Position, seat: int) -> dict[str, int]:
    return {
        "cash": state.players[seat].cash,
        "stock": stock_worth(state, seat),
        "mortgages": mortgages(state, seat),
    }


def finish(state: Position) -> None:
    final = state.result()
    if not final.finished:
        state.tell("end.cap", f"The game is stopped, unfinished, after round {state.round}.")
    elif not is_cut_short(state):  # A mod's ending has told itself.
        state.tell(final.ending, f"The game ends after round {state.round}.")
    for seat, parts in enumerate(final.breakdown):
        state.tell("score.stock", f"holds stock worth ${parts['stock']}.", seat)
        state.tell("score.mortgages", f"has mortgages worth ${parts['mortgages']}.", seat)
    names = series(state.names[seat] for seat in final.winners)
    verb = "wins" if len(final.winners) == 1 else "share the win"
    best = max(final.scores)
    if final.winners == tuple(seat for seat in state.seats if final.scores[seat] == best):
        state.tell("score.winner", f"{names} {verb} with ${best}.")
    else:  # A mod has named them.
        state.tell(final.ending, f"{names} {verb}." if names else "Nobody wins.")

"""The endings and the final valuation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.play.state import Result
from pbgames.core.rulebook.hooks import NUMBER, RULE_ID, hook
from pbgames.core.words import series

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position


@hook("end.trigger", RULE_ID)
def ending(state: Position) -> str | None:
    """The rule that makes this round the last, if one does. It is asked after every action."""
    game = state.game
    colonies = markets = 0
    for name, entry in game.pack.destinations.items():
        colonies += 0 < len(entry.tickets) == state.colonies[name]
        markets += len(entry.market) == state.markets[name]
    if colonies >= game.colonies_to_end:
        return "end.colonies"
    return "end.markets" if markets >= game.pack.counts.markets_to_end else None


def watch_for_end(state: Position) -> None:
    if state.ending is None and (rule := ending(state)):
        state.ending = rule
        state.note("end.trigger", f"{state.game.rules[rule].title}: this round is the last.")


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


def result(state: Position) -> Result:
    assert state.ending
    scores = state.scores()
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    return Result(scores, winners, state.breakdown(), state.ending, state.ending != "end.cap")


def finish(state: Position) -> None:
    if state.ending is None:
        state.ending = "end.cap"
        state.note("end.cap", f"The game is stopped, unfinished, after round {state.round}.")
    else:
        state.note(state.ending, f"The game ends after round {state.round}.")
    for seat, parts in enumerate(state.breakdown()):
        state.tell("score.stock", seat, f"holds stock worth ${parts['stock']}.")
        state.tell("score.mortgages", seat, f"has mortgages worth ${parts['mortgages']}.")
    final = result(state)
    names = series(state.names[seat] for seat in final.winners)
    verb = "wins" if len(final.winners) == 1 else "share the win"
    state.note("score.winner", f"{names} {verb} with ${max(final.scores)}.")

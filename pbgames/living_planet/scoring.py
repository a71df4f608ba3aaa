"""Victory Points, and who wins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.hooks import NUMBER, hook
from pbgames.core.state import Result
from pbgames.core.words import series
from pbgames.living_planet import pipelines
from pbgames.living_planet.pack import CONNECTING
from pbgames.living_planet.pieces import kind_of

if TYPE_CHECKING:
    from pbgames.living_planet.state import Position


@hook("score.money", NUMBER)
def money_points(state: Position, seat: int) -> int:
    return state.money(seat) // state.game.pack.points.money_per_point


@hook("score.buildings", NUMBER)
def building_points(state: Position, seat: int) -> int:
    return sum(
        building.entry.points
        for site, building in state.buildings.items()
        if state.control.get(site) == seat
        and (building.entry.role not in CONNECTING or pipelines.feeders(state, site))
    )


@hook("score.motorized", NUMBER)
def motorized_points(state: Position, seat: int) -> int:
    number = sum(kind_of(name) == "motorized" for name in state.units[seat])
    return number * state.game.pack.points.motorized


def breakdown(state: Position) -> tuple[dict[str, int], ...]:
    per_coin = state.setup.scenario.special_rules.large_coin_points
    return tuple(
        {
            "money": money_points(state, seat),
            "buildings": building_points(state, seat),
            "motorized": motorized_points(state, seat),
            **({"coins": per_coin * state.large_coins.count(seat)} if per_coin else {}),
        }
        for seat in state.seats
    )


def result(state: Position) -> Result:
    assert state.ending
    scores = state.scores()
    winners = tuple(seat for seat in state.seats if scores[seat] == max(scores))
    if state.setup.scenario.endings.victory == "empty-bank" and state.ending != "end.bank":
        winners = ()
    return Result(scores, winners, breakdown(state), state.ending, state.ending != "end.cap")


def announce(state: Position) -> None:
    outcome = result(state)
    state.tell(outcome.ending, f"The game ends in turn {state.round}.")
    for seat, parts in enumerate(outcome.breakdown):
        for part, points in parts.items():
            if points:
                state.tell(f"score.{part}", f"scores {points} VP for {part}.", seat)
    winners = series(state.names[seat] for seat in outcome.winners)
    verb = "wins" if len(outcome.winners) == 1 else "share the win"
    if state.setup.scenario.endings.victory == "points":
        state.tell("score.winner", f"{winners} {verb}, with {max(outcome.scores)} VP.")
    elif winners:
        state.tell("score.bank", f"{winners} {verb}: the bank is empty.")
    else:
        state.tell("score.bank", f"The game is lost: the bank still holds {state.bank} MC.")

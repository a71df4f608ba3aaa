"""Victory Points, and who wins."""

from pbgames.authoring import NUMBER, Result, count, hook, series
from pbgames.living_planet.components.pack import CONNECTING
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import pipelines
from pbgames.living_planet.rules.twists.base import special_rules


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


def points(state: Position, seat: int) -> dict[str, int]:
    parts = {
        "money": money_points(state, seat),
        "buildings": building_points(state, seat),
        "motorized": motorized_points(state, seat),
    }
    if per_coin := state.setup.special.large_coin_points:
        parts["coins"] = per_coin * state.large_coins.count(seat)
    for twist in special_rules(state):
        twist.score(state, seat, parts)
    return parts


def missing(state: Position, seat: int) -> list[tuple[str, ...]]:
    """The parts of the scenario's goal that `seat` has yet to control: a building from each."""
    own = {state.buildings[site].kind for site, by in state.control.items() if by == seat}
    return [kinds for kinds in state.setup.scenario.endings.goal if own.isdisjoint(kinds)]


def result(state: Position) -> Result:
    assert state.ending
    scores, victory = state.scores(), state.setup.scenario.endings.victory
    winners = tuple(seat for seat in state.seats if scores[seat] == max(scores))
    if victory == "empty-bank" and state.ending != "end.bank":
        winners = ()
    elif victory == "buildings":
        winners = tuple(seat for seat in state.seats if not missing(state, seat))
    return Result(scores, winners, state.breakdown(), state.ending, state.ending != "end.cap")


def announce(state: Position) -> None:
    """A mod's ending and its points have told themselves."""
    outcome, by_mod = state.result(), state.ending in state.game._mod_rules
    if not by_mod:
        state.tell(outcome.ending, f"The game ends in turn {state.round}.")
    for twist in special_rules(state):
        twist.announce(state)
    for seat, parts in enumerate(outcome.breakdown):
        for part, earned in (points(state, seat) if state.game.mods else parts).items():
            if earned:
                rule = "condition.resource-sets" if part == "sets" else f"score.{part}"
                state.tell(rule, f"scores {earned} VP for {part}.", seat)
    winners = series(state.names[seat] for seat in outcome.winners)
    verb = "wins" if len(outcome.winners) == 1 else "share the win"
    victory = state.setup.scenario.endings.victory
    if by_mod and outcome.winners != result(state).winners:
        state.tell("score.winner", f"{winners} {verb}." if winners else "Nobody wins.")
    elif victory == "points":
        state.tell("score.winner", f"{winners} {verb}, with {max(outcome.scores)} VP.")
    elif victory == "buildings":
        lacking = count(min(len(missing(state, seat)) for seat in state.seats), "building")
        text = f"{winners} {verb}, with every building." if winners else f"Lost, by {lacking}."
        state.tell("maelstrom.goal", text)
    elif winners:
        state.tell("score.bank", f"{winners} {verb}: the bank is empty.")
    else:
        state.tell("score.bank", f"The game is lost: the bank still holds {state.bank} MC.")

"""Beginning and ending a turn, with its penalty, and a round."""

from pbgames.authoring import COUNT, Automatic, Task, count, hook, moments
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import agenda
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import invasion


def begin_game(state: Position) -> None:
    opening = (moments.GAME_START, moments.ROUND_START, moments.TURN_START)
    state.push(*map(agenda.task, opening), *agenda.from_turn(0, len(state.names)))


def count_decision(state: Position) -> None:
    """The first one opens the log, since setting up tells nothing."""
    if not state.taken and state.enforcer.area == state.game.ship.start:
        start = state.game.ship.titles[state.enforcer.area]
        state.tell("setup.enforcers", f"The escape begins in {start}.")
    state.taken += 1


def _begin_turn(state: Position, task: Task) -> None:
    state.seat = seat = task.seat
    state.actions, state.lasers, state.gave_up_bonus = state.game.actions_per_turn, 0, False
    state.agenda = agenda.from_turn(seat, len(state.names))
    rule = "solo.actions" if state.actions is None else "turn.actions"
    state.tell(rule, f"begins a turn in round {state.round}.", state.seat)
    enforcer = state.enforcers[seat]
    if enforcer.probed:
        enforcer.probed = False
        state.tell("roll.stand-up", "stands up again.", state.seat)
        if enforcer.area != EARTH:
            state.push(agenda.task("meeples", seat))
    state.push(agenda.task(moments.TURN_START, seat))


@hook("penalty.area", COUNT)
def penalty(state: Position) -> int:
    """The Meeples placed on Mars when a turn ends among Meeples on the ship."""
    game = state.game
    named = state.enforcer.area in game.ship.named
    return game.pack.penalties.named_room if named else game.pack.penalties.area


def _penalise(state: Position, task: Task) -> None:
    if not state.foes:
        return
    enforcer, game = state.enforcer, state.game
    if enforcer.probed:
        state.tell(
            "penalty.probed", "is Probed, and also pays for the Meeples that are left.", state.seat
        )
    if enforcer.area != EARTH:
        why = f"With Meeples left in {game.ship.titles[enforcer.area]}"
        invasion.place_on_mars(state, penalty(state), "penalty.area", why)
        return
    penalties = game.pack.penalties
    lost = min(enforcer.tech, penalties.earth_tech)
    enforcer.tech -= lost
    state.meeples[EARTH] += penalties.earth_meeples
    more = count(penalties.earth_meeples, "more Meeple")
    state.tell(
        "penalty.earth", f"has not cleared Earth, loses {lost} Tech and faces {more}.", state.seat
    )
    invasion.place_on_mars(state, penalties.earth_mars, "penalty.earth", "For that")


def _run_clock(state: Position, task: Task) -> None:
    invasion.place_on_mars(state, invasion.clock(state), "invasion.clock", "As the round ends")


def _next_round(state: Position, task: Task) -> None:
    game = state.game
    if game.actions_per_turn and state.round >= game.options.max_rounds:
        state.ending = "end.cap"
    else:
        state.round += 1
        state.push(agenda.task(moments.ROUND_START), agenda.task("begin turn"))


STEPS = {
    "begin turn": Automatic(_begin_turn),
    "penalty": Automatic(_penalise),
    "clock": Automatic(_run_clock),
    "next round": Automatic(_next_round),
}

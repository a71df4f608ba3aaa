"""The order of play: an action, the end of a turn with its penalty, and the next turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.rulebook.hooks import COUNT, hook
from pbgames.core.words import count
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.rules import dice, fighting, invasion, legality, moving, scoring, searching

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position

SOLO_DECISIONS_PER_ROUND = 10  # An unlimited turn need never end, so the cap counts decisions.

_EFFECTS: dict[type[Action], Callable[[Position, Any], None]] = {
    do.Move: moving.move,
    do.Teleport: moving.teleport,
    do.Activate: moving.activate,
    do.Board: moving.board,
    do.Fight: fighting.fight,
    do.Laser: fighting.laser,
    do.Roll: fighting.rolled,
    do.Reroll: fighting.reroll,
    do.Keep: fighting.keep,
    do.Search: searching.search,
    do.Draw: searching.drew,
    do.Discard: searching.discard,
    do.HyperAction: searching.hyper_action,
    do.End: lambda state, _: state.tell("turn.end", "ends the turn."),
}


@hook("penalty.area", COUNT)
def penalty(state: Position) -> int:
    """The Meeples placed on Mars when a turn ends among Meeples on the ship."""
    game = state.game
    named = state.enforcer.area in game.ship.named
    return game.pack.penalties.named_room if named else game.pack.penalties.area


def play(state: Position, action: Action) -> None:
    kind, game = type(action), state.game
    if state.to_act != CHANCE:
        if not state.taken and state.enforcer.area == game.ship.start:
            start = game.ship.titles[game.ship.start]
            state.announce("setup.enforcers", f"The escape begins in {start}.")
        state.taken += 1
        if state.actions is not None and kind in game.costs:
            cost = legality.cost(state, action)
            if cost == game.actions_per_turn and cost < legality.listed_cost(state, action):
                state.tell("turn.whole", "gives a whole turn's actions to this.")
            state.actions -= cost
    _EFFECTS[kind](state, action)
    if not state.due and not state.ending:
        enforcer = state.enforcers[state.seat]
        if kind is do.End or enforcer.probed or (state.actions == 0 and _spent(state)):
            _end_turn(state)
    _hand_on(state)


def _spent(state: Position) -> bool:
    """With no actions left, the turn ends by itself unless a card or an override offers more."""
    if state.game.overrides:
        return len(legality.legal_actions(state)) == 1
    return "hyper-action" not in state.enforcer.cards


def _hand_on(state: Position) -> None:
    game = state.game
    if not state.ending and game.overrides and invasion.aliens_win(state):
        state.ending = "end.aliens"
    if state.actions is None and not (state.ending or state.due) and state.taken >= game.solo_cap:
        state.ending = "end.cap"
    if state.ending:
        state.to_act = state.due = state.seen = None
        state.rerolled = False
        scoring.narrate(state)
    else:
        state.to_act = CHANCE if state.due and state.seen is None else state.seat


def _end_turn(state: Position) -> None:
    game = state.game
    if state.foes:
        _penalise(state)
    last = state.seat == len(state.enforcers) - 1
    if last and not state.ending:
        invasion.place_on_mars(state, invasion.clock(state), "invasion.clock", "As the round ends")
        if not state.ending and state.round >= game.options.max_rounds and game.actions_per_turn:
            state.ending = "end.cap"
    if not state.ending:
        state.round += last
        _begin_turn(state, 0 if last else state.seat + 1)


def _penalise(state: Position) -> None:
    enforcer, game = state.enforcer, state.game
    if enforcer.probed:
        state.tell("penalty.probed", "is Probed, and also pays for the Meeples that are left.")
    if enforcer.area != EARTH:
        why = f"With Meeples left in {game.ship.titles[enforcer.area]}"
        invasion.place_on_mars(state, penalty(state), "penalty.area", why)
        return
    penalties = game.pack.penalties
    lost = min(enforcer.tech, penalties.earth_tech)
    enforcer.tech -= lost
    state.meeples[EARTH] += penalties.earth_meeples
    more = count(penalties.earth_meeples, "more Meeple")
    state.tell("penalty.earth", f"has not cleared Earth, loses {lost} Tech and faces {more}.")
    invasion.place_on_mars(state, penalties.earth_mars, "penalty.earth", "For that")


def _begin_turn(state: Position, seat: int) -> None:
    state.seat, state.actions = seat, state.game.actions_per_turn
    state.lasers, state.gave_up_bonus = 0, False
    rule = "solo.actions" if state.actions is None else "turn.actions"
    state.tell(rule, f"begins a turn in round {state.round}.")
    enforcer = state.enforcers[seat]
    if enforcer.probed:
        enforcer.probed = False
        state.tell("roll.stand-up", "stands up again.")
        if enforcer.area != EARTH:
            state.due = "meeples"


def prompt(state: Position) -> str:
    where = state.game.ship.titles[state.enforcer.area]
    if state.seen is not None:
        return f"Keep {dice.throw(state, state.seen)}?"
    if state.due == "search":
        return f"{state.name} draws a card in {where}."
    if state.due == "meeples":
        return f"{state.name} makes a Meeple Roll in {where}."
    foes = count(state.foes, "Meeple")
    if state.due == "fight":
        return f"{state.name} rolls to Fight {foes}."
    if state.actions == 0:
        return "No actions are left. Play a card, or end your turn."
    left = "unlimited actions" if state.actions is None else count(state.actions, "action")
    return f"Fight {foes}, with {left}." if state.foes else f"You are in {where}, with {left}."

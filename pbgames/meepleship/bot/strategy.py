"""Meepleship's novice, heuristic and expert."""

from collections.abc import Sequence
from random import Random

from pbgames.authoring import Action
from pbgames.core.judging.strategy import Strategy
from pbgames.core.play.view import View
from pbgames.meepleship.bot.heuristic import by_rule_of_thumb, is_calm
from pbgames.meepleship.bot.weights import MeepleshipWeights
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position

# In points, where a Tech is 1.
_ACTION, _TIMER, _ON_MARS, _FOE = 0.3, 3, 0.8, 0.1


def _decide(
    view: View[Position], actions: Sequence[Action], rng: Random, weights: MeepleshipWeights
) -> Action:
    state = view.position
    if weights.plans > 0 and state.actions is not None and not (state.landed or is_calm(state)):
        from pbgames.meepleship.bot.planner import planned  # It needs NumPy.

        if action := planned(state, actions, weights):
            return action
    return by_rule_of_thumb(view, actions, rng, weights)


def _prospects(state: Position, seat: int) -> float:
    """The invasion is shared out among the team."""
    track, enforcer = state.game.pack.invasion, state.enforcers[seat]
    waves = state.invaders / (track.saucers + track.reinforcements)
    invasion = state.mars + track.mars * (state.saucers + waves * track.saucers)
    danger = _ON_MARS * invasion + _FOE * state.meeples[EARTH]
    actions = (state.actions or 0) if seat == state.seat else 0
    own = _TIMER * len(enforcer.timers) + _ACTION * actions - _FOE * state.meeples[enforcer.area]
    return own - danger / len(state.seats)


def _goes_first(state: Position, move: Action, after: Position) -> bool:
    """It sets out only with a whole turn, so a mod's action at each turn's start would halt it."""
    is_part_spent = after.seat == state.seat and bool(after.actions) and not after.whole_turn
    return state.whole_turn and is_part_spent and isinstance(move, do.Move | do.Board)


STRATEGY = Strategy(
    _decide,
    guess=MeepleshipWeights(plans=1),
    careless=MeepleshipWeights(reckless=1),
    prospects=_prospects,
    point=0.002,
    goes_first=_goes_first,
)

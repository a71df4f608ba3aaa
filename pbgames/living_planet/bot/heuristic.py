"""Choosing an action: each listed one gets a value in MC, and the best is taken."""

from collections.abc import Sequence
from random import Random

from pbgames.authoring import Action
from pbgames.core.play.view import View
from pbgames.living_planet.bot.drafting import marker
from pbgames.living_planet.bot.judge import Judge
from pbgames.living_planet.bot.trading import FIRST
from pbgames.living_planet.bot.weights import HEURISTIC, LivingPlanetWeights
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import acting


def heuristic_bot(view: View[Position], actions: Sequence[Action], rng: Random) -> Action:
    return decide(view, actions, rng, HEURISTIC)


def decide(
    view: View[Position], actions: Sequence[Action], rng: Random, weights: LivingPlanetWeights
) -> Action:
    if len(actions) == 1:
        return actions[0]
    state, seat = view.position, view.seat
    assert seat is not None
    if state.draft:
        return marker(view, state.draft.picks, actions, rng)
    if isinstance(actions[-1], do.Claim):
        return actions[-1]
    if state.law.bids:
        return do.DONE  # It has no use for a ruling.
    judge = Judge(state, seat, weights)
    if weights.haggles > 0 and _may_offer(state, actions) and (offer := judge.best_offer()):
        return offer
    # It lands its units in the order given.
    actions = [action for action in actions if type(action) is not do.DeployFirst]
    values = [judge.value(action) + rng.random() / 100 for action in actions]
    best = actions[values.index(max(values))]
    if judge.plans and state.task.step == "act":
        return _in_order(judge, best, dict(zip(actions, values, strict=True)))
    return best


def _may_offer(state: Position, actions: Sequence[Action]) -> bool:
    """Once a turn, before its actions. Asked for the best of only some, it keeps to those."""
    if not state.setup.negotiation or state.task.step != "act" or state.taken:
        return False
    listed = {action for action in state.legal_actions() if type(action) in do.KINDS}
    return (state.round, state.task.seat) != state.last_offer and listed.issubset(actions)


def _in_order(judge: Judge, best: Action, values: dict[Action, float]) -> Action:
    """Whatever should be done before the best action."""
    state = judge.state
    if isinstance(best, do.Move | do.Explore):
        site = state.units[judge.seat][best.unit].site
        if site and (chip := do.Automate(site)) in values:
            return chip if judge.building(site) > state.game.pack.prices.automation else best
    if isinstance(best, do.Trade) and acting.actions_left(state) > 1:
        # A new building may help to sell, and its material might be sold.
        others = (action for action in values if action != best and values[action] < FIRST)
        second = max(others, key=values.__getitem__, default=best)
        return second if isinstance(second, do.Construct) else best
    return best

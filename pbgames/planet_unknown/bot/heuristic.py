"""How the bots choose: they price each action in rough medals, and take the dearest."""

import functools
import heapq
import operator
from collections.abc import Sequence
from random import Random

from pbgames.core.judging.trials import Trial
from pbgames.core.play.actions import Action
from pbgames.core.play.view import View
from pbgames.planet_unknown.bot import cards, placements, station, trials
from pbgames.planet_unknown.bot.forecast import Forecast
from pbgames.planet_unknown.bot.ground import Group
from pbgames.planet_unknown.bot.placements import JITTER, SHORTLIST
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.bot.weights import HEURISTIC, PlanetUnknownWeights
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.fitting import Placements
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.tiles import Face, Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import Steer, first_urgent
from pbgames.planet_unknown.position.state import Position

FIRST = 1e6  # Added to steps that can only gain by coming before the rest of the pool.
_PRICE = operator.itemgetter(0)


def heuristic_bot(view: View[Position], actions: Sequence[Action], rng: Random) -> Action:
    return decide(view, actions, rng, HEURISTIC)


def decide(
    view: View[Position], actions: Sequence[Action], rng: Random, weights: PlanetUnknownWeights
) -> Action:
    if len(actions) == 1:
        return actions[0]
    state = view.position
    trial = functools.cache(lambda: Trial(view, rng)) if state.game._in_force.components else None
    values = (Forecast if weights.plans > 0 else Values)(state, state.seat, weights, trial)
    if type(actions[0]) is do.Turn:
        turns = [action for action in actions if isinstance(action, do.Turn)]
        prices = station.prices(values, [turn.position for turn in turns])
        return max(zip(prices, turns, strict=True), key=lambda p: p[0] + rng.random() * JITTER)[1]
    if isinstance(values, Forecast):
        groups, others = _grouped(actions)
        priced = [(_price(values, action), action) for action in others]
        if groups and all(price < FIRST / 8 for price, _ in priced):
            priced += placements.promising(values, groups)
        return max(priced, key=lambda pair: pair[0] + rng.random() * JITTER)[1]
    return max(_by_rule_of_thumb(values, actions, rng), key=_PRICE)[1]


def _by_rule_of_thumb(
    values: Values, actions: Sequence[Action], rng: Random
) -> list[tuple[float, Action]]:
    best: Sequence[tuple[float, Action]]
    is_foreseen = not (values.prices.is_rescored or values.aims or values.meteorite_premium)
    if isinstance(actions, Placements) and is_foreseen:
        best = placements.dearest(values, actions, rng)
    else:
        priced = [(_price(values, action) + rng.random() * JITTER, action) for action in actions]
        best = heapq.nlargest(SHORTLIST, priced, key=_PRICE)
        if values.prices.is_rescored:
            best += placements.surprising(values, priced, best)
    return [
        (price + placements.outlook(values, action) if type(action) is do.Place else price, action)
        for price, action in best
    ]


def _grouped(actions: Sequence[Action]) -> tuple[list[Group], list[Action]]:
    """The placements, as `Placements` holds them, and the other actions."""
    if isinstance(actions, Placements):
        return actions.groups, []
    corners: dict[tuple[Tile, Face], int] = {}
    others = []
    for action in actions:
        if type(action) is do.Place:
            face, shift = action.landing
            corners[action.tile, face] = corners.get((action.tile, face), 0) | 1 << shift
        else:
            others.append(action)
    return [(tile, (face,), at, at.bit_count()) for (tile, face), at in corners.items()], others


def _price(values: Values, action: Action) -> float:
    if type(action) is do.Place:  # Most are, and a match statement is slow.
        return placements.price(values, action)
    if type(action) is do.Move or type(action) is do.Teleport:
        worth = values.drive(action.origin, action.target)
        return -FIRST if worth is None else FIRST / 4 + worth
    state, planet = values.state, values.planet
    match action:
        case do.Take(tile):
            return values.resources(tile)
        case do.Advance(track, 0):
            return FIRST + values.step(track) + (track == "tech" and state.event is None)
        case do.Advance(track) | do.UseEnergy(track) | do.Boost(track):
            return FIRST / 2 + values.step(track)
        case do.Patch(square):
            return values.patch(grid.bit(square))
        case do.StorePatch():
            return values.stored_patch()
        case do.Keep(card):
            return cards.civ_card(values, card)
        case do.KeepObjective(card):
            return cards.objective(values, card)
        case do.DiscardObjective(card):
            return -cards.objective(values, card)
        case do.Deploy(square):
            return FIRST + values.pull(square)
        case do.Jump(origin, target):
            return values.pull(target) - values.pull(origin)
        case do.Collect(square) | do.Destroy(square):
            if planet.holding("meteorite") & grid.bit(square):
                return values.blockage(grid.bit(square))
            # The piece that a rover is least likely to get to, or the rover with least to do.
            rovers = grid.squares_of(planet.rovers)
            return min((grid.distance(square, r) for r in rovers), default=0) - values.pull(square)
        case do.Land(square):
            crushes_rover = planet.rovers & grid.bit(square)
            return -values.blockage(grid.bit(square)) - (FIRST if crushes_rover else 0)
        case do.Clear(label):
            line = next(line for line in planet.board.lines if line.label.lower() == label)
            hit = grid.indexes(line.squares & planet.holding("meteorite"))
            return sum(values.blockage(1 << index) for index in hit)
        case do.Use():
            gain = trials.gain(values, action)
            return 2 * FIRST + gain if gain > max(values.weights.movement, JITTER) else -FIRST
        case do.Choose(option) if _may_loop(values, option):
            return -FIRST
        case do.Choose() | do.Regress():
            return trials.gain(values, action)
    return 0.0


def _may_loop(values: Values, option: str) -> bool:
    """A sidestep to a boost can be repeated for ever, by a bot that prizes boosts."""
    steer, spot = first_urgent(values.state.pool), Spot.read(option)
    if not (isinstance(steer, Steer) and spot) or spot.step > values.player.tracks[steer.tracker]:
        return False
    is_keen = isinstance(values, Forecast) or values.boost > HEURISTIC.boost
    return is_keen and bool(values.player.corporation.space(spot).synergy)

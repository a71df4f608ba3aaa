"""The heuristic bot: it prices each action in rough medals, and takes the dearest."""

import heapq
import operator
from collections.abc import Sequence
from random import Random

from pbgames.core.play.actions import Action
from pbgames.core.play.view import View
from pbgames.planet_unknown.bot import trials
from pbgames.planet_unknown.bot.values import MOVEMENT, Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.state import Position

SHORTLIST = 8  # How many placements are worth the dear check against objectives and energy.
FIRST = 100.0  # Added to steps that can only gain by coming before the rest of the pool.


def heuristic_bot(view: View[Position], actions: Sequence[Action], rng: Random) -> Action:
    if len(actions) == 1:
        return actions[0]
    values = Values(view.position)
    priced = [(_price(values, action) + rng.random() / 100, action) for action in actions]
    best = heapq.nlargest(SHORTLIST, priced, key=operator.itemgetter(0))
    closer = [(p + values.outlook(a) if isinstance(a, do.Place) else p, a) for p, a in best]
    return max(closer, key=lambda pair: pair[0])[1]


def _price(values: Values, action: Action) -> float:
    if type(action) is do.Place:  # Most are, and a match statement is slow.
        return values.placement(action)
    state, planet = values.state, values.planet
    match action:
        case do.Turn(position):
            return values.station(position)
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
            return values.card(state.game.pack.civ_cards[card])
        case do.KeepObjective(card):
            return values.objective(card)
        case do.DiscardObjective(card):
            return -values.objective(card)
        case do.Deploy(square):
            return FIRST + values.pull(square)
        case do.Move(origin, target) | do.Teleport(origin, target):
            pull = values.pull(target, origin)
            return FIRST / 4 + pull if pull > values.pull(origin, origin) else -FIRST
        case do.Jump(origin, target):
            return values.pull(target) - values.pull(origin)
        case do.Collect(square) | do.Destroy(square) if planet.holding("meteorite") & grid.bit(
            square
        ):
            return values.blockage(grid.bit(square))
        case do.Collect(square) | do.Destroy(square):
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
            return 2 * FIRST + gain if gain > MOVEMENT else -FIRST
        case do.Choose() | do.Regress():
            return trials.gain(values, action)
    return 0.0

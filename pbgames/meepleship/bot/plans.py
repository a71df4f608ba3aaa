"""The least that it costs one Enforcer, on average, to reach a goal from anywhere on the ship.

A cost is in Meeples on Mars. It is found by value iteration over area, actions and Tech, with
no card played.
"""

import functools
from typing import NamedTuple

import numpy

from pbgames.meepleship.bot.fights import MOST_FOES, MOST_TECH, Array, fights_of, scratch
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.rules import costs, moving

HOPELESS = 200.0
_SPARE_TECH = 3  # Beyond what Boarding takes, for locks.
_MOST_SWEEPS = 400
_PRECISION = 1e-3
_DIGITS = 5  # So that machines that round otherwise still choose alike.


class Goal(NamedTuple):
    """To set a timer in one of the `rooms`, if there are any, and then perhaps to Board."""

    rooms: frozenset[str]
    boarding: bool
    round_cost: float
    caches: frozenset[tuple[str, int]] = frozenset()  # Those that it may collect on the way.

    def past(self, area: str) -> "Goal":
        """Once that area has been entered."""
        return self._replace(caches=frozenset(each for each in self.caches if each[0] != area))


def most_tech(game: Box) -> int:
    return game.options.tech_to_board + _SPARE_TECH


class Plan:
    def __init__(self, game: Box, goal: Goal) -> None:
        self._game, self._goal = game, goal
        self._index = {area: at for at, area in enumerate(game.ship.areas)}
        self._most_actions = game.options.actions_per_turn + 1
        self._most_tech = most_tech(game)
        fights = fights_of(game)
        fighting = fights.penalties + goal.round_cost * fights.turns
        at_leisure = self._iterate(fighting)
        afterwards = numpy.einsum("afclg,algt->afct", fights.endings, self._with_gains(at_leisure))
        self._costs = (fighting[..., None] + afterwards).round(_DIGITS)

    def cost(self, area: str, foes: int, actions: int, tech: int) -> float:
        at = (min(foes, MOST_FOES), min(actions, self._most_actions), min(tech, self._most_tech))
        return float(self._costs.item(self._index[area], *at))

    def _iterate(self, fighting: Array) -> Array:
        """The costs by area, actions and Tech, where there are no foes."""
        game, fights = self._game, fights_of(self._game)
        areas, arrivals = numpy.arange(len(self._index))[:, None], list(fights.arrivals.values())
        on_entering = fighting[areas, arrivals].mean(axis=1)[..., None]
        endings = fights.endings[areas, arrivals].mean(axis=1)
        cached = {self._index[area]: self._collecting(area, n) for area, n in self._goal.caches}
        best = self._at_the_goal()
        whole, moves = game.options.actions_per_turn, moves_of(game)
        for _ in range(_MOST_SWEEPS):
            entering = on_entering + numpy.einsum("aclg,algt->act", endings, self._with_gains(best))
            for at, known in cached.items():
                entering[at] = known
            better = numpy.minimum(best, self._goal.round_cost + best[:, whole : whole + 1])
            for origin, target, price, toll in moves:
                able = better[origin, price:, toll:]
                numpy.minimum(able, entering[target, : len(able), : able.shape[1]], out=able)
            best, change = better, (best - better).max()
            if change < _PRECISION:
                break
        return best

    def _at_the_goal(self) -> Array:
        game, goal = self._game, self._goal
        table = numpy.full(
            (len(self._index), self._most_actions + 1, self._most_tech + 1), HOPELESS
        )
        if not goal.rooms:
            price = costs.cost(scratch(game, game.ship.bay), do.BOARD)
            table[self._index[game.ship.bay], price:, game.options.tech_to_board :] = 0
        for room in goal.rooms:
            price, at = costs.cost(scratch(game, room), do.ACTIVATE), self._index[room]
            able = table[at, price:]
            able[:] = 0
            if goal.boarding:
                later = plan_for(game, goal._replace(rooms=frozenset()))
                able[:] = later._costs[at, 0, : len(able)]
        return table

    def _collecting(self, area: str, cache: int) -> Array:
        """The cost of entering an area with a cache, after which another plan holds."""
        later, at = plan_for(self._game, self._goal.past(area)), self._index[area]
        arrivals = fights_of(self._game).arrivals[area]
        entering: Array = later._costs[at, arrivals].mean(axis=0)
        return entering[:, self._richer(cache)]

    def _with_gains(self, table: Array) -> Array:
        """It gains an axis, for the Tech that a fight may earn."""
        return table[:, :, self._richer(numpy.arange(MOST_TECH + 1)[:, None])]

    def _richer(self, gain: int | numpy.ndarray) -> numpy.ndarray:
        return (numpy.arange(self._most_tech + 1) + gain).clip(max=self._most_tech)


@functools.lru_cache(256)
def plan_for(game: Box, goal: Goal) -> Plan:
    return Plan(game, goal)


@functools.lru_cache(8)
def moves_of(game: Box) -> list[tuple[int, int, int, int]]:
    """Each way from one area to the next, with what it takes in actions and in Tech."""
    areas, moves = list(game.ship.areas), []
    for origin in areas:
        state = scratch(game, origin)
        for target in game.ship.exits[origin]:
            price, toll = costs.cost(state, do.Move(target)), moving.toll(state, target)
            moves.append((areas.index(origin), areas.index(target), price, toll))
    return moves

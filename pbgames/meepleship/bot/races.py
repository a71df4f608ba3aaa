"""The best chance that the runner has of Boarding before the clock runs out.

A plan finds the least cost on average. A race also knows how much room is left on Mars, and so
when to take a risk, and when a penalty would only overflow. It is found backwards from no room.
"""

import functools

import numpy

from pbgames.meepleship.bot.fights import MOST_FOES, Array, dice_of, fights_of, scratch
from pbgames.meepleship.bot.plans import Goal, most_tech, moves_of
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.rules import costs, invasion

MOST_ROOM = 36  # With more, there is no race yet.


class Race:
    """`turns[room]` is by actions in hand, area, foes and Tech. No card is played."""

    def __init__(self, game: Box, goal: Goal, clock: int) -> None:
        self._game, self._goal, self._clock, self._dice = game, goal, clock, dice_of(game)
        self._index = {area: at for at, area in enumerate(game.ship.areas)}
        self._areas = numpy.arange(len(self._index))[:, None]
        self._foes, self._tech = numpy.arange(MOST_FOES + 1), numpy.arange(most_tech(game) + 1)
        self._arrivals = numpy.array(list(fights_of(game).arrivals.values()))
        ship = game.ship
        alerts = [
            invasion.alerted(scratch(game, area), area) if area in ship.alerts else 0
            for area in ship.areas
        ]
        self._alerts = numpy.array(alerts)[:, None]
        lost: Array = numpy.zeros(
            (len(self._index), len(self._foes), len(self._tech)), numpy.float32
        )
        self._turns = [[lost] * (game.options.actions_per_turn + 2)]
        self._standing_up = [lost]

    def chance(self, room: int, area: str, foes: int, actions: int, tech: int) -> float:
        turn = self._turn(room)
        at = self._index[area], min(foes, MOST_FOES), min(tech, len(self._tech) - 1)
        return float(turn[min(actions, len(turn) - 1)].item(*at))

    def _turn(self, room: int) -> list[Array]:
        while len(self._turns) <= room:
            self._extend()
        return self._turns[max(room, 0)]

    def _extend(self) -> None:
        room, whole = len(self._turns), self._game.options.actions_per_turn
        turn = [self._ending(room, probed=False)]
        after, alerted = self._placed(room, self._game.pack.penalties.probed)
        probed = self._alerted(self._ending(after, probed=True), alerted)
        for actions in range(1, whole + 2):
            best = turn[0].copy()
            if actions >= self._dice.price:
                fighting = self._fighting(turn[actions - self._dice.price], probed)
                numpy.maximum(best[:, 1:], fighting[:, 1:], out=best[:, 1:])
            self._at_leisure(room, turn, best[:, 0])
            turn.append(best)
        self._turns.append(turn)
        rolled = (self._with(turn[whole], more[:, None]) for more in self._dice.standing_up.T)
        self._standing_up.append(functools.reduce(numpy.add, rolled) / len(FACES))

    def _placed(self, room: int, meeples: int) -> tuple[int, bool]:
        """The room that is left, and whether there was a Red Alert. What overflows is no loss."""
        spaces = (room - 1) % self._game.pack.invasion.mars + 1
        return max(0, room - min(meeples, spaces)), meeples >= spaces

    def _ending(self, room: int, *, probed: bool) -> Array:
        """The penalty, and then the clock."""
        table = self._turns[0][0].copy()
        for penalty in numpy.unique(self._dice.penalties).tolist():
            after, alerted = self._placed(room, penalty)
            later, by_the_clock = self._placed(after, self._clock)
            whole = self._game.options.actions_per_turn
            next_turn = self._standing_up[later] if probed else self._turns[later][whole]
            here = self._dice.penalties == penalty
            table[here] = self._alerted(next_turn, alerted + by_the_clock)[here]
        return table

    def _alerted(self, table: Array, alerts: int) -> Array:
        return self._with(table, alerts * self._alerts) if alerts else table

    def _with(self, table: Array, more_foes: numpy.ndarray) -> Array:
        shifted: Array = table[self._areas, (self._foes + more_foes).clip(max=MOST_FOES)]
        return shifted

    def _fighting(self, afterwards: Array, probed: Array) -> Array:
        dice = self._dice
        total: Array = numpy.zeros_like(afterwards)
        for face in range(len(FACES)):
            left, gain = dice.left[..., face], dice.tech[..., face]
            outcome = afterwards[self._areas, left]
            for tech in numpy.unique(gain[gain > 0]).tolist():
                cleared = numpy.nonzero(gain == tech)
                outcome[cleared] = afterwards[:, 0, self._richer(tech)][cleared[0]]
            is_probed = dice.probed[..., face]
            if is_probed.any():
                outcome[is_probed] = probed[self._areas, left][is_probed]
            total += outcome
        return total / len(FACES)

    def _at_leisure(self, room: int, turn: list[Array], best: Array) -> None:
        """`turn` holds the tables for fewer actions, and `best` is improved in place."""
        game, goal, actions = self._game, self._goal, len(turn)
        entering = functools.cache(lambda left: self._entering(room, turn, left))
        for origin, target, price, toll in moves_of(game):
            if 0 < price <= actions:
                able = best[origin, toll:]
                numpy.maximum(able, entering(actions - price)[target, : len(able)], out=able)
        for area in goal.rooms:
            if (left := actions - costs.cost(scratch(game, area), do.ACTIVATE)) >= 0:
                later = self._later(goal._replace(rooms=frozenset()), room)[left]
                best[self._index[area]] = later[self._index[area], 0]
        if not goal.rooms and actions >= costs.cost(scratch(game, game.ship.bay), do.BOARD):
            best[self._index[game.ship.bay], game.options.tech_to_board :] = 1

    def _entering(self, room: int, turn: list[Array], left: int) -> Array:
        table: Array = turn[left][self._areas, self._arrivals].mean(axis=1)
        for area, cache in self._goal.caches:
            at, later = self._index[area], self._later(self._goal.past(area), room)[left]
            table[at] = later[at, self._arrivals[at]].mean(axis=0)[self._richer(cache)]
        return table

    def _later(self, goal: Goal, room: int) -> list[Array]:
        return race_for(self._game, goal, self._clock)._turn(room)

    def _richer(self, gain: int) -> numpy.ndarray:
        return (self._tech + gain).clip(max=self._tech[-1])


@functools.lru_cache(48)  # A few megabytes each.
def race_for(game: Box, goal: Goal, clock: int) -> Race:
    return Race(game, goal, clock)

"""How a fight in each area is likely to end, worked out once from the rules in force."""

import functools
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from pbgames.meepleship.components.box import Box
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import costs, dice, fighting, rounds

Array = NDArray[numpy.float64]

MOST_FOES = 24  # More are taken for this many.
MOST_TECH = 3  # From one fight.
_EACH_FACE = 1 / len(FACES)
_GOING_ON = 0.9999  # So that a fight that cannot be won has a cost too.


class Fights(NamedTuple):
    """Each array is by area, foes and actions in hand. The Enforcer fights until it is clear."""

    penalties: Array  # Meeples placed on Mars.
    turns: Array  # Turns that end first.
    endings: Array  # The chance of each number of actions left, and of Tech earned.
    arrivals: dict[str, list[int]]  # By area alone: the Meeples for each face of its Meeple Roll.


def scratch(game: Box, area: str) -> Position:
    """A position to put questions to."""
    state = game._position_class(game)
    assert isinstance(state, Position)
    state.enforcer.area = area
    return state


@functools.lru_cache(8)
def fights_of(game: Box) -> Fights:
    each = [_solved(scratch(game, area)) for area in game.ship.areas]
    penalties, turns, endings = (numpy.array(part) for part in zip(*each, strict=True))
    arrivals = {area: [0] * len(FACES) for area in game.ship.areas}
    for area in game.ship.rolls:
        state = scratch(game, area)
        arrivals[area] = [min(dice.arriving(state, face), MOST_FOES) for face in FACES]
    return Fights(penalties, turns, endings, arrivals)


def _solved(state: Position) -> tuple[Array, Array, Array]:
    """A fight is a Markov chain over (foes, actions), so its odds solve one set of equations."""
    whole = state.game.options.actions_per_turn
    shape = (MOST_FOES + 1, whole + 2)  # Hyper-Action gives one more than a whole turn.
    onward, endings = numpy.zeros(shape * 2), numpy.zeros((*shape, shape[1], MOST_TECH + 1))
    penalties, turns = numpy.zeros(shape), numpy.zeros(shape)
    price = costs.cost(state, do.FIGHT)
    standing_up = [dice.arriving(state, face) for face in FACES]
    able = numpy.arange(price, shape[1])  # The numbers of actions that allow a Fight.
    endings[0, :, :, 0] = numpy.identity(shape[1])
    for foes in range(1, shape[0]):
        state.meeples[state.enforcer.area] = foes
        penalty = rounds.penalty(state)
        penalties[foes, :price], turns[foes, :price] = penalty, 1
        onward[foes, :price, foes, whole] = 1
        for face in FACES:
            left = max(0, foes - dice.destroyed(state, face))
            if not left:
                tech = min(fighting.reward(state, face), MOST_TECH)
                endings[foes, able, able - price, tech] += _EACH_FACE
            elif dice.probes(state, face):
                penalties[foes, price:] += _EACH_FACE * (penalty + state.game.pack.penalties.probed)
                turns[foes, price:] += _EACH_FACE
                for more in standing_up:
                    onward[foes, price:, min(left + more, MOST_FOES), whole] += _EACH_FACE**2
            else:
                onward[foes, able, left, able - price] += _EACH_FACE
    size = penalties.size
    visits = numpy.linalg.inv(numpy.identity(size) - _GOING_ON * onward.reshape(size, size))

    def in_all(part: Array) -> Array:
        return (visits @ part.reshape(size, -1)).reshape(part.shape)

    return in_all(penalties), in_all(turns), in_all(endings)

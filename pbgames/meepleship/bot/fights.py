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

Array = NDArray[numpy.floating]

MOST_FOES = 24  # More are taken for this many.
MOST_TECH = 3  # From one fight.
_EACH_FACE = 1 / len(FACES)
_GOING_ON = 0.9999  # So that a fight that cannot be won has a cost too.


class Dice(NamedTuple):
    """What each face does. The first three are by area, foes and face."""

    left: numpy.ndarray
    tech: numpy.ndarray
    probed: numpy.ndarray
    penalties: numpy.ndarray  # By area and foes, as a turn ends.
    standing_up: numpy.ndarray  # The Meeples that come, by area and face.
    price: int  # Of a Fight, in actions.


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
def dice_of(game: Box) -> Dice:
    shape = len(game.ship.areas), MOST_FOES + 1, len(FACES)
    left, tech, probed = numpy.zeros(shape, int), numpy.zeros(shape, int), numpy.zeros(shape, bool)
    penalties, standing_up = numpy.zeros(shape[:2], int), numpy.zeros(shape[::2], int)
    for at, area in enumerate(game.ship.areas):
        state = scratch(game, area)
        standing_up[at] = [dice.arriving(state, face) for face in FACES]
        for foes in range(1, MOST_FOES + 1):
            state.meeples[area] = foes
            penalties[at, foes] = rounds.penalty(state)
            for n, face in enumerate(FACES):
                if remaining := max(0, foes - dice.destroyed(state, face)):
                    left[at, foes, n], probed[at, foes, n] = remaining, dice.probes(state, face)
                else:
                    tech[at, foes, n] = min(fighting.reward(state, face), MOST_TECH)
    price = costs.cost(scratch(game, game.ship.bay), do.FIGHT)
    return Dice(left, tech, probed, penalties, standing_up, price)


@functools.lru_cache(8)
def fights_of(game: Box) -> Fights:
    each = [_solved(game, at) for at in range(len(game.ship.areas))]
    penalties, turns, endings = (numpy.array(part) for part in zip(*each, strict=True))
    arrivals = {
        area: [min(meeples, MOST_FOES) * (area in game.ship.rolls) for meeples in rolled]
        for area, rolled in zip(game.ship.areas, dice_of(game).standing_up.tolist(), strict=True)
    }
    return Fights(penalties, turns, endings, arrivals)


def _solved(game: Box, area: int) -> tuple[Array, Array, Array]:
    """A fight is a Markov chain over (foes, actions), so its odds solve one set of equations."""
    rolls, whole = dice_of(game), game.options.actions_per_turn
    shape = (MOST_FOES + 1, whole + 2)  # Hyper-Action gives one more than a whole turn.
    onward, endings = numpy.zeros(shape * 2), numpy.zeros((*shape, shape[1], MOST_TECH + 1))
    penalties, turns, price = numpy.zeros(shape), numpy.zeros(shape), rolls.price
    able = numpy.arange(price, shape[1])  # The numbers of actions that allow a Fight.
    endings[0, :, :, 0] = numpy.identity(shape[1])
    for foes in range(1, shape[0]):
        penalty = rolls.penalties[area, foes]
        penalties[foes, :price], turns[foes, :price] = penalty, 1
        onward[foes, :price, foes, whole] = 1
        for face, left in enumerate(rolls.left[area, foes]):
            if not left:
                endings[foes, able, able - price, rolls.tech[area, foes, face]] += _EACH_FACE
            elif rolls.probed[area, foes, face]:
                penalties[foes, price:] += _EACH_FACE * (penalty + game.pack.penalties.probed)
                turns[foes, price:] += _EACH_FACE
                for more in rolls.standing_up[area]:
                    onward[foes, price:, min(left + more, MOST_FOES), whole] += _EACH_FACE**2
            else:
                onward[foes, able, left, able - price] += _EACH_FACE
    size = penalties.size
    visits = numpy.linalg.inv(numpy.identity(size) - _GOING_ON * onward.reshape(size, size))

    def in_all(part: Array) -> Array:
        return (visits @ part.reshape(size, -1)).reshape(part.shape)

    return in_all(penalties), in_all(turns), in_all(endings)

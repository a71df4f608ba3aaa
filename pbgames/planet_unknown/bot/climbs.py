"""What a tracker can still be expected to bring, from each step and with so many rounds left."""

import functools
from typing import NamedTuple

from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.components.abilities import NewTech
from pbgames.planet_unknown.components.corporation import Corporation
from pbgames.planet_unknown.components.planet import Planet, PlanetBoard
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS

MOST_ROUNDS = 30
_HALF_A_GAME = 11  # In rounds.
_NO_PLANET = Planet(PlanetBoard("", "", 0, (), (), 0, 0, 0, 0, (), ()))


class Stakes(NamedTuple):
    """What, besides the board, a track's worth depends on."""

    medal: float
    top: float  # From objectives.
    patch: float
    movement: float
    cards: tuple[float, ...]  # By rank.


class Climb:
    """Each round may force an advance, or offer one in place of something else of uneven worth.

    So a far prize counts while there is time to reach it, and a track's early steps lose their
    worth once there is not.
    """

    def __init__(
        self, board: Corporation, track: str, stakes: Stakes, weights: PlanetUnknownWeights
    ) -> None:
        self._board, self._stakes, self._weights = board, stakes, weights
        self._spaces, self._top = board.tracks[track], board.top[track]
        player = PlayerBoards(_NO_PLANET, board, dict.fromkeys(TRACKS, 0), 0)
        self._medals = []
        for step in range(self._top + 1):
            board.charter.put(player, track, Spot(track, step))
            self._medals.append(stakes.medal * board.charter.tracker_medals(player, track))
        self._medals[-1] += stakes.top
        self._to_come = [[0.0] * (self._top + 1)]  # By the rounds left, then by the step.

    def gain(self, step: int, rounds: float) -> float:
        """What advancing from `step` adds."""
        if step >= self._top:
            return self._spaces[-1].movement * self._stakes.movement
        above = step + 1
        claimed = self.benefits(self._spaces[above], rounds)
        return claimed + self.standing(above, rounds) - self.standing(step, rounds)

    def standing(self, step: int, rounds: float) -> float:
        """The tracker's medals, and all that it is still expected to bring."""
        whole, part = divmod(min(rounds, MOST_ROUNDS), 1)
        while len(self._to_come) < whole + 2:
            self._to_come.append(self._a_round_earlier())
        fewer, more = self._to_come[int(whole)][step], self._to_come[int(whole) + 1][step]
        return self._medals[step] + fewer + part * (more - fewer)

    def benefits(self, space: Space, rounds: float) -> float:
        weights, stakes = self._weights, self._stakes
        value = space.synergy * weights.boost + space.patch * stakes.patch
        value += space.movement * stakes.movement
        if space.rover:
            value += weights.rover * min(1, 0.25 + rounds / _HALF_A_GAME / 1.5)
        if space.civ:
            value += stakes.cards[space.civ - 1]
        if space.tech:
            value += tech_worth(self._board, space.tech, rounds, weights)
        return value

    def _a_round_earlier(self) -> list[float]:
        weights, later, rounds = self._weights, self._to_come[-1], len(self._to_come) - 1
        forced, offered = min(max(weights.forced, 0), 0.5), min(max(weights.offered, 0), 0.9)
        forgone = max(weights.forgone, 0.1) * max(1, self._stakes.medal)
        gains = [
            self.benefits(self._spaces[step + 1], rounds)
            + (self._medals[step + 1] + later[step + 1])
            - (self._medals[step] + later[step])
            for step in range(self._top)
        ]
        gains.append(self.gain(self._top, rounds))
        earlier = []
        for worth, gain in zip(later, gains, strict=True):
            # What is forgone lies evenly between nothing and twice its average.
            surplus = gain - forgone if gain > 2 * forgone else max(gain, 0) ** 2 / (4 * forgone)
            earlier.append(worth + forced * gain + offered * surplus)
        return earlier


climb = functools.lru_cache(512)(Climb)


def tech_worth(
    board: Corporation, level: int, rounds: float, weights: PlanetUnknownWeights
) -> float:
    tech = board.techs[level - 1]
    if isinstance(tech, NewTech):  # Only a trial can tell.
        return 0.0
    if tech.stores_patches:
        return weights.storage * min(1, rounds / _HALF_A_GAME)
    return (weights.freedom if tech.frees_placement else weights.tech) * rounds / _HALF_A_GAME

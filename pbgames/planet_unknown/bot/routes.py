"""Where a rover should go."""

import functools

from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.position.state import Position

_NEVER = 999  # Steps to a square that cannot be reached.
_DETOUR = 0.05  # The cost of a step, so that the shorter of two routes is taken.
_TAKEN = 0.6  # The share of a prize that is left if another rover is nearer.


class Prizes:
    """Each is some squares, any of which gives its worth. One of negative worth is kept off."""

    def __init__(
        self,
        state: Position,
        seat: int,
        prizes: list[tuple[int, float]],
        weights: PlanetUnknownWeights,
    ) -> None:
        planet = state.players[seat].planet
        open_squares = planet.board.squares
        for ability in state.abilities(seat):
            open_squares &= ~ability.barred(planet)
        self.best = max((worth for _, worth in prizes), default=0)
        self._sought = [
            (squares.bit_length() - 1, worth, _distances(squares, open_squares))
            for squares, worth in prizes
            if squares and worth > 0
        ]
        self._shunned = [(squares, worth) for squares, worth in prizes if worth < 0]
        self._fading, self._later = min(max(weights.distance, 0), 1), weights.later
        self._rovers = planet.rovers

    def nearest(self, here: int) -> float:
        """The best prize, less for being far."""
        best, at = 0.0, here.bit_length() - 1
        for _, worth, distances in self._sought:
            if distances[at] != _NEVER:
                best = max(best, worth * self._fading ** distances[at])
        return best + self._harm(here) if self._shunned else best

    def route(self, here: int, movement: int, origin: int = 0) -> float:
        """The best two prizes, one after the other, for the rover that has come from `origin`."""
        others, at = list(grid.indexes(self._rovers & ~origin)), here.bit_length() - 1
        prizes = []
        for index, worth, distances in self._sought:
            far = distances[at]
            for other in others:
                if far and distances[other] <= far:
                    worth *= _TAKEN
            prizes.append((index, worth, far, distances))
        best = 0.0
        for first, worth, far, _ in prizes:
            onward = 0.0
            for second, more, _, distances in prizes:
                if second != first and more > onward:
                    steps = far + distances[first]
                    onward = max(onward, self._reached(more, steps, movement))
            best = max(best, self._reached(worth, far, movement) + onward)
        return best + self._harm(here) if self._shunned else best

    def _reached(self, worth: float, steps: int, movement: int) -> float:
        if steps <= movement:
            return worth - _DETOUR * steps
        return worth * self._later * self._fading ** (steps - movement - 1)

    def _harm(self, here: int) -> float:
        return sum(worth for squares, worth in self._shunned if squares & here)


@functools.lru_cache(1024)
def _distances(targets: int, open_squares: int) -> list[int]:
    """By a square's index: the steps to the nearest target, going round obstacles."""
    distances = [_NEVER] * len(grid.SQUARES)
    ring = reached = targets & open_squares
    far = 0
    while ring:
        for index in grid.indexes(ring):
            distances[index] = far
        ring = grid.neighbours(ring) & open_squares & ~reached
        reached |= ring
        far += 1
    return distances

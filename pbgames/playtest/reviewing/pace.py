"""How many games a review can afford, since a mod may make each ten times slower.

Work is counted in function calls, not seconds, so that the answer and the review are the same on a
busy computer as on an idle one.
"""

import sys
from collections.abc import Callable
from statistics import fmean

from pbgames.bots.playing import seat_bots
from pbgames.core.play.game import Bot, Game
from pbgames.playtest.reviewing.watching import Watch

SIZES = (1000, 800, 700, 600, 500, 400, 300, 200, 150, 100, 60, 40, 24)
_CALLS = 850_000_000  # About three minutes on two cores.
# For each ordinary game, about how many each bot plays in all; and how many more with dealt boards.
_GAMES, _DEALT = (3.5, 0.4), (1.3, 0.1)


def affordable(game: Game, first: Bot, second: Bot, stop: Callable[[], bool]) -> int:
    """The number of ordinary games."""
    calls = _calls_in_a_game(game, first, 3, stop), _calls_in_a_game(game, second, 1, stop)
    is_dealt = bool(game._subjects.boards(game))
    work = sum(calls[at] * (_GAMES[at] + _DEALT[at] * is_dealt) for at in (0, 1))
    return next((size for size in SIZES if size * work <= _CALLS), SIZES[-1])


def _calls_in_a_game(game: Game, bot: Bot, games: int, stop: Callable[[], bool]) -> float:
    bots, counts = seat_bots(game, bot), []
    for seed in range(games):
        Watch().play(game, bots, seed, stop)  # This fills the caches, whatever they held before.
        counts.append(_calls_in(Watch().play, game, bots, seed, stop))
    return fmean(counts)


def _calls_in(function: Callable[..., object], *arguments: object) -> int:
    events = 0

    def count(frame: object, event: str, argument: object) -> None:
        nonlocal events
        events += 1

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        function(*arguments)
    finally:
        sys.setprofile(before)
    return events // 2  # Each call also returns.

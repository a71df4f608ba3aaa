"""How much of each source of points a bot gathers, when that source is worth more or less.

Each game lists its own in tests/<game>/sources.py, as SOURCES.
"""

import functools
import importlib
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

import pbgames
from pbgames.bots import play_on


class Source(NamedTuple):
    """`loss` and `prize` multiply what the book scores for it."""

    rule: str
    amount: Callable  # Of (state, seat), at the end. It counts things, and never asks the scores.
    loss: int
    prize: int
    options: tuple = ()  # Pairs, for a source that needs other than the usual two-player game.
    unavoidable: str = ""  # Why no player could halve it. Then a loss need only lower it.
    games: int = 2  # In the tests. The benchmark plays more.


def sources_of(game_id):
    return importlib.import_module(f"tests.{game_id.replace('-', '_')}.sources").SOURCES


def gathered(game_id, source, times, seeds, bot="heuristic"):
    """The mean amount that a seat ends with. With `times` None, under the book."""
    overrides = () if times is None else ((source.rule, times),)
    finals = _finals(game_id, source.options, overrides, seeds, bot)
    return fmean(source.amount(state, seat) for state in finals for seat in state.seats)


def rescored(game, rule, times):
    return game.variant(overrides={rule: lambda standard, *given: times * standard(*given)})


@functools.cache
def _finals(game_id, options, overrides, seeds, bot):
    game = pbgames.load(game_id, **{"players": 2, **dict(options)})
    for rule, times in overrides:
        game = rescored(game, rule, times)
    finals = [game.initial_state() for _ in seeds]
    for seed, state in zip(seeds, finals, strict=True):
        play_on(state, bot, seed=seed)
    return finals

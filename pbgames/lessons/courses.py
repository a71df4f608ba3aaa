"""Each game's own exercises and reference, from the `lessons` package beside its engine."""

import functools
import importlib
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType

from pbgames.catalogue import load
from pbgames.core.errors import Error, unknown
from pbgames.core.play.game import Game
from pbgames.core.teaching.exercises import Exercise, Topic


def exercises(game: str) -> dict[str, Exercise]:
    """A game's exercises by name, in the order to take them."""
    return {name: make() for name, make in _makers(game).items()}


def exercise(game: str, name: str) -> Exercise:
    makers = _makers(game)
    if not isinstance(name, str) or name not in makers:
        raise Error(unknown("exercise", name, makers))
    return makers[name]()


def reference(game: Game) -> Sequence[Topic]:
    """What to keep beside the real table, with this game's own numbers."""
    topics: Sequence[Topic] = _course(game).reference(game)
    return topics


def _makers(game_id: str) -> Mapping[str, Callable[[], Exercise]]:
    """Each exercise is made from the standard game for two."""
    game = load(game_id, players=2)
    return {
        make.__name__.replace("_", "-"): (
            functools.partial(make, game) if make.__code__.co_argcount else make
        )
        for make in _course(game).EXERCISES
    }


def _course(game: Game) -> ModuleType:
    return importlib.import_module(f"{game.package}.lessons")

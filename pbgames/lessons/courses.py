"""Each game's own exercises and reference, from the `lessons` package beside its engine."""

import functools
import importlib
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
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
    if course := _course(game):
        topics: Sequence[Topic] = course.reference(game)
        return topics
    own = [rule for rule in game.rules.values() if not rule.id.startswith("play.")]
    return [Topic("Rules", [f"{rule.title}: {rule.text}" for rule in own])]


def _makers(game_id: str) -> Mapping[str, Callable[[], Exercise]]:
    """Each exercise is made from the standard game for two."""
    if (course := _course(game := load(game_id))) is None:
        return {}
    game = game.variant(players=2)
    named = {make.__name__.replace("_", "-"): make for make in course.EXERCISES}
    return {name: functools.partial(make, game) for name, make in named.items()}


def _course(game: Game) -> ModuleType | None:
    name = f"{game.package}.lessons"
    return importlib.import_module(name) if game.package and find_spec(name) else None

"""Each game's own exercises and reference, from the `lessons` package beside its engine."""

import functools
import importlib
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from types import ModuleType

from pbgames.catalogue import load
from pbgames.core.errors import Error, unknown
from pbgames.core.mods.rules import Overriding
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
        stated = getattr(course, "STATED", {})
        stale = tuple(start for rule in game.overrides for start in stated.get(rule, ()))
        return [*_changes(game), *(_hedged(topic, stale) for topic in topics)]
    own = [rule for rule in game.rules.values() if not rule.id.startswith("play.")]
    lines = [f"{rule.title}: {rule.text}" for rule in own if rule.basis != "mod"]
    return [*_changes(game), Topic("Rules", lines)]


def _hedged(topic: Topic, stale: tuple[str, ...]) -> Topic:
    """A line that states an overridden rule must not read as if it still held."""
    heading, lines = topic
    hedge = " (without the override): "
    return Topic(heading, [x.replace(": ", hedge, 1) if x.startswith(stale) else x for x in lines])


def _changes(game: Game) -> list[Topic]:
    """A mod's override is told once, under the rule that it changes."""
    layered = {key for key, rule in game._mod_rules.items() if isinstance(rule, Overriding)}
    lines = [
        f"{rule.title}{' (overridden)' if rule.replaces else ''}: {rule.text}"
        for rule in game.rules.values()
        if rule.basis == "mod" and rule.id not in layered
    ]
    return [Topic("Not in the book, and before anything below", lines)] if lines else []


def _makers(game_id: str) -> Mapping[str, Callable[[], Exercise]]:
    """Each exercise is made from the standard game for two."""
    if (course := _course(game := load(game_id))) is None:
        return {}
    game = game.variant(players=2)
    named = {make.__name__.replace("_", "-"): make for make in course.EXERCISES}
    return {name: functools.partial(_made, make, game, name) for name, make in named.items()}


def _made(make: Callable[[Game], Exercise], game: Game, name: str) -> Exercise:
    exercise = make(game)
    object.__setattr__(exercise, "_origin", (game.id, name))
    return exercise


def _course(game: Game) -> ModuleType | None:
    name = f"{game.package}.lessons"
    return importlib.import_module(name) if game.package and find_spec(name) else None

"""Asking the engine what something scores, so that a bot follows the rules in force."""

import copy
import functools
from collections.abc import Callable
from typing import Any, TypeVar

from pbgames.core.play.state import State

S = TypeVar("S", bound=State)


def is_rescored(game: Any) -> bool:
    """Whether an override or a mod has a say in the scores. If not, the pack tells all."""
    if not (game.overrides or game.mods):
        return False
    return bool(game._in_force.scores) or any(rule.startswith("score.") for rule in game.overrides)


def marginal(state: S, seat: int, change: Callable[[S], object]) -> int:
    """What `change` would add to a seat's score. It is made on a copy, and need not be legal."""
    after = state.copy()
    after._events = []
    change(after)
    return after.scores()[seat] - state.scores()[seat]


def premium(state: S, seat: int, change: Callable[[S], object]) -> int:
    """How much more it adds than it would by the book's scoring."""
    if not is_rescored(state.game):
        return 0
    by_the_book = state.copy()
    by_the_book.game = _unscored(state.game)
    return marginal(state, seat, change) - marginal(by_the_book, seat, change)


@functools.lru_cache(8)
def _unscored(game: Any) -> Any:
    """The same game, but that overrides and mods leave its scores alone."""
    twin = copy.copy(game)
    twin.overrides = {r: f for r, f in game.overrides.items() if not r.startswith("score.")}
    twin._in_force = copy.copy(game._in_force)
    twin._in_force.scores = []
    return twin

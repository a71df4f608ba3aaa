"""What the checks may be told of a game, and how they fail."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.state import State

T = TypeVar("T")
_SAMPLED = 6  # How many actions of a long list are tried at one position.


class Nonconforming(Error, AssertionError):
    """A game breaks something that tables, saves or bots rely on."""


class Kit(NamedTuple):
    census: Callable[[Any], object] = lambda state: None
    stray_actions: Callable[[Any, Random], Sequence[Action]] = lambda state, rng: ()
    open_action: Callable[[Any, Random], Action] = lambda state, rng: (
        rng.choice(state.open_actions()).example
    )


def must(condition: object, otherwise: str) -> None:
    if not condition:
        raise Nonconforming(otherwise)


def some(items: Sequence[T], rng: Random) -> list[T]:
    return [items[i] for i in rng.sample(range(len(items)), min(_SAMPLED, len(items)))]


def random_action(state: State, rng: Random, kit: Kit) -> Action:
    """Mostly a listed action; now and then a legal open one."""
    if state.to_act == CHANCE:
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        outcome: Action = rng.choices(outcomes, odds)[0]
        return outcome
    if state.open_actions() and rng.random() < 0.15:
        action = kit.open_action(state, rng)
        if state.why_not(action) is None:
            return action
    must(state.legal_actions(), f"A seat is to act, but has no move. It is asked: {state.prompt}")
    return rng.choice(state.legal_actions())

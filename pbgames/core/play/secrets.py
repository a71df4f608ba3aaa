"""What a game keeps from some of its seats.

A game lists its secrets in `Game.secrets`, apart from the code that hides them. So the hiding can
be tested: two positions that differ only in a secret must look the same to all who do not know it.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from pbgames.core.play.events import Event

if TYPE_CHECKING:
    from pbgames.core.play.state import State

# The seats that know a secret, which may be none of them. None means that there is no secret.
Holders: TypeAlias = tuple[int, ...] | None

_GUESSES = 12


@dataclasses.dataclass(frozen=True)
class Secret:
    """One kind of secret, such as the cards in a hand.

    `change(state, seat, rng)` gives that seat's secret another value that the game could have
    given it, in place, and returns who would notice. `made(state)` returns who learns the choice
    or draw that is due, if that step makes this secret. Each returns None where there is no
    secret, since an empty tuple means a secret that nobody knows.

    `shown_by` names the rules under which it may come to light, and a `sealed` one comes to light
    with the event that unseals. A `watched` secret is made in view of all who share a screen, as is
    a turn that the book has everyone take at once; it is kept only from other screens and bots.
    """

    name: str
    change: Callable[[Any, int, Random], Holders]
    made: Callable[[Any], Holders] = lambda state: None
    shown_by: tuple[str, ...] = ()
    sealed: bool = False
    watched: bool = False

    def may_show(self, events: Iterable[Event]) -> bool:
        return any(e.rule in self.shown_by or (e.unseals and self.sealed) for e in events)


def holds_secret(state: State, seat: int) -> bool:
    """Whether `seat` knows something now that onlookers must not."""
    return any(_with_other_secrets(state, seat))


def gives_away(state: State, seat: int, answer: Callable[[State], object]) -> bool:
    """Whether `answer` would tell onlookers something of a secret that `seat` holds."""
    real = answer(state)
    return any(answer(other) != real for other in _with_other_secrets(state, seat))


def _with_other_secrets(state: State, seat: int) -> Iterator[State]:
    rng = Random(0)
    for secret in state.game.secrets:
        for _ in range(0 if secret.watched else _GUESSES):
            other = state.copy()
            if seat in (secret.change(other, seat, rng) or ()):
                yield other

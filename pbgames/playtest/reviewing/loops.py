"""Looking for one or two actions that a seat can repeat at will, and gain by each time."""

import contextlib
from collections.abc import Iterator, Sequence
from random import Random

from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.state import State

REPEATS = 30
_STRETCHES = 3  # It must gain in each, as a seat does not that is only selling what it has.
_MOST_READ = 200
_TRIED_OF_A_KIND = 3


class Loop(Record, frozen=True):
    """After `step` decisions, the seat gains `gain` points by so many `REPEATS` of the actions."""

    step: int
    actions: tuple[str, ...]
    gain: int


def loop_at(state: State, step: int, rng: Random) -> Loop | None:
    for cycle in _cycles(state, rng):
        if gain := _gain(state, cycle):
            return Loop(step, tuple(map(str, cycle)), gain)
    return None


def _cycles(state: State, rng: Random) -> Iterator[tuple[Action, ...]]:
    for first in _a_few(state.legal_actions(), rng):
        if (after := _played(state, [first])) is None:
            continue
        yield (first,)
        listed = after.legal_actions()
        # What undoes an action is most likely about the same thing, as selling what was bought.
        words = set(str(first).split()[1:])
        alike = [action for action in listed[:_MOST_READ] if words & set(str(action).split())]
        for second in dict.fromkeys([*_a_few(alike, rng), *_a_few(listed, rng)]):
            yield first, second


def _a_few(actions: Sequence[Action], rng: Random) -> list[Action]:
    by_kind: dict[type[Action], list[Action]] = {}
    for at in rng.sample(range(len(actions)), min(len(actions), _MOST_READ)):
        by_kind.setdefault(type(actions[at]), []).append(actions[at])
    return [action for own in by_kind.values() for action in own[:_TRIED_OF_A_KIND]]


def _gain(state: State, cycle: Sequence[Action]) -> int:
    seat, after = state.to_act or 0, state
    scores: list[int] = []
    for _ in range(_STRETCHES):
        if (later := _played(after, [*cycle] * (REPEATS // _STRETCHES))) is None:
            return 0
        scores = scores or [state.scores()[seat]]
        after = later
        scores.append(after.scores()[seat])
        if scores[-1] <= scores[-2]:
            return 0
    return scores[-1] - scores[0]


def _played(state: State, actions: Sequence[Action]) -> State | None:
    """The position after them, if all are legal and the turn stays with the seat."""
    after = state.copy()
    with contextlib.suppress(Error):
        for action in actions:
            after.apply(action)
            if (after.to_act, after.round) != (state.to_act, state.round):
                return None
        return after
    return None

"""One way of playing a game, whose weights make it a novice, the heuristic or an expert."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

import msgspec

from pbgames.core.data.records import Record
from pbgames.core.play.actions import Action
from pbgames.core.play.view import View

_USUAL_SPREAD, _LEAST_SPREAD = 0.3, 0.05


class Weights(Record, frozen=True):
    """A game lists its own as floats. Their defaults are the heuristic's, and never change.

    A weight that is added later needs a default that leaves play as it was, since saved bots
    lack it. Any value must give legal play, as training tries whatever it likes.
    """

    # How far training first moves a weight, where a share of its value would not do. 0: never.
    spreads: ClassVar[Mapping[str, float]] = {}

    def to_dict(self) -> dict[str, float]:
        return msgspec.structs.asdict(self)

    def spread(self, name: str) -> float:
        usual: float = max(_USUAL_SPREAD * abs(getattr(self, name)), _LEAST_SPREAD)
        return self.spreads.get(name, usual)


class Strategy(NamedTuple):
    """The expert's weights are in the game's `bot/expert.json`, and were trained from `guess`."""

    decide: Callable[[View[Any], Sequence[Action], Random, Any], Action]
    guess: Weights  # Every system of the game is in use, at weights that are only judgement.
    careless: Weights  # What a first-time player overlooks is worth nothing.
    # What a seat has that does not score yet, in points. It must not need another's secrets.
    prospects: Callable[[Any, int], float]
    point: float = 0.0  # Alone or in a team: what training gives for a point, where a win is 1.
    # Of (position, its own move, the position after a mod's action): whether the move goes first.
    goes_first: Callable[[Any, Action, Any], bool] | None = None

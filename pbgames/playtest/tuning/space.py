"""The settings that a search may try, and how far each is from the given rules."""

import math
import numbers
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from pbgames.core.errors import Error, within
from pbgames.core.play.game import Game
from pbgames.playtest.levers import axes_of, label_of, levers_of, varied
from pbgames.playtest.settings import changes, spelt

Point: TypeAlias = tuple[int, ...]  # For each lever, which of its values.

MOST_LEVERS = 30
_ALL_CHECKED = 12


class Space:
    def __init__(self, game: Game, given: object) -> None:
        self._game, axes = game, axes_of(game, given)
        if not 1 <= len(axes) <= MOST_LEVERS:
            raise Error(f"A search takes from 1 to {MOST_LEVERS} things to vary, not {len(axes)}.")
        for name, values in given.items() if isinstance(given, Mapping) else ():
            _check_no_range(name, values)
        present = levers_of(game)
        self.levers = [Lever(game, name, values, present[name]) for name, values in axes.items()]
        self.size = math.prod(len(lever.values) for lever in self.levers)
        self.nearest = tuple(lever.nearest for lever in self.levers)

    def values(self, point: Point) -> dict[str, Any]:
        return {lever.name: lever.values[at] for lever, at in zip(self.levers, point, strict=True)}

    def game(self, point: Point) -> Game:
        """An `Error` if these values do not go together."""
        return varied(self._game, self.values(point))

    def change(self, point: Point) -> float:
        return sum(lever.changes[at] for lever, at in zip(self.levers, point, strict=True))

    def changed(self, point: Point) -> list[str]:
        """Each lever that is not at its present value, as in "earth_limit 12 → 15"."""
        return [
            f"{lever.name} {spelt(lever.present)} → {spelt(lever.values[at])}"
            for lever, at in zip(self.levers, point, strict=True)
            if lever.changes[at]
        ]

    def alone(self) -> Iterator[Point]:
        """Each lever at its ends, with the others left alone: the likeliest small changes."""
        for end in (-1, 0):
            for at, lever in enumerate(self.levers):
                way = range(len(lever.values))[end]
                yield (*self.nearest[:at], way, *self.nearest[at + 1 :])

    def smaller(self, point: Point) -> Iterator[Point]:
        """Those that take one lever back towards the given rules: all the way, half, or a step."""
        for at, lever in enumerate(self.levers):
            now, home = point[at], lever.nearest
            ways = [home, (now + home) // 2, now + (home > now) - (home < now)]
            for way in dict.fromkeys(ways if lever.is_ordered else ways[:1]):
                if lever.changes[way] < lever.changes[now]:
                    yield (*point[:at], way, *point[at + 1 :])

    def beside(self, point: Point) -> Iterator[Point]:
        """Those that are one step away, on a lever whose values have an order."""
        for at, lever in enumerate(self.levers):
            for way in (point[at] - 1, point[at] + 1):
                if lever.is_ordered and way in range(len(lever.values)):
                    yield (*point[:at], way, *point[at + 1 :])


class Lever:
    """`changes` has the cost of each value: 0 for the present one, and otherwise from 1 to 2.

    So changing fewer things comes first, and then changing them by less.
    """

    def __init__(self, game: Game, name: str, values: Sequence[Any], present: Any) -> None:
        self.name, self.present = name, present
        self.is_ordered = all(map(_is_number, values)) and _is_number(present)
        self.values = sorted(set(values)) if self.is_ordered else list(values)
        is_few = len(self.values) <= _ALL_CHECKED or not self.is_ordered
        checked = self.values if is_few else [self.values[0], self.values[-1]]
        variants = [_checked(game, {name: value}) for value in checked]
        if self.is_ordered:
            span = max(abs(value - present) for value in self.values) or 1
            self.changes = [(v != present) + abs(v - present) / span for v in self.values]
        else:
            _check_distinct(name, self.values)
            self.changes = [1.5 * bool(changes(game, variant)) for variant in variants]
        self.nearest = self.changes.index(min(self.changes))


def _check_no_range(name: str, values: object) -> None:
    """In a target, a pair is a range."""
    is_pair = isinstance(values, tuple) and [type(value) for value in values] == [int, int]
    if isinstance(values, tuple) and is_pair and (high := values[1]) > (low := values[0]) + 1:
        raise Error(
            f"For {name}, write range({low}, {high + 1}) for every value from {low} to {high}, "
            f"or [{low}, {high}] for just those two."
        )


def _checked(game: Game, values: Mapping[str, Any]) -> Game:
    with within(label_of(values)):
        return varied(game, values)


def _check_distinct(name: str, values: Sequence[Any]) -> None:
    for at, value in enumerate(values):
        if value in values[:at]:
            raise Error(f"The values for {name} have {spelt(value)} twice.")


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)

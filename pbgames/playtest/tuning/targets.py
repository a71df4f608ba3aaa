"""What a designer wants of some measures, and how near a set of games comes to it."""

import math
import numbers
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

from pbgames.core.errors import Error, unknown
from pbgames.core.play.game import Game
from pbgames.playtest.measures import PLACES, Column, columns_of, win_share
from pbgames.playtest.rows import Row
from pbgames.playtest.settings import Setting, from_numpy
from pbgames.playtest.statistics import Estimate

NEAR = 0.05  # A lone number is met within 5 percentage points if it is a share, or else within 5%.
RULE = "rule"
_SHARES = ("team wins", "wins by", "ending", RULE)
_Z = NormalDist().inv_cdf(0.975)
_HOPELESS = 100.0


class Target(NamedTuple):
    """`name` is a measure, or a group of them. With `is_point`, `low` and `high` are one number."""

    name: str
    low: float
    high: float
    is_point: bool

    def range_for(self, share: bool) -> tuple[float, float]:
        reach = (NEAR if share else NEAR * abs(self.low) or NEAR) if self.is_point else 0
        return self.low - reach, self.high + reach


class Result(NamedTuple):
    """One measure against the range that is wanted."""

    name: str
    found: Estimate
    low: float
    high: float

    @property
    def is_met(self) -> bool:
        return self.low <= self.found.estimate <= self.high

    @property
    def is_sure(self) -> bool:
        return self.low <= self.found.low and self.found.high <= self.high

    @property
    def is_possible(self) -> bool:
        return self.found.low <= self.high and self.low <= self.found.high

    @property
    def miss(self) -> float:
        """How far outside the range it is, in tenths of a share or of the nearer end."""
        if not self.found.games:
            return _HOPELESS
        nearest = min(max(self.found.estimate, self.low), self.high)
        unit = 0.1 if self.found.share else 0.1 * max(abs(nearest), 1)
        return abs(self.found.estimate - nearest) / unit

    def chance(self, fresh: int) -> float:
        """That so many fresh games would give a figure in the range, going by these."""
        found = self.found
        if found.games < 2:
            return 0.0
        if found.low == found.high:
            return float(self.is_met)
        error = (found.high - found.low) / 2 / _Z * math.sqrt(1 + found.games / fresh)
        spread = NormalDist(found.estimate, error)
        low = -math.inf if found.share and self.low <= 0 else self.low
        high = math.inf if found.share and self.high >= 1 else self.high
        return spread.cdf(high) - spread.cdf(low)

    @property
    def wanted(self) -> str:
        low, high = (f"{end:.4g}" for end in (self.low, self.high))
        if self.found.share:
            low, high = (f"{100 * min(max(end, 0), 1):.4g}%" for end in (self.low, self.high))
        if math.isinf(self.low):
            return f"at most {high}"
        return f"at least {low}" if math.isinf(self.high) else f"{low} to {high}"


def targets_in(given: object, game: Game, setting: Setting) -> list[Target]:
    if not isinstance(given, Mapping) or not given:
        example = '{"rounds": (12, 16)}'
        raise Error(f"targets must be a dict of measures, as in {example}, not {given!r:.60}.")
    names = names_for(game, setting)
    for name in given:
        if name in setting.curves:
            raise Error(f"{name} is taken each round. A target needs a measure of the game's end.")
        group = str(name).partition(": ")[0]
        # Which roles and sources of points there are shows only in play.
        is_open = group in names and not any(each.startswith(f"{group}: ") for each in names)
        if name not in names and not (is_open and (" by " in group or group == "score from")):
            raise Error(unknown("measure", name, names))
    return [_target(name, from_numpy(wanted)) for name, wanted in given.items()]


def names_for(game: Game, setting: Setting) -> list[str]:
    """The measures and groups that a target may name, the most likely first."""
    names = [*setting.measures, *["team wins"] * setting.cooperative, "rounds", "score"]
    if len(setting.names) > 1:
        kinds = ["seat", "turn order", *game.new_match(0).state.roles(0)]
        groups = [f"{what} by {kind}" for what in ("wins", "score") for kind in kinds]
        groups.remove("score by turn order")
        groups += [f"{name} by seat" for name in setting.measures]
        seats = [f"{g}: {who}" for g in groups if g.endswith(" by seat") for who in setting.names]
        names += ["margin", "lead changes", *groups, *seats]
    rules = [f"{group}: {rule}" for group in ("ending", RULE) for rule in setting.rules]
    return [*names, "decisions", "score from", *rules]


def results_of(targets: Sequence[Target], setting: Setting, rows: Sequence[Row]) -> list[Result]:
    """A group gives a result for each member."""
    columns, results = columns_of(setting, rows, rows), []
    for target in targets:
        for name, column in _columns(target.name, columns, rows).items():
            results.append(Result(name, column.estimate(), *target.range_for(column.share)))
    return results


def check_measured(targets: Sequence[Target], setting: Setting, rows: Sequence[Row]) -> None:
    """Once there are games: a target that none of them has is surely misspelt."""
    columns = columns_of(setting, rows, rows)
    for target in targets:
        found = _columns(target.name, columns, rows).values()
        if any(row.scores for row in rows) and not any(column.present for column in found):
            raise Error(unknown("measure", target.name, columns))


def _columns(name: str, columns: Mapping[str, Column], rows: Sequence[Row]) -> dict[str, Column]:
    group, _, member = name.partition(": ")
    if group == RULE:
        return {name: Column([member in row.fired for row in rows], share=True)}
    if group == "ending":
        return {name: Column([member == row.ending for row in rows], share=True)}
    if group == "wins by turn order" and f"{group}: first" not in columns:
        return _by_place(name, rows)
    found = {each: own for each, own in columns.items() if name in (each, each.partition(": ")[0])}
    return found or {name: Column([], name.startswith(_SHARES))}


def _by_place(name: str, rows: Sequence[Row]) -> dict[str, Column]:
    """A report leaves these out where the turn order is the order of the seats."""
    places = {
        f"wins by turn order: {place}": Column(
            [win_share(row, row.order[at]) for row in rows if row.order], share=True
        )
        for at, place in enumerate(PLACES[: max((len(row.order) for row in rows), default=0)])
    }
    found = {each: own for each, own in places.items() if name in (each, "wins by turn order")}
    return found or {name: Column([], share=True)}


def _target(name: str, wanted: Any) -> Target:
    is_range = isinstance(wanted, tuple | list) and len(wanted) == 2
    low, high = wanted if is_range else (wanted, wanted)
    ends = [end for end in (low, high) if end is not None]
    if not ends or not all(map(_is_number, ends)):
        raise Error(
            f"The target for {name} must be a number, or a range such as (12, 16) or (None, 16), "
            f"not {wanted!r:.60}."
        )
    if name.startswith(_SHARES) and not all(0 <= end <= 1 for end in ends):
        raise Error(f"The target for {name} is a share from 0 to 1, such as 0.6, not {wanted!r}.")
    low, high = -math.inf if low is None else float(low), math.inf if high is None else float(high)
    if low > high:
        raise Error(
            f"The target for {name} runs from {low:g} down to {high:g}. Put the least first."
        )
    return Target(name, low, high, is_point=not is_range)


def _is_number(value: object) -> bool:
    is_real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return is_real and abs(value) < 10**100  # type: ignore[arg-type]

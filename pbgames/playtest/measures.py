"""What is measured in each game, and the tables of estimates that come of it."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pbgames.core.errors import Named
from pbgames.playtest.rows import Reading, Row
from pbgames.playtest.settings import Setting
from pbgames.playtest.statistics import Difference, Estimate, difference_of, mean_of, share_of

if TYPE_CHECKING:
    import pandas

E = TypeVar("E", bound=Estimate)

# A measure's name is "group" or "group: member". These are the groups, in the order shown.
_GROUPS = ("team wins", "rounds", "score", "margin", "lead changes", "decisions", "wins by")
_LATER = ("score by", "score from", "ending")
_OF_A_ROW = ("variant", "game", "seed", "status", "trouble", "rule", "override")
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


class Column(NamedTuple):
    """One measure in each game of a run. None where the game does not have it."""

    values: list[float | None]
    share: bool

    @property
    def present(self) -> list[float]:
        return [value for value in self.values if value is not None]

    def estimate(self) -> Estimate:
        return (share_of if self.share else mean_of)(self.present)

    def less(self, base: Column) -> Difference:
        pairs = zip(base.values, self.values, strict=True)
        return difference_of([b - a for a, b in pairs if None not in (a, b)], self.share)  # type: ignore[operator]


class Estimates(Named[E]):
    """Estimates by name."""

    kind = "measure"

    def frame(self) -> pandas.DataFrame:
        import pandas

        records = [dataclasses.asdict(estimate) for estimate in self.values()]
        return pandas.DataFrame(records, index=pandas.Index(list(self), name="measure"))

    def __repr__(self) -> str:
        width = max((len(str(name)) for name in self), default=0)
        return "\n".join(f"{name!s:{width}}  {estimate}" for name, estimate in self.items())


def columns_of(setting: Setting, rows: Sequence[Row], peers: Sequence[Row]) -> dict[str, Column]:
    """Every measure. An ending or a source of score that only `peers` have counts here as 0."""
    endings = sorted({_ending(row) for row in peers})
    parts = list(dict.fromkeys(part for row in peers for seat in row.breakdown for part in seat))
    kinds: dict[str, set[str]] = defaultdict(set)
    for roles in (roles for row in rows for roles in row.roles):
        for kind, role in roles.items():
            kinds[kind].add(role)
    varied = [kind for kind, roles in kinds.items() if len(roles) > 1]
    # Where the seats always play in their own order, wins by seat have said it all.
    is_shuffled = any(row.order != tuple(sorted(row.order)) for row in rows)
    columns: dict[str, Column] = {}
    for number, row in enumerate(rows):
        values = _of_a_result(setting, row, parts, varied) if row.scores else {}
        if is_shuffled and setting.start is None:
            for place, seat in zip(PLACES, row.order, strict=False):
                values[f"wins by turn order: {place}"] = win_share(row, seat)
        values |= {f"ending: {ending}": ending == _ending(row) for ending in endings}
        for name, value in values.items():
            if name not in columns:
                share = name.startswith(("team wins", "wins by", "ending"))
                columns[name] = Column([None] * len(rows), share)
            columns[name].values[number] = float(value)
    own: dict[str, Column] = {}
    for name in setting.measures:
        own |= _own_columns(setting, name, [row.measured.get(name) for row in rows])
    return own | dict(sorted(columns.items(), key=lambda item: _place(item[0])))


def curves_of(setting: Setting, rows: Sequence[Row]) -> dict[str, Estimates[Estimate]]:
    curves: dict[str, Any] = defaultdict(Estimates)
    for measure in setting.curves:
        taken = [row.curves.get(measure, {}) for row in rows]
        for number in sorted({number for curve in taken for number in curve}):
            readings = [curve.get(number) for curve in taken]
            for name, column in _own_columns(setting, measure, readings).items():
                curves[name][number] = column.estimate()
    return dict(curves)


def is_built_in(name: str) -> bool:
    """Whether a report, or its rows, would use this name for something else."""
    is_group = name in (*_GROUPS, *_LATER, *_OF_A_ROW, "wins")
    return is_group or name.startswith(("wins by ", "score by ")) or name.endswith(" by seat")


def _own_columns(setting: Setting, name: str, readings: Sequence[Reading]) -> dict[str, Column]:
    """A user's measure. One that was read for each seat has their mean, and then each seat's."""
    each = [reading if isinstance(reading, tuple) else (reading,) for reading in readings]
    known = [[value for value in values if value is not None] for values in each]
    if not any(known):
        return {}
    share = all(isinstance(value, bool) for values in known for value in values)
    columns = {name: Column([fmean(values) if values else None for values in known], share)}
    if any(len(values) > 1 for values in each):
        for seat, who in enumerate(setting.names):
            own = [values[seat] if len(values) > 1 else None for values in each]
            floats = [None if value is None else float(value) for value in own]
            columns[f"{name} by seat: {who}"] = Column(floats, share)
    return columns


def win_share(row: Row, seat: int) -> float:
    return (seat in row.winners) / (len(row.winners) or 1)


def lead(row: Row, seat: int) -> float:
    return row.scores[seat] - max(s for other, s in enumerate(row.scores) if other != seat)


def rule_column(setting: Setting, rows: Sequence[Row], rule: str) -> Column:
    """How many times a rule fired in each game. A mod's override fires when it differs."""
    is_a_mods = rule in setting.mod_rules
    times = (row.fired.get(rule, 0) + is_a_mods * row.overridden.get(rule, 0) for row in rows)
    return Column(list(times), share=False)


def _ending(row: Row) -> str:
    return row.ending or row.status


def _of_a_result(
    setting: Setting, row: Row, parts: Sequence[str], kinds: Sequence[str]
) -> dict[str, float]:
    values: dict[str, float] = {"rounds": row.rounds, "score": fmean(row.scores)}
    values["decisions"] = row.steps
    if setting.cooperative:
        values["team wins"] = bool(row.winners)
    for part in parts:
        values[f"score from: {part}"] = fmean(seat.get(part, 0) for seat in row.breakdown)
    if len(row.scores) == 1:
        return values
    best, second = sorted(row.scores, reverse=True)[:2]
    values |= {"margin": best - second, "lead changes": row.lead_changes}
    seats: dict[str, list[int]] = defaultdict(list)
    for seat, name in enumerate(setting.names):
        seats[f"seat: {name}"].append(seat)
        for kind in kinds:
            if row.roles and kind in row.roles[seat]:
                seats[f"{kind}: {row.roles[seat][kind]}"].append(seat)
    for name, own in seats.items():
        values[f"wins by {name}"] = fmean(seat in row.winners for seat in own) / max(
            len(row.winners), 1
        )
        values[f"score by {name}"] = fmean(row.scores[seat] for seat in own)
    return values


def _place(name: str) -> tuple[int, bool, str]:
    group = name.partition(": ")[0]
    order = (*_GROUPS, *_LATER)
    at = order.index(group if group in order else " ".join(group.split()[:2]))
    # Seats, turns and sources of score keep their own order; roles are sorted.
    role = " by " in group and not group.endswith(("seat", "order"))
    return at, role, name if role else ""

"""An experiment's results as data: the file that holds them."""

from typing import Any, Literal

import msgspec

from pbgames.core.data import documents
from pbgames.core.data.files import FilePath, write_text
from pbgames.core.data.records import Record, checked
from pbgames.core.errors import Error, within
from pbgames.playtest.rows import Row
from pbgames.playtest.settings import Setting

FORMAT = "pbgames playtest"
VERSION = 1


class Run(Record, frozen=True):
    """One variant's games. The nth row of every run has the same seed."""

    setting: Setting
    rows: list[Row]


class Results(Record, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    kind: Literal["simulation", "comparison", "sweep"]
    seed: int
    asked: int
    bots: list[str]
    stopped: str  # Why there are fewer games than were asked for.
    base: int = 0  # The run that the others are compared with.
    axes: list[str] = []  # noqa: RUF012 (msgspec copies it)
    points: list[list[Any]] = []  # noqa: RUF012
    runs: list[Run]


def write(results: Results, path: FilePath) -> None:
    write_text(path, msgspec.json.encode(results).decode() + "\n")


def read(path: FilePath) -> Results:
    data = documents.read(path, FORMAT, VERSION)
    with within(str(path)):
        results = checked(data, Results)
        _check(results)
    return results


def _check(results: Results) -> None:
    runs, points = results.runs, results.points
    wanted = {"simulation": 1, "comparison": 2, "sweep": len(points)}[results.kind]
    if len(runs) != wanted or results.base not in range(len(runs)) or not results.bots:
        raise Error(f"A {results.kind} needs bots and {wanted or 'some'} runs, one its base.")
    for point in points:
        plain = all(isinstance(value, int | str) for value in point)
        if not plain or len(point) != len(results.axes) or not point:
            raise Error(f"The point {point} does not fit the axes {results.axes}.")
    for at, run in enumerate(runs):
        if [row.seed for row in run.rows] != [row.seed for row in runs[0].rows]:
            raise Error(f"Run {at} does not have the same seeds as run 0.")
        players = len(run.setting.names)
        for number, row in enumerate(run.rows):
            sizes = {len(row.scores), len(row.breakdown), len(row.roles) or len(row.scores)}
            if sizes != {players if row.status in ("finished", "unfinished") else 0}:
                raise Error(f"Game {number} of run {at} does not have a result for each seat.")
            readings = list(row.measured.values())
            readings += [each for curve in row.curves.values() for each in curve.values()]
            is_each = all(len(each) == players for each in readings if isinstance(each, tuple))
            if not is_each or (row.order and sorted(row.order) != list(range(players))):
                raise Error(f"Game {number} of run {at} does not list each seat once.")

"""A review as data: its findings, their examples, its tables, and the file that holds them."""

import dataclasses
from typing import Any, Literal, Self, TypeAlias

import msgspec

from pbgames.core.data import documents
from pbgames.core.data.files import FilePath, write_text
from pbgames.core.data.records import Record, checked
from pbgames.core.errors import Error, within
from pbgames.playtest.reviewing.meddling import Meddling
from pbgames.playtest.rows import Row
from pbgames.playtest.settings import Setting
from pbgames.playtest.statistics import Difference, Estimate

FORMAT = "pbgames review"
VERSION = 1

Shape: TypeAlias = Literal["dots", "curve", "bars", "list"]


class Figure(Record, frozen=True, omit_defaults=True):
    """An estimate from two games or more. A `change` is one between paired games."""

    estimate: float
    low: float
    high: float
    games: int
    share: bool = False
    change: bool = False

    @classmethod
    def of(cls, found: Estimate) -> Self:
        is_change = isinstance(found, Difference)
        return cls(found.estimate, found.low, found.high, found.games, found.share, is_change)

    @classmethod
    def if_any(cls, found: Estimate | None) -> Self | None:
        return cls.of(found) if found and found.games > 1 else None

    def read(self) -> Estimate:
        found = Estimate(self.estimate, self.low, self.high, self.games, self.share)
        return Difference(*dataclasses.astuple(found)) if self.change else found


class Example(Record, frozen=True, omit_defaults=True):
    """How to play a game again, the decision to stand at, and any actions to play from there."""

    row: Row
    bots: tuple[str, ...]
    note: str
    step: int | None = None
    options: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    meddling: Meddling | None = None
    then: tuple[str, ...] = ()


class Entry(Record, frozen=True, kw_only=True):
    """A finding, or a note. `second` is the same figure with the second bot."""

    kind: str
    subject: str
    text: str
    figure: Figure
    size: float
    is_fault: bool
    second: Figure | None
    agrees: bool | None
    example: Example


class Item(Record, frozen=True, omit_defaults=True):
    """A line of a table."""

    label: str
    figure: Figure | None = None
    series: str = ""
    counts: dict[str, int | str] = {}  # noqa: RUF012


class Table(Record, frozen=True, kw_only=True):
    """`unit` says what the figures are, and `even` what they would be if nothing were amiss."""

    title: str
    about: str
    shape: Shape
    unit: str = ""
    even: float | None = None
    items: list[Item]


class Reviewed(Record, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    seed: int
    bots: tuple[str, str]
    games: int  # Of ordinary play.
    played: int  # In all.
    stopped: str
    left_out: list[str]  # The chapters that were not reached.
    warnings: list[str]
    entries: list[Entry]
    tables: list[Table]
    setting: Setting


def write(reviewed: Reviewed, path: FilePath) -> None:
    write_text(path, msgspec.json.encode(reviewed).decode() + "\n")


def read(path: FilePath) -> Reviewed:
    data = documents.read(path, FORMAT, VERSION)
    with within(str(path)):
        reviewed = checked(data, Reviewed)
        seats = range(len(reviewed.setting.names))
        for example in (entry.example for entry in reviewed.entries):
            is_seated = example.meddling is None or example.meddling.seat in seats
            if not is_seated or len(example.bots) != len(seats):
                raise Error(f"An example game does not fit {len(seats)} seats.")
    return reviewed

"""Units, buildings and goods."""

import re
from typing import NamedTuple, Self

import msgspec

from pbgames.authoring import Error, series
from pbgames.living_planet.components.pack import BuildingEntry

UNIT_NAMES = {"scientist": "Scientist", "motorized": "Motorized Scientist", "ship": "Ship"}
MONEY = "mc"


class Unit(NamedTuple):
    """A unit on the map. Its name is its kind and one digit, as in scientist1."""

    hexagon: str
    site: str | None = None  # None is open ground.
    active: bool = True
    aboard: str | None = None  # Its ship. A passenger is not active.

    @property
    def fallen(self) -> bool:
        """Wounded or damaged."""
        return not (self.active or self.aboard)


def kind_of(unit: str) -> str:
    return unit[:-1]


def unit_title(unit: str) -> str:
    return f"{UNIT_NAMES[unit[:-1]]} {unit[-1]}"


class Building(NamedTuple):
    """A building tile, or a place printed on a hexagon. `number` is 0 if it has none."""

    kind: str
    number: int
    entry: BuildingEntry

    def __str__(self) -> str:
        return f"{self.entry.name} {self.number}" if self.number else self.entry.name


class Goods(msgspec.Struct, frozen=True):
    """Money and resources, written 5mc+2iron, or nothing."""

    amounts: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, amounts: dict[str, int]) -> Self:
        return cls(tuple(sorted((name, n) for name, n in amounts.items() if n)))

    @classmethod
    def read(cls, word: str) -> Self:
        amounts: dict[str, int] = {}
        for part in [] if word.casefold() == "nothing" else word.casefold().split("+"):
            if not (found := re.fullmatch(r"([0-9]{1,6})([a-z]+)", part)):
                raise Error(f"Expected goods such as 5mc+2iron, or nothing, not {word!r}.")
            amounts[found[2]] = amounts.get(found[2], 0) + int(found[1])
        return cls.of(amounts)

    def __str__(self) -> str:
        return "+".join(f"{n}{name}" for name, n in self.amounts) or "nothing"

    def in_words(self) -> str:
        money_first = sorted(self.amounts, key=lambda good: good[0] != MONEY)
        return series(amount(n, name) for name, n in money_first) or "nothing"


def cataclysm_title(kind: str) -> str:
    return kind.replace("-", " ").title()


def amount(number: int, good: str) -> str:
    return f"{number} {'MC' if good == MONEY else good.title()}"

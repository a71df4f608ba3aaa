"""The parts of a position."""

import functools
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import msgspec

from pbgames.authoring import Count, Task
from pbgames.escape_velocity.components.orbits import Space

T = TypeVar("T", bound=str | tuple[object, ...])
Cubes = tuple[str, ...]

new_task = functools.cache(Task)  # There are few, and finding one is quicker than making it.
FACE_DOWN = "?"  # In a view: a card of another hand that this seat has not seen.


def plus(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return tuple(sorted((*items, item)))


def minus(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def stocked(stores: Mapping[str, Cubes], place: str, cube: str) -> dict[str, Cubes]:
    return {**stores, place: plus(stores.get(place, ()), cube)}


def unstocked(stores: Mapping[str, Cubes], place: str, cube: str) -> dict[str, Cubes]:
    left = {**stores, place: minus(stores[place], cube)}
    return {name: cubes for name, cubes in left.items() if cubes}


class Built(NamedTuple):
    """An equipment card in play."""

    design: str
    site: str


class Subsidy(NamedTuple):
    """Money on a waiting "colonist", or on a space (from 1) of a "colony" or a "market"."""

    spot: str
    destination: str
    space: int = 0


class Shuttle(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """It is on a location's `surface`, or on a `space` of the map."""

    surface: str | None = "earth"
    space: Space | None = None
    cubes: Cubes = ()
    colonist: str | None = None

    @property
    def cargo(self) -> int:
        return len(self.cubes) + (self.colonist is not None)


class Project(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A card being paid for: its development `cost`, and what has been handed over so far."""

    design: str
    site: str
    cost: Count
    cards: Count = 0
    cubes: Count = 0
    licensors: tuple[int, ...] = ()


class Player(msgspec.Struct, forbid_unknown_fields=True):
    drive: str
    stock: Count
    shuttles: tuple[Shuttle, ...]
    company: str | None = None
    cash: Count = 0
    claim: str | None = None
    cards: tuple[str, ...] = ()  # This round's action cards.
    hand: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()  # The part of the hand that rivals do not know.
    equipment: tuple[Built, ...] = ()
    borrowed: tuple[Built, ...] = ()
    warehouses: Mapping[str, Cubes] = {}
    orbits: Mapping[str, Cubes] = {}
    bought: Cubes = ()  # Bought from markets and not yet sold back.
    carried: tuple[int, ...] = ()  # Shuttles that rode with a body in this System Update.

    def put(self, number: int, shuttle: Shuttle) -> None:
        """Shuttles are numbered from 1."""
        fleet = list(self.shuttles)
        fleet[number - 1] = shuttle
        self.shuttles = tuple(fleet)

    def show(self, design: str) -> None:
        """Let rivals know of one copy of a card in the hand."""
        if self.unseen.count(design) == self.hand.count(design):
            self.unseen = minus(self.unseen, design)

    def give_up(self, design: str) -> None:
        self.show(design)
        self.hand = minus(self.hand, design)


class Turn(msgspec.Struct, forbid_unknown_fields=True):
    """What has been done so far with one action card, or in one player's movement."""

    opened: bool = False  # The subsidy is placed, or the face-up card is taken.
    bought: bool = False
    claimable: tuple[str, ...] = ()
    surveyed: tuple[str, ...] = ()
    mined: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    launches: Count = 0
    flown: tuple[int, ...] = ()
    boosted: bool = False
    project: Project | None = None

"""The shape of pack.toml."""

import itertools
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import field

from pbgames.authoring import Entry, Error, Pack, Record, distinct, known, require, series
from pbgames.core.data.records import words_of
from pbgames.core.errors import unknown, within
from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.scenario import (
    START,
    Count,
    Players,
    Positive,
    Scenario,
    Supply,
)
from pbgames.living_planet.options import EXPANSIONS, Expansion

Name = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9-]*\Z")]
Word = Annotated[str, msgspec.Meta(pattern=r"^[a-z]+\Z")]
Few = Annotated[int, msgspec.Meta(ge=0, le=9)]
Millimetres = Annotated[float, msgspec.Meta(ge=-999, le=999)]
ChartNumber = Annotated[int, msgspec.Meta(ge=1, le=4)]
_SIX = msgspec.Meta(min_length=6, max_length=6)
Colour = Literal["red", "blue", "green", "yellow"]
Face = Literal[1, 2, 3, 4, 5, 6]
Terrain = Literal["desert", "mountain", "coast", "sea"]
LeaderEffect = Literal["die", "double", "recruit", "price", "automate", "heal"]
Role = Literal[
    "factory",
    "spaceport",
    "seaport",
    "protective",
    "outpost",
    "trading-office",
    "forecast",
    "refinery",
    "pipeline-factory",
    "storage",
    "garage",
    "warehouse",
    "recycling",
    "forgotten-spaceport",
    "salt",
    "crystal",
]

COLOURS: tuple[str, ...] = get_args(Colour)  # A die's colour is its seat's.
LAND: tuple[Terrain, ...] = ("desert", "mountain", "coast")
WATER: tuple[Terrain, ...] = ("coast", "sea")
FACES = (1, 2, 3, 4, 5, 6)
DESERT = "desert"  # The Desert Landing Zone.
BASES = ("spaceport", "seaport", "garage")
CONNECTING = ("refinery", "pipeline-factory", "storage")
NUMBERED = ("factory", "garage", "recycling")
PRINTED_ON_HEXAGON = ("forgotten-spaceport", "salt", "crystal")


class BankEntry(Entry, frozen=True, kw_only=True):
    coins: Annotated[dict[Positive, Count], msgspec.Meta(min_length=1)]

    def total(self, supply: Supply) -> int:
        money = sum(value * number for value, number in self.coins.items())
        return money - max(self.coins) * supply.removed_large_coins


class PiecesEntry(Entry, frozen=True, kw_only=True):
    scientist: Few
    motorized: Few
    ship: Few
    chips: Positive


class PricesEntry(Entry, frozen=True, kw_only=True):
    automation: Count
    recruit_scientist: str
    recruit_motorized: str
    recruit_ship: str
    heal: str


class PointsEntry(Entry, frozen=True, kw_only=True):
    money_per_point: Positive
    motorized: Count
    discovery: Count
    location: Count


class ShipsEntry(Entry, frozen=True, kw_only=True):
    points: Count


class ResourceEntry(Entry, frozen=True, kw_only=True):
    count: Count
    price: Positive
    exhaustible: bool = False
    replaces: str = ""  # One unit may stand for one of this, in a building's cost.


class CataclysmEntry(Entry, frozen=True, kw_only=True):
    squares: tuple[Terrain, ...] = LAND
    units: tuple[Literal["land", "ships"], ...] = ("land",)
    spreads: bool = False
    lethal: bool = False


class MarketEntry(Entry, frozen=True, kw_only=True):
    cards: tuple[Annotated[int, msgspec.Meta(ge=-99, le=99)], ...]
    lowest: Positive
    highest: Positive
    most_bought: Count
    office_bonus: Count
    leader_shift: Positive


class LeaderCardsEntry(Entry, frozen=True, kw_only=True):
    """The Planet card that has each `LeaderEffect`."""

    die: Face
    double: Face
    recruit: Face
    price: Face
    automate: Face
    heal: Face

    @property
    def effects(self) -> dict[int, LeaderEffect]:
        return {getattr(self, effect): effect for effect in get_args(LeaderEffect)}


# Packs and saves of the first release have no such section, and mean these.
_FIRST_LEADER_CARDS = LeaderCardsEntry(
    die=1, double=2, recruit=3, price=4, automate=5, heal=6, basis="stand-in"
)


class ExhaustionEntry(Entry, frozen=True, kw_only=True):
    last_turn: Count


class ScaleEntry(Entry, frozen=True, kw_only=True):
    hexagon: Positive
    square: Positive


class PipeSize(Record, frozen=True, kw_only=True):
    length: Positive
    count: Count
    cost: Count
    first_free: bool = False


class PipelinesEntry(Entry, frozen=True, kw_only=True):
    paid_in: str
    per_building: Positive
    sizes: Annotated[dict[Word, PipeSize], msgspec.Meta(min_length=1)]


class SaltEntry(Entry, frozen=True, kw_only=True):
    tokens: Count


class BuildingEntry(Entry, frozen=True, kw_only=True):
    name: str
    set: Name
    role: Role
    resource: str = ""  # What it produces, or must be connected to.
    against: str = ""  # The cataclysm that it protects from.
    terrains: tuple[Terrain, ...] = LAND
    copies: Count = 0  # A Factory has this many of each production number.
    money: Count = 0
    materials: dict[str, Positive] = field(default_factory=dict)
    points: Count = 0

    def suits(self, square: "SquareEntry") -> bool:
        shown = self.role != "factory" or self.resource in square.resources
        return shown and square.terrain in self.terrains


class SquareEntry(Record, frozen=True, kw_only=True):
    """A square to build on, or a place such as a salt area, which is `printed` there."""

    at: tuple[Millimetres, Millimetres]
    terrain: Terrain = "desert"
    resources: tuple[str, ...] = ()
    printed: str = ""
    number: Literal[0, 1, 2, 3, 4, 5, 6] = 0
    dice: tuple[tuple[Colour, Face], ...] = ()


class HexagonEntry(Entry, frozen=True, kw_only=True):
    name: str
    set: Name
    edges: Annotated[str, msgspec.Meta(pattern=r"^[DMS]{6}\Z")]
    squares: Annotated[tuple[SquareEntry, ...], msgspec.Meta(max_length=6)]
    cataclysms: tuple[tuple[Name, Colour, Face], ...] = ()
    starting_for: tuple[Players, ...] = ()
    closed_for: tuple[Players, ...] = ()  # As a Landing Zone, it limits building at these counts.

    @property
    def has_land(self) -> bool:
        return self.edges != "S" * 6 or any(square.terrain in LAND for square in self.squares)

    @property
    def has_sea(self) -> bool:
        return "S" in self.edges or any(square.terrain in WATER for square in self.squares)

    @property
    def has_lowland(self) -> bool:
        """Land that is not mountain."""
        return "D" in self.edges or any(s.terrain in ("desert", "coast") for s in self.squares)

    def holds(self, unit_kind: str) -> bool:
        return self.has_sea if unit_kind == "ship" else self.has_land

    def shows(self, thing: str) -> bool:
        on_a_square = any(thing in square.resources for square in self.squares)
        return on_a_square or any(thing == kind for kind, _, _ in self.cataclysms)


class ConditionEntry(Entry, frozen=True, kw_only=True):
    """A section of a SAGS chart. `sets` and `adds` are parts of a `Scenario`."""

    chart: Literal[1, 2, 3, 4]
    name: str
    needs: Expansion | None = None
    players: tuple[Players, ...] = (1, 2, 3, 4)
    frame: str = ""
    not_after: tuple[str, ...] = ()
    in_deck: str = ""
    not_in_play: str = ""
    sets: dict[str, Any] = field(default_factory=dict)
    adds: dict[str, Any] = field(default_factory=dict)

    @property
    def alone(self) -> Scenario:
        """The base game with only this change."""
        return Scenario(name=self.title[:99] or "-").changed([self.sets], [self.adds])

    @property
    def number(self) -> int:
        """The first number of its change, without a sign."""
        values = (value for _, value in _leaves({"sets": self.sets, "adds": self.adds}))
        return next((abs(value) for value in values if type(value) is int), 0)

    @property
    def title(self) -> str:
        if "{n}" not in self.name:  # Finding the number is slow.
            return self.name
        return self.name.replace("{n}", str(self.number))

    @property
    def fields(self) -> set[str]:
        """Those that it sets."""
        return {path for path, _ in _leaves(self.sets)}

    @property
    def hexagon(self) -> str:
        """The Special Location that it makes, if any."""
        return next((v for path, v in _leaves(self.adds) if path.endswith(".lock")), "")

    def rule(self, name: str) -> str:
        return "location.lock" if self.chart == 4 else f"condition.{name}"


def _leaves(data: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield from _leaves(value, f"{path}.{key}")
    elif isinstance(data, list | tuple) and data:
        for value in data:
            yield from _leaves(value, path)
    else:
        yield path, data


class ChartEntry(Entry, frozen=True, kw_only=True):
    """A SAGS chart: the condition on each square, row by row."""

    title: str
    markers: Few
    rows: Annotated[tuple[tuple[str, str, str, str, str, str], ...], _SIX]


class LivingPlanetPack(Pack, frozen=True, kw_only=True):
    bank: BankEntry
    pieces: PiecesEntry
    prices: PricesEntry
    points: PointsEntry
    ships: ShipsEntry
    market: MarketEntry
    leader_cards: LeaderCardsEntry = _FIRST_LEADER_CARDS
    exhaustion: ExhaustionEntry
    scale: ScaleEntry
    pipelines: PipelinesEntry
    salt: SaltEntry
    resources: dict[Word, ResourceEntry]
    cataclysms: dict[Name, CataclysmEntry]
    buildings: dict[Name, BuildingEntry]
    hexagons: dict[Name, HexagonEntry]
    scenarios: dict[Name, Scenario]
    conditions: dict[Name, ConditionEntry]
    charts: Annotated[dict[ChartNumber, ChartEntry], msgspec.Meta(min_length=4)]

    def called(self, role: str) -> str:
        """The name of the buildings that have this role."""
        names = [entry.name for entry in self.buildings.values() if entry.role == role]
        return series(names, "or") or role.replace("-", " ").title()

    def __post_init__(self) -> None:
        prices, market = self.prices, self.market
        with within("prices"):
            wages = prices.recruit_scientist, prices.recruit_motorized, prices.recruit_ship
            known("resource", [*wages, prices.heal], self.resources)
        with within("pipelines"):
            known("resource", [self.pipelines.paid_in], self.resources)
        distinct(market.cards, "market.cards: each value may occur only once.")
        problem = "leader_cards: each effect needs a card of its own, from 1 to 6."
        require(len(self.leader_cards.effects) == len(FACES), problem)
        for name, resource in self.resources.items():
            with within(f"resources.{name}"):
                require(name != "mc", "that name is kept for money.")
                known("resource", [resource.replaces or None], self.resources)
                on_track = market.lowest <= resource.price <= market.highest
                require(on_track, "the price is off the market's track.")
        for name, building in self.buildings.items():
            made = building.resource if building.role in ("factory", *CONNECTING) else None
            with within(f"buildings.{name}"):
                known("resource", [*building.materials, made], self.resources)
        for name, hexagon in self.hexagons.items():
            with within(f"hexagons.{name}"):
                self._check_hexagon(hexagon)
        ids = {*self.resources, *self.cataclysms, *self.buildings, *self.hexagons, *self._sets()}
        ids |= {START, *words_of(Scenario)}
        for name, condition in self.conditions.items():
            self._check_condition(f"conditions.{name}", condition, ids)
        for number, chart in self.charts.items():
            own = [name for name, entry in self.conditions.items() if entry.chart == number]
            with within(f"charts.{number}"):
                known("condition on it", sorted(itertools.chain(*chart.rows)), own)

    def _sets(self) -> set[str]:
        """A set may be the user's own, but one that is nearly a box's name would go unplayed."""
        boxes, found = ("base", *EXPANSIONS), set[str]()
        for section in ("buildings", "hexagons"):
            for name, entry in getattr(self, section).items():
                is_new = entry.set not in {*boxes, *found}
                if is_new and get_close_matches(entry.set, boxes, n=1, cutoff=0.74):
                    raise Error(f"{section}.{name}.set: {unknown('set', entry.set, boxes)}")
                found.add(entry.set)
        return {*boxes, *found}

    def _check_condition(self, place: str, condition: ConditionEntry, ids: set[str]) -> None:
        with within(place):
            _ = condition.alone
        for path, word in _leaves({"sets": condition.sets, "adds": condition.adds}):
            if isinstance(word, str) and word and word not in ids:
                raise Error(f"{place}{path}: {unknown('id', word, sorted(ids))}")
        with within(place):
            known("condition", condition.not_after, self.conditions)
            hexagons = condition.in_deck, condition.not_in_play, condition.hexagon
            known("hexagon", filter(None, hexagons), self.hexagons)

    def _check_hexagon(self, hexagon: HexagonEntry) -> None:
        printed = [name for name, b in self.buildings.items() if b.role in PRINTED_ON_HEXAGON]
        known("cataclysm", (kind for kind, _, _ in hexagon.cataclysms), self.cataclysms)
        for square in hexagon.squares:
            known("resource", square.resources, self.resources)
            known("printed place", [square.printed or None], printed)
            on_it = geometry.on_hexagon(square.at, self.scale.hexagon)
            require(on_it, f"the square at {list(square.at)} is off the hexagon.")
        for one, other in itertools.combinations(hexagon.squares, 2):
            apart = not geometry.overlap(one.at, other.at, self.scale.square)
            require(apart, f"the squares at {one.at} and {other.at} overlap.")

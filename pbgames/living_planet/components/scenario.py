"""A scenario as plain data. Printed scenarios and a user's own all have this one shape."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import field

from pbgames.authoring import Record
from pbgames.core.data.records import checked
from pbgames.core.errors import within
from pbgames.core.rulebook.rules import Basis

Count = Annotated[int, msgspec.Meta(ge=0, le=9999)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=9999)]
Players = Literal[1, 2, 3, 4]
UnitKind = Literal["scientist", "motorized", "ship"]
START = "start"  # What a starting hexagon shows, to a removal.
BASE_RESOURCES = ("iron", "electricity", "oil", "vibrium", "mycelium")


class Assets(Record, frozen=True, kw_only=True):
    """What each player starts with. The first unit stands on a building, the rest in the open."""

    money: Count = 20
    resources: dict[str, Count] = field(default_factory=dict)
    buildings: tuple[str, ...] = ("spaceport",)
    # By player count: how many of `buildings` each player picks, where that is not all.
    picks: dict[Players, Count] = field(default_factory=dict)
    units: tuple[UnitKind, ...] = ("scientist",)
    fate: bool = False  # A Fate Control token.
    handicaps: tuple[Count, ...] = ()  # Further money, by seat, as far as the bank has it.


class Supply(Record, frozen=True, kw_only=True):
    """The bank and the pools. `buildings` names whole sets or single types."""

    removed_large_coins: Count = 0
    resources: tuple[str, ...] = BASE_RESOURCES
    extra_resources: dict[str, Count] = field(default_factory=dict)
    buildings: tuple[str, ...] = ("base",)
    removed_buildings: tuple[str, ...] = ()
    pipelines: bool = False
    market_deck: bool = True
    removed_cards: tuple[int, ...] = ()  # The values that the market deck lacks.


class DeckChange(Record, frozen=True, kw_only=True):
    """One of the changes that are made to the Hex Deck in order."""

    remove: str = ""  # The base hexagons that show this resource or cataclysm, or "start".
    count: Count = 0  # Only so many of them, at random.
    lock: str = ""  # A Special Location: this hexagon is in, whatever else is removed.
    restore: bool = False  # The usual starting hexagon is in.


class HexDeck(Record, frozen=True, kw_only=True):
    """`hexagons` names whole sets or single hexagons. The Landing Zone is always left out.

    `without` removes the base hexagons that show one of these resources or cataclysms.
    """

    hexagons: tuple[str, ...] = ("base",)
    without: tuple[str, ...] = ()
    changes: tuple[DeckChange, ...] = ()


class LandingZone(Record, frozen=True, kw_only=True):
    """Up to three hexagons. With none, it is the starting hexagon for the player count."""

    hexagons: Annotated[tuple[str, ...], msgspec.Meta(max_length=3)] = ()
    construction: bool = True
    ring: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0  # Hexagons drawn to lie round a single one.
    chooser: Literal[0, 1, 2, 3] | None = None  # The seat that lays them. None: the Leader.
    chooser_first: bool = False  # That seat also lands first.


class SpecialRules(Record, frozen=True, kw_only=True):
    negotiation: bool = False
    planet_cards: bool = True  # Without them, the Leader rolls the dice.
    scientists: bool = True
    locked_prices: dict[str, Positive] = field(default_factory=dict)
    large_coin_points: Count = 0
    cataclysms: dict[str, Literal["lethal", "minor"]] = field(default_factory=dict)
    building_points: bool = True
    money_points: bool = True
    set_points: Count = 0  # For each set of the base resources.
    resource_subvention: bool = False
    scientist_range: Positive = 1  # Hexagons in one Move.
    scientist_step: Positive = 1  # Movement Points for each.
    motorized_fuel: dict[str, Positive] = field(default_factory=dict)
    mountain_peaks: bool = False
    rough_mountains: bool = False
    sponsorship: Count = 0  # MC for each hexagon that a new one touches. One is then enough.
    extra_hexagons: Count = 0
    screens: bool = True
    price_floor: Count = 0
    trade_tax: Count = 0
    fate_control: bool = True
    leader_effect: Literal["leader", "everybody", "nobody"] = "leader"
    law_enforcement: bool = False
    maelstrom: str = ""  # The hexagon of the Landing Zone that sets off those round it.


class Endings(Record, frozen=True, kw_only=True):
    """`turns` and `crashes` are one number, or one for each player count. 0 is no limit."""

    turns: Count | dict[Players, Count] = 12
    crashes: Count | dict[Players, Count] = 0
    empty_bank: Literal["never", "after-turn", "at-once"] = "never"
    no_units: bool = False  # In some player's reserve.
    no_chips: bool = False
    empty_pool: tuple[str, ...] = ()  # Of all these at once.
    hexagons_left: Count | None = None
    victory: Literal["points", "empty-bank", "buildings"] = "points"
    goal: tuple[tuple[str, ...], ...] = ()  # To win by buildings, control one from each list.


class Scenario(Record, frozen=True, kw_only=True):
    """Whatever is left out is as in the base game."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=100)]
    players: Annotated[tuple[Players, ...], msgspec.Meta(min_length=1)] = (1, 2, 3, 4)
    assets: Assets = field(default_factory=Assets)
    supply: Supply = field(default_factory=Supply)
    hex_deck: HexDeck = field(default_factory=HexDeck)
    landing_zone: LandingZone = field(default_factory=LandingZone)
    special_rules: SpecialRules = field(default_factory=SpecialRules)
    endings: Endings = field(default_factory=Endings)
    conditions: tuple[str, ...] = ()  # Those of the SAGS charts that made it, in order: a record.
    basis: Basis = "stand-in"

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        with within("The scenario"):
            return checked(data, cls)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.to_builtins(self, str_keys=True)
        return data

    def changed(self, sets: Iterable[Mapping[str, Any]], adds: Iterable[Mapping[str, Any]]) -> Self:
        """With some fields set, and then with some numbers and lists added to."""
        data = self.to_dict()
        for changes, adding in ((sets, False), (adds, True)):
            for change in changes:
                data = _merged(data, change, adding)
        return checked(data, type(self))


def _merged(old: Any, new: Any, adding: bool) -> Any:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return {**old, **{key: _merged(old.get(key), new[key], adding) for key in new}}
    if adding and isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return [*old, *new]
    both_numbers = type(old) is int and type(new) is int
    return old + new if adding and both_numbers else new

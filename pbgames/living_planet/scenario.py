"""A scenario as plain data. Printed scenarios and a user's own all have this one shape."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import field

from pbgames.core.errors import within
from pbgames.core.files import Record, checked
from pbgames.core.rules import Basis

Count = Annotated[int, msgspec.Meta(ge=0, le=9999)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=9999)]
Players = Literal[1, 2, 3, 4]
UnitKind = Literal["scientist", "motorized"]


class Assets(Record, frozen=True, kw_only=True):
    """What each player starts with. The first unit stands on a building, the rest in the open."""

    money: Count = 20
    resources: dict[str, Count] = field(default_factory=dict)
    buildings: tuple[str, ...] = ("spaceport",)
    # By player count: how many of `buildings` each player picks, where that is not all.
    picks: dict[Players, Count] = field(default_factory=dict)
    units: tuple[UnitKind, ...] = ("scientist",)


class Supply(Record, frozen=True, kw_only=True):
    """The bank and the pools. `buildings` names whole sets or single types."""

    removed_large_coins: Count = 0
    resources: tuple[str, ...] = ("iron", "electricity", "oil", "vibrium", "mycelium")
    buildings: tuple[str, ...] = ("base",)
    removed_buildings: tuple[str, ...] = ()
    pipelines: bool = False


class HexDeck(Record, frozen=True, kw_only=True):
    """`hexagons` names whole sets or single hexagons. The Landing Zone is always left out.

    `without` removes the base hexagons that show one of these resources or cataclysms.
    """

    hexagons: tuple[str, ...] = ("base",)
    without: tuple[str, ...] = ()


class LandingZone(Record, frozen=True, kw_only=True):
    """Up to three hexagons. With none, it is the starting hexagon for the player count."""

    hexagons: Annotated[tuple[str, ...], msgspec.Meta(max_length=3)] = ()
    construction: bool = True


class SpecialRules(Record, frozen=True, kw_only=True):
    negotiation: bool = False
    planet_cards: bool = True  # Without them, the Leader rolls the dice.
    scientists: bool = True
    locked_prices: dict[str, Positive] = field(default_factory=dict)
    large_coin_points: Count = 0


class Endings(Record, frozen=True, kw_only=True):
    """`turns` and `crashes` are one number, or one for each player count. 0 is no limit."""

    turns: Count | dict[Players, Count] = 12
    crashes: Count | dict[Players, Count] = 0
    empty_bank: Literal["never", "after-turn", "at-once"] = "never"
    victory: Literal["points", "empty-bank"] = "points"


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
    basis: Basis = "stand-in"

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        with within("The scenario"):
            return checked(data, cls)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.to_builtins(self, str_keys=True)
        return data

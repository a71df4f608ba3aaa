"""The shape of pack.toml."""

from typing import TYPE_CHECKING, Annotated, Literal, Union

import msgspec

from pbgames.core.data.records import Record
from pbgames.core.data.respelling import Picture
from pbgames.core.errors import Error
from pbgames.core.rulebook.packs import Entry, Pack
from pbgames.planet_unknown.components import corporations  # noqa: F401 (it defines the techs)
from pbgames.planet_unknown.components.abilities import Ability, NewTech, tagged_kinds
from pbgames.planet_unknown.components.civ_cards import AnyCard
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.event_cards import EventCard
from pbgames.planet_unknown.components.objectives import Objective
from pbgames.planet_unknown.components.planet_rules import PlanetRule
from pbgames.planet_unknown.options import EventMix

Number = Annotated[int, msgspec.Meta(ge=1, le=9999)]
Medals = Annotated[int, msgspec.Meta(ge=0, le=999)]
Word = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9]+\Z")]
Ring = Annotated[tuple[str, ...], msgspec.Meta(min_length=6, max_length=6)]
Sixth = Literal[0, 1, 2, 3, 4, 5]
TECHS = [
    kind
    for kind in tagged_kinds(Ability)
    if kind is not NewTech and getattr(kind, "rule", "").startswith("tech.")
]

if TYPE_CHECKING:
    AnyTech = Ability
    AnyCharter = Charter
    AnyEvent = EventCard
else:
    AnyTech = Union[*TECHS, NewTech]
    AnyCharter = Union[*tagged_kinds(Charter)]
    AnyEvent = Union[*tagged_kinds(EventCard)]


class MedalsEntry(Entry, frozen=True, kw_only=True):
    lifepod: Medals
    meteorite_set: Medals
    objective_win: Medals
    objective_tie: Medals
    private_objective: Medals


class StationEntry(Entry, frozen=True, kw_only=True):
    outer: Ring
    inner: Ring
    seats: dict[int, tuple[Sixth, ...]]


class TilesEntry(Entry, frozen=True, kw_only=True):
    pairs: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class ShapeEntry(Entry, frozen=True, kw_only=True):
    rows: Picture
    meteor: tuple[int, int]


class PlanetEntry(Entry, frozen=True, kw_only=True):
    name: str
    complexity: int
    rows: tuple[Picture, ...]
    row_medals: tuple[Medals, ...]
    column_medals: tuple[Medals, ...]
    abilities: tuple[PlanetRule, ...] = ()


class Tracks(Record, frozen=True):
    civ: str
    water: str
    biomass: str
    rover: str
    tech: str


class CorporationEntry(Entry, frozen=True, kw_only=True):
    name: str
    complexity: int
    tracks: Tracks
    techs: Annotated[tuple[AnyTech, ...], msgspec.Meta(max_length=9)]
    charter: AnyCharter | None = None


class EventDeckEntry(Entry, frozen=True, kw_only=True):
    size: Number
    usual: EventMix


class SoloEntry(Entry, frozen=True, kw_only=True):
    target: int
    from_cards: tuple[int, ...]
    green: tuple[int, ...]
    orange: tuple[int, ...]
    red: tuple[int, ...]
    grades: tuple[int, ...]

    def __post_init__(self) -> None:
        if {len(self.green), len(self.orange), len(self.red)} != {len(self.from_cards)}:
            raise ValueError("Each colour needs one adjustment for each entry of from_cards")


class PlanetUnknownPack(Pack, frozen=True, kw_only=True):
    medals: MedalsEntry
    station: StationEntry
    tiles: TilesEntry
    shapes: dict[Word, ShapeEntry]
    planets: dict[str, PlanetEntry]
    corporations: dict[str, CorporationEntry]
    civ_cards: dict[Number, AnyCard]
    objectives: dict[Number, Objective]
    event_deck: EventDeckEntry
    events: dict[Number, AnyEvent]
    solo: SoloEntry

    def __post_init__(self) -> None:
        from pbgames.planet_unknown.components.unpacking import components_of

        try:
            components_of(self)
        except Error as error:
            raise ValueError(str(error)) from None

"""The shape of pack.toml."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, field

from pbgames.authoring import Entry, Pack, distinct, known, require
from pbgames.core.errors import within
from pbgames.escape_velocity.components.cards import ACTION_CARDS, STAGES
from pbgames.escape_velocity.components.effects import EFFECTS, acts_in, describe
from pbgames.escape_velocity.components.places import ASTEROIDS, DESTINATIONS, PLANETS

Dollars = Annotated[int, Meta(ge=0, le=999)]
Few = Annotated[int, Meta(ge=0, le=12)]
Some = Annotated[int, Meta(ge=1, le=12)]
Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]{0,39}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Ladder = Annotated[tuple[Dollars, ...], Meta(max_length=8)]
Symbol = Literal["rocketry", "mining", "industry", "science", "habitat", "commerce"]
Effects = dict[str, Annotated[int, Meta(ge=0, le=99)]]


class Money(Entry, frozen=True, kw_only=True):
    subsidy: Dollars
    mine: Dollars
    licence: Dollars
    shuttle: Dollars
    remote_shuttle: Dollars
    least_fuel: Dollars
    stock_sale: Dollars
    stock_worth: Dollars
    mortgage: Dollars


class Counts(Entry, frozen=True, kw_only=True):
    stock: Annotated[int, Meta(ge=0, le=99)]
    shuttles: Annotated[int, Meta(ge=1, le=6)]
    first_colonists: Few
    new_colonists: Few
    first_cubes: Few
    survey_draws: Few
    mines: Few
    face_up_cards: Annotated[int, Meta(ge=0, le=6)]
    planet_cards: Annotated[int, Meta(ge=0, le=4)]
    colonies_to_end: Some
    markets_to_end: Some


class OrbitsEntry(Entry, frozen=True, kw_only=True):
    rings: Annotated[tuple[Annotated[int, Meta(ge=2, le=60)], ...], Meta(max_length=30)]
    mercury: int
    venus: int
    earth: int
    mars: int
    belt: int


class RealPeriods(Entry, frozen=True, kw_only=True):
    days: dict[str, Annotated[float, Meta(ge=1, le=1e6)]]


class Destination(Entry, frozen=True, kw_only=True):
    ev: Few
    market: Annotated[tuple[Dollars, ...], Meta(min_length=1, max_length=8)]
    tickets: Ladder
    cubes: Annotated[int, Meta(ge=0, le=99)]
    planet_cards: Few


class DriveEntry(Entry, frozen=True, kw_only=True):
    name: Name
    move: Some
    slow_beyond_mars: bool = False
    earth_gap: Few = 0


class Track(Entry, frozen=True, kw_only=True):
    drives: Annotated[tuple[str, ...], Meta(max_length=7)]
    start: str
    tow: Some


class Design(Entry, frozen=True, kw_only=True):
    name: Name
    symbol: Symbol
    level: Annotated[int, Meta(ge=0, le=9)]
    effects: Effects = field(default_factory=dict)
    here: bool = False
    orbital: bool = False
    cubes: Few = 0
    copies: Few = 2

    @property
    def text(self) -> str:
        return describe(self.effects, self.here, equipment=True)

    @property
    def lendable(self) -> bool:
        return acts_in(self.effects, "Launch")


class Company(Entry, frozen=True, kw_only=True):
    name: Name
    cash: Dollars
    effects: Effects = field(default_factory=dict)
    at: tuple[str, ...] = ()
    equipment: dict[str, str] = field(default_factory=dict)
    cards: Few = 0
    first: bool = False

    @property
    def text(self) -> str:
        return describe(self.effects, at=self.at)


class NewActionCard(Entry, frozen=True, kw_only=True):
    """An action card that the book lacks. A mod says what it does."""

    name: Name
    before: str = ""  # The book's card that it is played just before. With none, it comes last.


class EscapeVelocityPack(Pack, frozen=True, kw_only=True, omit_defaults=True):
    money: Money
    counts: Counts
    orbits: OrbitsEntry
    real_periods: RealPeriods
    destinations: dict[str, Destination]
    drives: dict[Id, DriveEntry]
    track: Track
    equipment: dict[Id, Design]
    companies: dict[Id, Company]
    action_cards: Annotated[dict[Id, NewActionCard], Meta(max_length=3)] = {}  # noqa: RUF012 (copied)

    def __post_init__(self) -> None:
        self._check_board()
        for key, added in self.action_cards.items():
            with within(f"action_cards.{key}"):
                taken = key in ACTION_CARDS or key in STAGES
                require(not taken, f"The game has a step called {key}. Give the card another id.")
                known("card of the book", [added.before or None], ACTION_CARDS)
        for key, design in self.equipment.items():
            with within(f"equipment.{key}"):
                known("effect", design.effects, EFFECTS)
        for key, company in self.companies.items():
            with within(f"companies.{key}"):
                self._check_company(company)
        starting = Counter(card for c in self.companies.values() for card in c.equipment)
        for card, needed in starting.items():
            problem = f"equipment.{card}: Companies start with {needed} copies of it."
            require(needed <= self.equipment[card].copies, problem)

    def _check_company(self, company: Company) -> None:
        known("effect", company.effects, EFFECTS)
        produces = acts_in(company.effects, "Production")
        require(not produces, "A company has no site, so it cannot produce.")
        known("destination", company.at, DESTINATIONS)
        known("equipment", company.equipment, self.equipment)
        for card, site in company.equipment.items():
            sites = PLANETS if self.equipment[card].orbital else DESTINATIONS[:-1]
            known(f"site for {card} called", [site], sites)

    def _check_board(self) -> None:
        orbits, track = self.orbits, self.track
        rings = [getattr(orbits, body) for body in (*PLANETS, "belt")]
        on_the_map = all(ring in range(len(orbits.rings)) for ring in rings)
        with within("orbits"):
            require(
                on_the_map and rings == sorted(set(rings)),
                "Mercury, Venus, Earth, Mars and the Belt need rings of their own, in "
                f"that order, from 0 to {len(orbits.rings) - 1}.",
            )
            problem = f"The Belt's ring needs {len(ASTEROIDS)} spaces or more."
            require(orbits.rings[orbits.belt] >= len(ASTEROIDS), problem)
        with within("real_periods"):
            known("body", self.real_periods.days, (*PLANETS, *ASTEROIDS))
        with within("destinations"):
            known("destination", self.destinations, DESTINATIONS)
            known("entry for", DESTINATIONS, self.destinations)
        problem = "destinations.earth: Colonists leave from Earth, so it has no tickets."
        require(not self.destinations["earth"].tickets, problem)
        with within("track"):
            known("drive", track.drives, self.drives)
            known("drive on the track called", [track.start], track.drives)
            distinct(track.drives, "A drive may be on the track only once.")

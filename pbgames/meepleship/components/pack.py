"""The shape of pack.toml."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from pbgames.authoring import Entry, Pack, require
from pbgames.meepleship.components.ship import Ship

Collected: TypeAlias = Literal["hyper-action", "luck", "laser", "teleport"]
Card: TypeAlias = Literal["spaceship", "set-back", Collected]
COLLECTED: tuple[Collected, ...] = get_args(Collected)
CARDS: tuple[Card, ...] = get_args(Card)
HELD: tuple[Card, ...] = ("set-back", *COLLECTED)
CARD_NAMES: dict[Card, str] = {
    "spaceship": "Spaceship",
    "set-back": "Set-Back",
    "hyper-action": "Hyper-Action",
    "luck": "Luck",
    "laser": "Laser Tech",
    "teleport": "Teleport Tech",
}

Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,29}\Z")]
Count = Annotated[int, Meta(ge=0, le=99)]
Cost = Annotated[int, Meta(ge=1, le=9)]
Points = Annotated[int, Meta(ge=-99, le=99)]
Coordinate = Annotated[float, Meta(ge=0, le=20)]
Modifier = Annotated[int, Meta(ge=-200, le=500, multiple_of=10)]


class Area(Entry, frozen=True, kw_only=True):
    kind: Literal["room", "corridor", "elevator"]
    level: Literal["main", "sub"] = "main"
    name: Annotated[str, Meta(max_length=40)] = ""
    x: Coordinate
    y: Coordinate
    roll: Modifier | Literal["none"] = "none"
    search: bool = False
    alert: bool = False
    tech: Count = 0
    locked: bool = False
    anti_gravity: bool = False


class Plan(Entry, frozen=True, kw_only=True):
    start: str
    bay: str
    links: tuple[tuple[str, str], ...]
    locked_doors: tuple[tuple[str, str], ...]


class DeckEntry(Entry, frozen=True, kw_only=True):
    copies: dict[Card, Count]


class CardsEntry(Entry, frozen=True, kw_only=True):
    points: dict[Card, Points]
    laser_meeples: Count


class NewCard(Entry, frozen=True, kw_only=True):
    """A Search card that the book lacks. A mod gives it its effect."""

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    copies: Count
    kept: bool = False  # If not, it is discarded as soon as it is drawn.
    points: Points = 0
    text: str = ""


class Costs(Entry, frozen=True, kw_only=True):
    move: Cost
    leave_anti_gravity: Cost
    fight: Cost
    search: Cost
    activate: Cost
    board: Cost
    discard: Cost
    teleport: Cost


class TechEntry(Entry, frozen=True, kw_only=True):
    start: Count
    lock: Count
    clear: Count
    slaughter: Count


class Penalties(Entry, frozen=True, kw_only=True):
    probed: Count
    area: Count
    named_room: Count
    earth_mars: Count
    earth_meeples: Count
    earth_tech: Count


class Invasion(Entry, frozen=True, kw_only=True):
    mars: Annotated[int, Meta(ge=1, le=12)]
    saucers: Annotated[int, Meta(ge=1, le=5)]
    reinforcements: Count


class Timers(Entry, frozen=True, kw_only=True):
    solo: Annotated[int, Meta(ge=1, le=6)]


class Clock(Entry, frozen=True, kw_only=True):
    meeples: Count
    filled_saucers: tuple[Count, Count, Count, Count]


class MeepleshipPack(Pack, frozen=True, kw_only=True, omit_defaults=True):
    ship: Plan
    areas: Annotated[dict[Id, Area], Meta(max_length=80)]
    deck: DeckEntry
    cards: CardsEntry
    costs: Costs
    tech: TechEntry
    penalties: Penalties
    invasion: Invasion
    timers: Timers
    clock: Clock
    new_cards: Annotated[dict[Id, NewCard], Meta(max_length=6)] = {}  # noqa: RUF012 (it is copied)

    def __post_init__(self) -> None:
        problem = f"cards.points must give exactly these: {', '.join(HELD)}."
        require(set(self.cards.points) == set(HELD), problem)
        for card in self.new_cards:
            require(card not in CARDS, f"The book has a {card} card. Give the new one another id.")
        Ship(self)  # Laying it out checks it.

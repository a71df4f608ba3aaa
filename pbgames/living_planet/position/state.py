"""A position in Living Planet."""

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from pbgames import authoring
from pbgames.authoring import UNSAVED, Count, Deck, Stored, each_seat
from pbgames.core.machine.fields import fields_of
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.pack import COLOURS, FACES, Face, LeaderEffect
from pbgames.living_planet.components.pieces import MONEY, Building, Unit
from pbgames.living_planet.components.planet import Cell, Planet
from pbgames.living_planet.components.sags.blueprint import Blueprint, blueprint_of
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.options import EXPANSIONS, SAGS
from pbgames.living_planet.position import hiding, stored
from pbgames.living_planet.position.actions import Offer
from pbgames.living_planet.position.records import Draft, Fame, Law, Task

Phase: TypeAlias = Literal[
    "setup", "cards", "order", "production", "actions", "cataclysm", "exhaustion", "over"
]


class Position(authoring.Position):
    game: Box

    setup: Annotated[Setup, stored.SETUP]  # After a draft, it is not the game's.
    phase: Phase = "setup"
    leader: int = 0
    agenda: Annotated[tuple[Task, ...], stored.AGENDA]  # type: ignore[assignment]
    # The map.
    planet: Annotated[Planet, stored.PLANET]
    hex_deck: Annotated[Deck[str], stored.HEX_DECK]
    landing: tuple[str, ...]
    spare_squares: Annotated[tuple[str, ...] | None, stored.SPARE_SQUARES] = None  # Of the Desert.
    removed: tuple[str, ...] = ()  # Drawn at set-up, to leave the Hex Deck.
    discoveries: tuple[int, ...] = ()  # The seat that found each Special Location.
    buildings: Annotated[Mapping[str, Building], stored.BUILDINGS] = {}  # By site, sorted.
    chips: Mapping[str, int] = {}
    units: Annotated[list[dict[str, Unit]], stored.PLAYERS] = each_seat({})
    pipelines: tuple[tuple[str, str], ...] = ()
    salt: Mapping[str, Count] = {}
    # These two follow from chips and units.
    occupants: Annotated[dict[str, tuple[int, str]], UNSAVED]
    control: Annotated[dict[str, int], UNSAVED]
    # Money and resources: "mc" is a key of each screen and of the pool, where it is the bank.
    pool: Annotated[dict[str, Count], stored.POOL]
    screens: Annotated[list[dict[str, int]], UNSAVED]  # A file holds them with the units.
    hidden: Annotated[tuple[int, ...], UNSAVED] = ()  # In a view, the screens that read as empty.
    exhausted: tuple[str, ...] = ()
    large_coins: tuple[int, ...] = ()  # The seat that holds each.
    fate: tuple[int, ...] = ()  # The seats that hold a token.
    # The Stock Market.
    prices: Annotated[dict[str, int], stored.PRICES]
    past_prices: tuple[tuple[int, ...], ...] = ()  # As each turn began.
    crashes: tuple[tuple[int, str], ...] = ()  # Turn and resource.
    market_deck: Annotated[Deck[str], stored.MARKET_DECK]
    discards: tuple[str, ...] = ()
    # The turn. Hands and dice are by colour, so they include the neutral ones.
    hands: Annotated[list[tuple[int, ...]], stored.HANDS] = [FACES] * len(COLOURS)
    # Face down, by seat. A view has 0 for the others'.
    chosen: Annotated[tuple[int, ...], Stored(tuple[Face, ...])] = ()
    dice: Annotated[list[int], stored.DICE] = [0] * len(COLOURS)
    order: tuple[int, ...] = ()
    resolved: Annotated[int, Stored(Literal[0, 1, 2, 3, 4])] = 0  # How many dice have finished.
    # By seat, the cards whose Leader effects are still unused.
    effects: Annotated[Mapping[int, int], Stored(dict[int, Face])] = {}
    doubled: tuple[str, ...] = ()
    # The die being resolved.
    taken: tuple[str, ...] = ()
    more_actions: Annotated[Count, stored.MORE_ACTIONS] = 0  # Only a mod gives any.
    free_pipeline_used: bool = False
    travelled: tuple[str, ...] = ()
    fuelled: tuple[str, ...] = ()
    drawn_hexagons: tuple[str, ...] = ()
    drawn_cards: tuple[str, ...] = ()
    traded: tuple[tuple[str, Count], ...] = ()
    fired: tuple[str, ...] = ()
    offer: Annotated[tuple[int, Offer] | None, stored.OFFER] = None
    # The turn and seat of the latest offer. No rule reads it: it keeps a bot from asking again.
    last_offer: Annotated[tuple[int, int] | None, UNSAVED] = None
    # SAGS and campaigns.
    draft: Annotated[Draft | None, Stored(optional=True)] = None
    law: Annotated[Law, Stored(optional=True)] = Law()
    fame: Annotated[Fame, Stored(optional=True)] = Fame()

    def __init__(self, game: Box) -> None:
        super().__init__(game)
        self._lay_out(game.setup)

    def reset(self, setup: Setup) -> None:
        """An empty table for a scenario, which need not be the game's."""
        fields_of(type(self)).begin(self)
        self.round, self.agenda, self.ending = 1, (), None
        self._lay_out(setup)

    def _lay_out(self, setup: Setup) -> None:
        self.setup, self.twists = setup, self.game.twists_for(setup)
        self.planet, self.landing = setup.landing, tuple(setup.landing.tiles)
        self.hex_deck = Deck(setup.hex_deck)
        self.occupants, self.control = {}, {}
        self.pool = {MONEY: setup.money, **setup.stock}
        self.screens = [dict.fromkeys(self.pool, 0) for _ in self.seats]
        self.prices = {
            r: setup.locked.get(r, max(setup.pack.resources[r].price, setup.lowest_price))
            for r in setup.resources
        }
        self.market_deck = Deck(tuple(sorted(setup.cards)))

    # Reading.

    if TYPE_CHECKING:

        @property
        def task(self) -> Task: ...  # type: ignore[override]

    @property
    def blueprint(self) -> Blueprint | None:
        """The planet that is being drafted or played, if SAGS made it."""
        options, pack = self.game.options, self.game.pack
        if not (draft := self.draft):
            owned = options.expansions if options.scenario == SAGS else EXPANSIONS
            return blueprint_of(self.setup.scenario, options.players, owned, self.game._contents)
        markers = enumerate(pack.conditions[pick] for pick in draft.picks)
        zones = (marker for marker, entry in markers if "landing_zone" in entry.sets)
        return Blueprint(
            draft.picks,
            players=options.players,
            expansions=options.expansions,
            law_enforcement=options.law_enforcement,
            chooser=next((draft.seat(options.players, marker) for marker in zones), None),
            pack=self.game._contents,
        )

    @property
    def colour(self) -> int:
        """The die being resolved. It is the active player's, unless it is neutral."""
        return self.order[self.resolved]

    @property
    def value(self) -> int:
        """X: the value of the die being resolved."""
        return self.dice[self.order[self.resolved]]

    @property
    def bank(self) -> int:
        return self.pool[MONEY]

    def money(self, seat: int) -> int:
        return self.screens[seat][MONEY]

    def clockwise(self) -> list[int]:
        """The seats, from the Leader."""
        return [*self.seats[self.leader :], *self.seats[: self.leader]]

    def has_effect(self, seat: int, effect: LeaderEffect) -> bool:
        return seat in self.effects and self.game.effect_of[self.effects[seat]] == effect

    def gets_effects(self, seat: int) -> bool:
        """Whether the card that this seat plays in this turn has its Leader effect."""
        whose = self.setup.special.leader_effect
        return whose == "everybody" or (whose == "leader" and seat == self.leader)

    def with_effect(self, effect: LeaderEffect) -> list[int]:
        """The seats that have this effect unused, clockwise from the Leader."""
        for card in self.effects.values():
            if self.game.effect_of[card] == effect:
                return [seat for seat in self.clockwise() if self.effects.get(seat) == card]
        return []

    def controlled(self, seat: int, role: str) -> list[str]:
        """The sites of the buildings with this role that `seat` controls."""
        buildings, sites = self.buildings, []
        for site, by in self.control.items():
            if by == seat and buildings[site].entry.role == role:
                sites.append(site)
        sites.sort()
        return sites

    def held(self, seat: int) -> set[str]:
        """The sites that `seat` controls or occupies."""
        sites = {site for site, by in self.chips.items() if by == seat}
        for unit in self.units[seat].values():
            if unit.site:
                sites.add(unit.site)
        return sites

    def presence(self, seat: int) -> list[str]:
        """The hexagons in which `seat` has an active unit."""
        hexagons = []
        for unit in self.units[seat].values():
            if unit.active and unit.hexagon not in hexagons:
                hexagons.append(unit.hexagon)
        return hexagons

    def active_units(self, seat: int, hexagon: str) -> list[str]:
        return [name for name, u in self.units[seat].items() if u.active and u.hexagon == hexagon]

    def owner(self, site: str) -> int | None:
        """Whose chip or unit is on a building. A fallen unit counts, though it controls nothing."""
        return self.occupants[site][0] if site in self.occupants else self.chips.get(site)

    def spare_chips(self, seat: int) -> int:
        return self.game.pack.pieces.chips - list(self.chips.values()).count(seat)

    def spare_unit(self, seat: int, kind: str) -> str | None:
        """The name of the next unit of this kind in the reserve."""
        for number in range(1, self.setup.units.get(kind, 0) + 1):
            if (name := f"{kind}{number}") not in self.units[seat]:
                return name
        return None

    def closed_by(self, site: str) -> str | None:
        """The rule by which nothing is built on this square of the Landing Zone, if any."""
        if self.spare_squares and site in self.spare_squares:
            return "construct.desert"
        return self.setup.closed.get(self.planet.sites[site].hexagon)

    def connected(self, site: str) -> list[str]:
        return [b if a == site else a for a, b in self.pipelines if site in (a, b)]

    def title(self, place: str) -> str:
        """A hexagon, a square or a building, in words."""
        planet = self.planet
        if place in planet.tiles:
            return planet.tiles[place].entry.name
        hexagon = planet.tiles[planet.sites[place].hexagon].entry.name
        return f"{self.buildings.get(place) or f'{planet.bearing(place)} square'} on {hexagon}"

    # Changing. These apply no rule.

    def use_effect(self, seat: int) -> None:
        self.effects = {other: card for other, card in self.effects.items() if other != seat}

    def put_unit(self, seat: int, name: str, unit: Unit | None) -> None:
        """Move a unit, or change its state. None is the reserve."""
        units = self.units[seat]
        old = units.get(name)
        if unit is None:
            del units[name]
        elif old:
            units[name] = unit
        else:
            self.units[seat] = dict(sorted([*units.items(), (name, unit)]))
        if old and old.site:
            del self.occupants[old.site]
            if old.site not in self.chips:
                self.control.pop(old.site, None)
        if unit and unit.site:
            self.occupants[unit.site] = seat, name
            if unit.active:
                self.control[unit.site] = seat

    def put_chip(self, site: str, seat: int) -> None:
        self.chips = {**self.chips, site: seat}
        self.control[site] = seat

    def remove_chip(self, site: str) -> None:
        self.chips = {other: seat for other, seat in self.chips.items() if other != site}
        occupant = self.occupants.get(site)
        if not occupant or not self.units[occupant[0]][occupant[1]].active:
            del self.control[site]

    def put_building(self, site: str, kind: str, number: int) -> None:
        building = Building(kind, number, self.game.pack.buildings[kind])
        buildings = {**self.buildings, site: building}
        self.buildings = {name: buildings[name] for name in sorted(buildings)}

    def remove_building(self, site: str) -> int:
        """Take an empty building off the map. Returns how many Pipelines go with it."""
        lost = len(self.connected(site))
        self.buildings = {s: building for s, building in self.buildings.items() if s != site}
        self.pipelines = tuple(ends for ends in self.pipelines if site not in ends)
        return lost

    def put_hexagon(self, name: str, cell: Cell, sixths: int) -> None:
        self.planet = self.planet.with_tile(name, cell, sixths)
        self.put_printed_places(name)

    def put_printed_places(self, hexagon: str) -> None:
        for site in self.planet.tiles[hexagon].sites:
            if (square := self.planet.sites[site].square).printed:
                self.put_building(site, square.printed, square.number)

    def _blank(self, seat: int | None) -> None:
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, rng)

"""What the heuristic bot thinks things are worth, in dollars."""

import functools
from collections import Counter
from typing import NamedTuple

from pbgames.escape_velocity import planner
from pbgames.escape_velocity.components.orbits import Drive, Orbits, Space
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATION_OF, DESTINATIONS
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import (
    building,
    cargo,
    claims,
    influence,
    launching,
    mining,
    movement,
    shuttles,
)

SHUTTLE_ROUND = 0.7  # A shuttle in flight cannot take another fare.
SPARE_CARD = 2.0
SPARE_CUBE = 3.0
_FIRST_PICK = 0.7
_LOST_FARES = 10
_SHARING = 1.75
_RESEARCH_SHARE = 0.45
_USUAL_LENGTH = 13
_NEVER = 99.0
# What one unit of an effect earns in a round.
_EARNINGS = {
    **dict.fromkeys(("fuel_discount", "first_launch_discount", "extra_steps"), 0.5),
    **dict.fromkeys(("free_mining", "free_lift", "extract", "extra_draws"), 0.7),
    **dict.fromkeys(("income", "income_per_cube", "free_draws", "extra_options"), 0.32),
    **dict.fromkeys(("ticket_bonus", "lower_ev", "income_per_colonist"), 0.9),
    **dict.fromkeys(("extra_mines", "refine"), 0.9),
}
_SMALL_EARNINGS = 0.15


class Style(NamedTuple):
    """Which businesses a bot goes into. Leaving one out measures what it pays."""

    colonists: bool = True
    cubes: bool = True
    equipment: bool = True


class Flight(NamedTuple):
    """A launch worth making. `shuttle` may have to be rebuilt at the location first."""

    profit: float
    rounds: float
    shuttle: int
    location: str
    cubes: tuple[str, ...]
    colonist: str


@functools.lru_cache(1 << 12)
def _usual_trip(
    orbits: Orbits, drive: Drive, sky: tuple[tuple[str, Space], ...], origin: str, goal: str
) -> float:
    skies = [orbits.later(dict(sky), rounds) for rounds in (0, 7)]
    trips = [planner.fastest(orbits, drive, tuple(s.items()), s[origin], (goal,)) for s in skies]
    return sum(_NEVER if stops is None else len(stops) for stops in trips) / len(trips)


class Outlook:
    """One seat's judgement of a position."""

    def __init__(self, state: Position, seat: int, style: Style) -> None:
        self.state, self.seat, self.style = state, seat, style
        self.game, self.player = state.game, state.players[seat]
        self.cap = 0 if state.ending else state.game.options.max_rounds - state.round

    @functools.cached_property
    def horizon(self) -> int:
        """How many more rounds the game is likely to have."""
        state, destinations = self.state, self.game.pack.destinations
        colonies = ((name, entry) for name, entry in destinations.items() if entry.tickets)
        short = sorted(len(entry.tickets) - state.colonies[name] for name, entry in colonies)
        to_go = short[: self.game.colonies_to_end][-1] if short else 0
        return min(self.cap, max(_USUAL_LENGTH - state.round, 1 + to_go))

    @functools.cached_property
    def _under_way(self) -> Counter[str]:
        fleets = (player.shuttles for player in self.state.players)
        return Counter(c for fleet in fleets for s in fleet if s.space for c in s.cubes)

    @property
    def _funds(self) -> int:
        """Cash, with one share sold if need be."""
        return self.player.cash + (self.game.pack.money.stock_sale if self.player.stock else 0)

    @functools.cached_property
    def _rent(self) -> float:
        """What a round of carrying only cubes costs, in the colonists that go with a rival."""
        if not self.style.colonists or not any(self.state.supply.values()):
            return SHUTTLE_ROUND
        idle = sum(not shuttle.space or not shuttle.cargo for shuttle in self.player.shuttles)
        return SHUTTLE_ROUND + _LOST_FARES / (len(self.state.players) * max(idle, 1))

    def goals(self, destination: str) -> tuple[str, ...]:
        """The bodies at which this seat may trade for a destination."""
        if destination != "belt":
            return (BODY_OF[destination],)
        asteroids = self.game.asteroids
        return tuple(name for name in asteroids if not claims.shut_out(self.state, self.seat, name))

    def trip(self, location: str, destination: str, drive: str = "") -> float:
        game, goal = self.game, "ceres" if destination == "belt" else BODY_OF[destination]
        engine = movement.drive_of(self.state, drive or self.player.drive)
        sky = tuple(game.first_sky.items())
        return _usual_trip(game.orbits, engine, sky, BODY_OF[location], goal)

    def _in_time(self, rounds: float) -> float:
        """The chance that the game lasts for a trip."""
        return 1.0 if rounds <= self.horizon else 0.3 if rounds <= self.cap else 0.0

    def _price(self, cube: str, after: int) -> float:
        """What a cube should fetch, once `after` more of ours are sold."""
        ladder = self.game.pack.destinations[cube].market
        rung = self.state.markets[cube] + self._under_way[cube] + after
        if rung >= len(ladder):
            return 0
        return ladder[rung] + influence.on(self.state, "market", cube, rung + 1)

    def cube(self, cube: str, location: str) -> float:
        """The worth of one more cube in a warehouse."""
        if not self.style.cubes:
            return 0
        state, held = self.state, self.player.warehouses.get(location, ())
        company = sum(BODY_OF.get(other, other) == BODY_OF.get(cube, cube) for other in held)
        rounds = self.trip(location, cube)
        shared = shuttles.price(state, self.seat, location) + self._rent * rounds
        fuel = launching.fuel(state, self.seat, location, 1, 0)
        mine = sum(cubes.count(cube) for cubes in self.player.warehouses.values())
        income = self._price(cube, mine) * self._in_time(rounds + 1)
        return income - fuel - shared / (1.5 + company)

    def box(self, location: str) -> list[tuple[float, str]]:
        """The profit in mining each cube of a survey box."""
        cubes = self.state.survey[location]
        if not cubes or cargo.store_refusal(self.state, self.seat, location):
            return []
        cost = mining.mine_cost(self.state, self.seat, location)
        return [(self.cube(cube, location) - cost, cube) for cube in dict.fromkeys(cubes)]

    def flights(self) -> list[Flight]:
        """The best load from each location to each destination."""
        state, player = self.state, self.player
        empty = [n for n, shuttle in enumerate(player.shuttles, 1) if not shuttle.cargo]
        found = []
        for location in self.game.sites(player.claim):
            here = [n for n, s in enumerate(player.shuttles, 1) if s.surface == location]
            ready = sorted(here, key=lambda n: n in empty) or sorted(
                empty, key=lambda n: player.shuttles[n - 1].surface == "earth"
            )
            if not ready:
                continue
            shuttle = player.shuttles[ready[0] - 1]
            wanted = {*player.warehouses.get(location, ())} if self.style.cubes else set()
            if location == "earth" and self.style.colonists:
                wanted.update(name for name in DESTINATIONS if state.waiting[name])
            if shuttle.cargo:
                wanted = {shuttle.colonist or shuttle.cubes[0]}
            cost = 0 if here or not wanted else shuttles.price(state, self.seat, location)
            for destination in sorted(wanted - {DESTINATION_OF[location]}):
                if cost <= self._funds:
                    found += self._flight(ready[0], location, destination, cost)
        return found

    def _flight(self, number: int, location: str, destination: str, cost: int) -> list[Flight]:
        state, seat, shuttle = self.state, self.seat, self.player.shuttles[number - 1]
        rounds, money = self.trip(location, destination), self.game.pack.money
        odds, fee = self._in_time(rounds), self.game.options.delivery_fee
        boards = location == "earth" and self.style.colonists and not shuttle.colonist
        room = cargo.capacity(state, seat) - shuttle.cargo
        colonist = destination if boards and room > 0 and state.waiting[destination] else ""
        riders = 1 if colonist or shuttle.colonist else 0
        fare = launching.fare(state, seat, colonist) if colonist else 0
        stored = self.player.warehouses.get(location, ()) if self.style.cubes else ()
        stored = tuple(cube for cube in stored if cube != DESTINATION_OF[location])
        extra = [c for c in stored if BODY_OF.get(c, c) == BODY_OF.get(destination, destination)]
        options = []
        for taken in range(min(len(extra), room - bool(colonist)) + 1):
            cubes = (*shuttle.cubes, *extra[:taken])
            fuel = launching.quote(state, seat, (location, len(cubes), riders))[0]
            barred = launching.cargo_refusal(state, seat, location, len(cubes), riders)
            if (cubes or riders) and not barred and fuel + cost <= self._funds + fare:
                sales = sum(self._price(c, cubes[:i].count(c)) for i, c in enumerate(cubes))
                profit = fare + odds * (sales + riders * fee) - fuel - cost
                profit -= (SHUTTLE_ROUND if riders else self._rent) * min(rounds, self.horizon)
                if cost > self.player.cash or fuel + cost > self.player.cash + fare:
                    profit -= money.stock_worth - money.stock_sale  # A share must be sold.
                loaded = tuple(extra[:taken])
                options.append(Flight(profit, rounds, number, location, loaded, colonist))
        return [max(options)] if options else []

    def card(self, design: str, site: str = "") -> float:
        """What a card would bring in once built, less its cubes."""
        entry = self.game.pack.equipment[design]
        owned = any(built.design == design for built in self.player.equipment)
        rate = sum(_EARNINGS.get(e, _SMALL_EARNINGS) * n for e, n in entry.effects.items())
        if owned and not entry.here:
            rate = 0
        elif site and entry.here:
            best_site, elsewhere = ("earth", 0.2) if entry.lendable else ("moon", 0.8)
            rate *= 1 if site == best_site else elsewhere
        return self.game.pack.money.mortgage + rate * self.horizon - SPARE_CUBE * entry.cubes

    def prospect(self, design: str) -> float:
        """The worth of a card in the hand."""
        cards = building.development(self.state, self.seat, design)
        entry, stores = self.game.pack.equipment[design], self.player.warehouses.values()
        # Each further card, and each cube still to be found, makes it less likely to be built.
        missing = max(entry.cubes - max(map(len, stores), default=0), 0) + entry.orbital
        odds = 0.6 ** (missing + max(cards - max(len(self.player.hand), 1), 0))
        return odds * max(self.card(design) - SPARE_CARD * cards, 0) + SPARE_CARD

    def orbital_cubes(self) -> int:
        """How many cubes are worth keeping in orbit, for a card in the hand."""
        hand, designs = self.player.hand, self.game.pack.equipment
        needs = (
            designs[key].cubes
            for key in hand
            if designs[key].orbital
            and building.development(self.state, self.seat, key) < len(hand)
            and self.card(key) > 3 * SPARE_CUBE
        )
        return max(needs, default=0)

    def refit(self, drive: str) -> float:
        """What a change of drive saves, on the trips that colonists ask for."""
        state = self.state
        demand = {name: state.waiting[name] + state.supply[name] for name in DESTINATIONS}
        for shuttle in self.player.shuttles:
            for name in (*shuttle.cubes[:1], *filter(None, [shuttle.colonist])):
                demand[name] += 3
        now, then = (
            sum(n * self.trip("earth", name, d) for name, n in demand.items() if n)
            for d in (self.player.drive, drive)
        )
        return SHUTTLE_ROUND * len(self.player.shuttles) * self.horizon * (now - then) / max(now, 1)

    def action_cards(self) -> dict[str, float]:
        """What each action card would earn this round."""
        state, seat, player = self.state, self.seat, self.player
        idle = [s for s in player.shuttles if s.surface or not s.cargo or self._arrived(s)]
        flights = self._ready(idle)
        fares = sorted((flight.profit for flight in flights if flight.colonist), reverse=True)
        profits = sorted((max(flight.profit, 0) for flight in flights), reverse=True)
        # Whoever launches first has the pick of the waiting colonists.
        at_stake = 0 if state.order[0] == seat else sum(fares[: len(idle)]) * _FIRST_PICK
        subsidy = 2 if state.subsidy_fund else 0
        return {
            "influence": influence.income(state, seat) + subsidy + at_stake,
            "survey": self._survey(),
            "research": self._research(),
            "build": self._build(),
            "launch": sum(profits[: len(idle)]),
        }

    def _survey(self) -> float:
        player, sites = self.player, self.game.sites(self.player.claim)
        fresh = [max(self.cube(cube, "moon") - 1, 0) for cube in DESTINATIONS if cube != "moon"]
        known = [worth for site in sites for worth, _ in self.box(site)]
        usual = sum(fresh) / len(fresh)
        best = sorted([*known, usual, usual])[-2:]
        backlog = sum(map(len, player.warehouses.values()))
        # Cubes mined together tend to share a shuttle, which the price of one leaves out.
        return _SHARING * sum(best) / (1 + backlog / 6) if player.cash > 1 else 0

    def _arrived(self, shuttle: Shuttle) -> bool:
        body = self.state.body_at(shuttle.space)
        return body in self.goals(shuttle.colonist or shuttle.cubes[0])

    def _ready(self, idle: list[Shuttle]) -> list[Flight]:
        # Shuttles that have arrived will be empty by the time of the launch.
        after = self.state.copy()
        for number, shuttle in enumerate(self.player.shuttles, 1):
            if shuttle.space and shuttle in idle:
                after.players[self.seat].put(number, Shuttle(None, shuttle.space))
                after.players[self.seat].cash += self.game.options.delivery_fee * shuttle.cargo
        return Outlook(after, self.seat, self.style).flights()

    def _research(self) -> float:
        track = self.game.pack.track.drives
        at = track.index(self.player.drive)
        refit = max(self.refit(drive) for drive in track[max(at - 1, 0) : at + 2])
        if not self.style.equipment or self.horizon < 2:
            return refit
        best = max(map(self.prospect, self.state.row), default=0)
        # Part of a card's worth is owed to the Build that it still needs.
        backlog = max(len(self.player.hand) - 3, 0)
        return _RESEARCH_SHARE * (best + SPARE_CARD) / (1 + backlog / 2) + refit

    def _build(self) -> float:
        best: dict[str, float] = {}
        for action in building.actions(self.state, self.seat) if self.style.equipment else ():
            if isinstance(action, do.Build):
                worth = self.card(action.design, action.location)
                best[action.design] = max(worth, best.get(action.design, 0))
        cards, total = len(self.player.hand), 0.0
        for design in sorted(best, key=lambda key: -best[key]):
            if cards > 1:
                cards -= 1 + building.development(self.state, self.seat, design)
                total += best[design]
        return total * (0.6 if self.horizon > 1 else 1)

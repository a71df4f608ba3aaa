"""What to launch, and what each launch would bring."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pbgames.escape_velocity.bot.equipment import NO_RESERVE, Reserve
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATION_OF, DESTINATIONS
from pbgames.escape_velocity.position.pieces import Cubes, minus
from pbgames.escape_velocity.rules import cargo, launching, shuttles

_MOST_WEIGHED = 6  # Of the cubes in a warehouse, since loads multiply.


class Flight(NamedTuple):
    """`shuttle` may have to come to the location first. `cubes` are those still to be loaded."""

    profit: float
    rounds: float
    shuttle: int
    location: str
    cubes: Cubes
    colonist: str


def flights(outlook: Outlook, reserve: Reserve = NO_RESERVE) -> list[Flight]:
    player = outlook.player
    found: list[Flight] = []
    empty, landed = [], set()
    for number, shuttle in enumerate(player.shuttles, 1):
        if not shuttle.cubes and not shuttle.colonist:
            empty.append(number)
        elif shuttle.surface:
            landed.add(shuttle.surface)
    for location in outlook.game.sites(player.claim):
        has_cargo = location == "earth" or location in player.warehouses
        if location in landed or (empty and has_cargo):
            pad = _Pad(outlook, location, empty, reserve)
            if pad.cost <= outlook.funds:
                found += pad.mixed_loads() if outlook.weights.packs > 0 else pad.plain_loads()
    return found


class _Pad:
    """The launches from one location, with the shuttle that is readiest for them."""

    def __init__(self, outlook: Outlook, location: str, empty: list[int], reserve: Reserve) -> None:
        self.outlook, self.location, self.state = outlook, location, outlook.state
        self.number, self.cost = self._readiest(empty)
        self.shuttle = outlook.player.shuttles[self.number - 1]
        self.room = cargo.capacity(self.state, outlook.seat) - self.shuttle.cargo
        held = outlook.player.warehouses.get(location, ()) if outlook.weights.cubes > 0 else ()
        self.stored = [cube for cube in held if cube != DESTINATION_OF[location]]
        if reserve.site == location and not reserve.orbital:
            self.room = min(self.room, max(len(held) - reserve.cubes, 0) + (location == "earth"))
            self.stored = self.stored if len(held) > reserve.cubes else []
        self.boards = location == "earth" and outlook.weights.colonists > 0
        self._fuels: dict[tuple[int, int], int | None] = {}

    def _readiest(self, empty: list[int]) -> tuple[int, int]:
        """A shuttle, and the cost of having it here."""
        outlook, location, fleet = self.outlook, self.location, self.outlook.player.shuttles
        if here := [n for n, shuttle in enumerate(fleet, 1) if shuttle.surface == location]:
            return min(here, key=empty.__contains__), 0
        if outlook.weights.packs > 0:
            orbit = self.state.sky[BODY_OF[location]]
            if above := [n for n in empty if fleet[n - 1].space == orbit]:
                return above[0], 0
        spare = min(empty, key=lambda n: fleet[n - 1].surface == "earth")
        return spare, shuttles.price(self.state, outlook.seat, location)

    def _fuel(self, cubes: int, riders: int) -> int | None:
        """None for a load that may not lift off."""
        if (cubes, riders) not in self._fuels:
            state, seat, load = self.state, self.outlook.seat, (self.location, cubes, riders)
            is_barred = not (cubes or riders) or (
                state.game.overrides and launching.cargo_refusal(state, seat, *load)
            )
            self._fuels[cubes, riders] = (
                None if is_barred else launching.quote(state, seat, load)[0]
            )
        return self._fuels[cubes, riders]

    def _other_costs(self, fuel: int, fare: int, loaded: Cubes) -> float:
        """A share that must be sold, and what the cubes would have scored where they were."""
        outlook, cost = self.outlook, 0.0
        if self.cost > outlook.player.cash or fuel + self.cost > outlook.player.cash + fare:
            cost += outlook.prices.share() - outlook.game.pack.money.stock_sale
        for cube in loaded:
            cost += outlook.prices.cube(cube, self.location, is_held=True)
        return cost

    def plain_loads(self) -> list[Flight]:
        """The best load for each destination."""
        shuttle, wanted = self.shuttle, set(self.stored)
        if self.boards:
            wanted.update([name for name, waiting in self.state.waiting.items() if waiting])
        if shuttle.cargo:
            wanted = {shuttle.colonist or shuttle.cubes[0]}
        wanted.discard(DESTINATION_OF[self.location])
        return [flight for name in sorted(wanted) if (flight := self._plain_load(name))]

    def _plain_load(self, destination: str) -> Flight | None:
        outlook, shuttle, state = self.outlook, self.shuttle, self.state
        rounds, body = outlook.trips[self.location, destination], BODY_OF.get(destination)
        boards = self.boards and not shuttle.colonist and self.room > 0
        colonist = destination if boards and state.waiting[destination] else ""
        riders = 1 if colonist or shuttle.colonist else 0
        fare = launching.fare(state, outlook.seat, colonist) if colonist else 0
        fee = outlook.fee(destination) if riders else 0
        rent = outlook.weights.shuttle_round if riders else outlook.rent
        extra = [cube for cube in self.stored if BODY_OF.get(cube) == body]
        best, fewest = None, 0 if riders or shuttle.cubes else 1
        for taken in range(fewest, min(len(extra), self.room - bool(colonist)) + 1):
            loaded = tuple(extra[:taken])
            cubes = shuttle.cubes + loaded
            fuel = self._fuel(len(cubes), riders)
            if fuel is None or fuel + self.cost > outlook.funds + fare:
                continue
            sales = 0.0
            for at, cube in enumerate(cubes):
                sales += outlook.price(cube, cubes[:at].count(cube))
            profit = fare + outlook.in_time(rounds) * (sales + fee) - fuel - self.cost
            profit -= rent * min(rounds, outlook.horizon)
            profit -= self._other_costs(fuel, fare, loaded)
            if best is None or profit >= best.profit:
                best = Flight(profit, rounds, self.number, self.location, loaded, colonist)
        return best

    def mixed_loads(self) -> Iterator[Flight]:
        """The best load, then the best of what it leaves, and so on."""
        waiting = self.state.waiting if self.boards and not self.shuttle.colonist else {}
        riders = ["", *(name for name in DESTINATIONS if waiting.get(name) and self.room > 0)]
        weighed = self.stored[:_MOST_WEIGHED]
        options = [
            flight
            for colonist in riders
            for size in range(min(self.room - bool(colonist), len(weighed)) + 1)
            for cubes in dict.fromkeys(itertools.combinations(weighed, size))
            if (flight := self._mixed_load(cubes, colonist)) and flight.profit > 0
        ]
        left, queue = tuple(weighed), Counter(waiting)
        for flight in sorted(options, reverse=True):
            while all(flight.cubes.count(cube) <= left.count(cube) for cube in flight.cubes):
                if flight.colonist and not queue[flight.colonist]:
                    break
                yield flight
                if self.shuttle.cargo:
                    return
                queue[flight.colonist] -= 1
                for cube in flight.cubes:
                    left = minus(left, cube)

    def _mixed_load(self, loaded: Cubes, colonist: str) -> Flight | None:
        outlook, weights, shuttle = self.outlook, self.outlook.weights, self.shuttle
        rider, cubes = colonist or shuttle.colonist, shuttle.cubes + loaded
        fuel = self._fuel(len(cubes), 1 if rider else 0)
        fare = launching.fare(self.state, outlook.seat, colonist) if colonist else 0
        if fuel is None or fuel + self.cost > outlook.funds + fare:
            return None
        if rider:  # It collects what waits for it in orbit.
            above = outlook.player.orbits.get(BODY_OF[self.location], ()).count(rider)
            cubes += (rider,) * min(above, self.room - len(loaded) - bool(colonist))
        profit = fare - fuel - self.cost - self._other_costs(fuel, fare, loaded)
        rounds, here = 0.0, self.location
        stops = dict.fromkeys((*cubes, rider) if rider else cubes)
        for stop in sorted(stops, key=lambda name: outlook.trips[self.location, name]):
            rounds, here = rounds + outlook.trips[here, stop], stop
            income = outlook.fee(stop) if stop == rider else 0
            for sold in range(cubes.count(stop)):
                income += outlook.price(stop, sold)
            profit += outlook.in_time(rounds) * income
        for cube in loaded:
            later = outlook.in_time(outlook.trips[self.location, cube] + 2)
            profit -= weights.waiting * later * outlook.price(cube, 0)
        profit += weights.denial * bool(colonist) - outlook.rent * min(rounds, outlook.horizon)
        return Flight(profit, rounds, self.number, self.location, loaded, colonist)

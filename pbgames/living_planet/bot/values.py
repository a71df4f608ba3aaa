"""What buildings and squares are worth to a seat, all in MC."""

import math
from collections.abc import Iterable

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.holdings import Holdings
from pbgames.living_planet.bot.standing import UNIT_PRICE
from pbgames.living_planet.components.pack import (
    CONNECTING,
    FACES,
    BuildingEntry,
    HexagonEntry,
    SquareEntry,
)
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.rules.action_phase import constructing, pipelines, upkeep
from pbgames.living_planet.rules.twists import exploration

GOAL = 25.0  # A building that the scenario's victory asks for.
AT_RISK = 0.4  # The chance that a building which is hit is never won back.
_SELLING = ("outpost", "trading-office", "warehouse", "refinery")
_PLAIN = HexagonEntry(name="", set="base", edges="DDDDDD", squares=(), basis="stand-in")


class Outlook(Holdings):
    """One seat's estimates for the rest of the game."""

    def claim(self, hexagon: str, without: str = "") -> float:
        """One more piece on a Special Location, not counting the unit `without`."""
        state = self.state
        if hexagon not in state.setup.locations:
            return 0
        pieces = exploration.pieces(state, hexagon)
        if without and state.units[self.seat][without].hexagon == hexagon:
            pieces[self.seat] -= 1
        own = pieces.pop(self.seat)
        behind = max([1, *pieces]) - own
        share = 1 if behind == 1 else 0.3 if behind >= 0 else 0.1
        return share * state.game.pack.points.location * self.point / (1 + self.turns / 4)

    def income(self, entry: BuildingEntry, number: int) -> float:
        """What a building would bring in by the end, if nothing hit it."""
        state, turns, role = self.state, self.turns, entry.role
        if role == "factory":
            return self._produce(entry, number)
        if role in _SELLING and self.plans:
            return self.market_gain(entry)
        income = 0.0
        match role:
            case "salt":
                income = self.odds.triggers(number) * (3 + turns + 2 * sum(state.salt.values()))
                if self.coin < 0:  # Its sales are the only ones that cannot be declined.
                    return -income
            case "crystal":
                income = turns * UNIT_PRICE / 3
            case "outpost" | "trading-office" | "warehouse" | "recycling":
                income = 0.35 * turns * len(self.products)
            case "forecast":
                income = self.weights.forecast * turns
            case "spaceport" | "seaport" | "garage" | "forgotten-spaceport":
                income = self.weights.base * turns
            case "refinery" | "storage":
                income = 2.5 * turns
        return income * self.solvency

    def _produce(self, entry: BuildingEntry, number: int) -> float:
        state, resource = self.state, entry.resource
        cubes = self.odds.triggers(number) * self.prices.output(entry)
        if self.plans:
            income = cubes * self.cube_made(resource)
        else:
            usual = (UNIT_PRICE + state.prices[resource]) / 2
            price = state.setup.locked.get(resource, usual) + self.prices.edge(resource)
            alike = 1.1 if resource in self.products else 1
            income = cubes * price * (self.turns / (self.turns + 1)) * alike * self.solvency
        if self.prices.rescored:
            wanted, wage = self.wages(resource)
            income = max(income, min(cubes, state.pool[resource]) * self.prices.cube(resource))
            income += 0 if resource in self.products else min(cubes, wanted) * wage
        return income

    def worth(
        self,
        entry: BuildingEntry,
        number: int,
        hexagon: HexagonEntry,
        ground: str = "desert",
        site: str = "",
    ) -> float:
        """Income and points, less what cataclysms are likely to take of both."""
        weights, key = self.weights, (id(entry), number, self.prices.rescored and site)
        if (whole := self.known.get(key)) is None:
            goal = GOAL if entry.name in self.wanted else 0
            income = self.income(entry, number) * weights.income
            whole = self.known[key] = income + self.prices.building(entry, site, self.plans) + goal
        value = self._risked(whole, self.feared(hexagon, entry.against, ground))
        return value + self._protection(entry.against) if entry.against else value

    def _risked(self, whole: float, hits: float) -> float:
        untended = whole * math.exp(-hits / max(0.1, self.weights.frailty))
        return max(untended, whole - hits * self.weights.upkeep)

    def _protection(self, kind: str) -> float:
        """What being shielded from a type saves. Only a planner values a shield that it has."""
        if kind in self.shields and not self.plans:
            return 0
        if (worth := self.known.get(key := ("shield", kind))) is None:
            worth = self.weights.shield_later * max(0, self.turns - 3)
            for site, building in self.own.items():
                for danger, times, _ in self.odds.dangers(self.hexagon_of(site), "desert"):
                    if danger == kind:
                        worth += self.weights.shield * times
                        worth += AT_RISK * min(1, times) * self.prize(building.entry)
            worth = self.known[key] = self.weights.fear * worth
        return worth

    def prize(self, entry: BuildingEntry) -> float:
        """What a building scores beyond the book, and so is worth more care."""
        return max(0, self.prices.building_premium(entry)) if self.prices.rescored else 0

    def building(self, site: str) -> float:
        if (worth := self.known.get(site)) is None:
            _, number, entry = self.state.buildings[site]
            if entry.role in CONNECTING and not pipelines.feeders(self.state, site):
                return 0
            worth = self.worth(entry, number, self.hexagon_of(site), self.ground(site), site)
            self.known[site] = worth
        return worth

    def cost(self, kind: str, instead: str = "") -> float:
        if (cost := self.known.get(key := ("cost", kind, instead))) is None:
            price = constructing.price(self.state, self.seat, kind, instead)
            cost = self.coin * price.pop(MONEY)
            for good, number in price.items():
                held = self.plans and self.screen[good] >= number
                cost += number * (self.keeping(good) if held else self.state.prices[good])
            self.known[key] = cost
        return cost

    def construction(self, kind: str, number: int, site: str, instead: str = "") -> float:
        state, entry, cost = self.state, self.state.setup.kinds[kind], self.cost(kind, instead)
        if entry.role in CONNECTING and not self._can_feed(entry.resource, site):
            return -abs(cost)
        hexagon, _, square = state.planet.sites[site]
        wasteful = square.resources and entry.role != "factory"
        wasted = self.weights.waste * self.turns if wasteful else 0
        worth = self.worth(entry, number, state.planet.tiles[hexagon].entry, square.terrain, site)
        if entry.role != "factory":
            cost -= self.relief(-entry.money)
        return worth + self.claim(hexagon) - cost - wasted

    def _can_feed(self, resource: str, site: str) -> bool:
        state = self.state
        if not state.setup.scenario.supply.pipelines:
            return False
        cash = self.screen.get(state.game.pack.pipelines.paid_in, 0)
        for other in state.control:
            entry = state.buildings[other].entry
            if entry.role == "factory" and entry.resource == resource:
                ends = sorted((site, other))
                size = state.planet.route(*ends).size
                affordable = size and pipelines.cost(state, size) <= cash
                if affordable and not pipelines.route_refusal(state, *ends):
                    return True
        return False

    @lazy
    def _candidates(self) -> list[tuple[BuildingEntry, int, float]]:
        """The Factories and the wanted buildings that are left, each with a number and a price."""
        state, highest = self.state, FACES[-1] if self.plans else 3
        return [
            (entry, number, self.coin * constructing.money_cost(state, self.seat, kind))
            for kind, entry in state.setup.kinds.items()
            if entry.role == "factory" or entry.name in self.wanted
            for number in constructing.numbers_left(state, kind, highest)[:1]
        ]

    @lazy
    def projects(self) -> list[tuple[BuildingEntry, float]]:
        """The buildings with materials that it lacks, and their gain on a safe square."""
        state = self.state
        held = {state.buildings[site].kind for site in state.held(self.seat)}
        return [
            (entry, self.worth(entry, 0, _PLAIN) - self.cost(kind))
            for kind, entry in state.setup.kinds.items()
            if len(entry.materials) == 1 and kind not in held and entry.role != "factory"
        ]

    @lazy
    def _any_square(self) -> float:
        if not (self.weights.plot and self.turns):
            return 0.5
        gains = [
            (gain - self.weights.labour) * (1 if self._has_material(entry) else 0.4)
            for entry, gain in self.projects
        ]
        return max(0.5, self.weights.plot * max(gains, default=0))

    def _has_material(self, entry: BuildingEntry) -> bool:
        return all(self.screen[good] or good in self.products for good in entry.materials)

    def promise(self, hexagon: HexagonEntry, square: SquareEntry) -> float:
        """The gain from the best building on a square, built next turn."""
        if self.rules.rough_mountains and square.terrain == "mountain":
            return 0
        best, turns = self._any_square, self.turns
        if square.resources or self.wanted:
            for entry, number, price in self._candidates:
                if entry.suits(square):
                    worth = self.worth(entry, number, hexagon, square.terrain)
                    best = max(best, worth * turns / (turns + 1) - price - self.weights.labour)
        return best

    def fresh(self, name: str) -> float:
        """What a hexagon that is not yet on the map has to offer."""
        if (worth := self.known.get(key := ("fresh", name))) is None:
            pack = self.state.game.pack
            hexagon = pack.hexagons[name]
            worth = self.known[key] = self._diminishing(
                self.worth(pack.buildings[s.printed], s.number, hexagon)
                if s.printed
                else self.promise(hexagon, s)
                for s in hexagon.squares
            )
        return worth

    def prospects(self, hexagon: str, unit_kind: str) -> float:
        """What a unit could do in a hexagon: build, or take over what is abandoned."""
        if (worth := self.known.get(key := ("prospects", hexagon, unit_kind))) is None:
            state, gains = self.state, []
            tile = state.planet.tiles[hexagon]
            for site in tile.sites:
                square = state.planet.sites[site].square
                if (unit_kind, square.terrain) in state.setup.barred:
                    continue
                if site not in state.buildings:
                    if not state.closed_by(site):
                        gains.append(self.promise(tile.entry, square))
                elif site not in state.control and site not in state.occupants:
                    kind = state.buildings[site].kind
                    if not upkeep.twin_refusal(state, self.seat, kind):
                        gains.append(self.building(site) - 3)
            worth = self.known[key] = self._diminishing(gains)
        return worth

    def _diminishing(self, gains: Iterable[float]) -> float:
        """Only one thing is built a turn, so each further chance counts for less."""
        total, share = 0.0, 1.0
        for gain in sorted(gains, reverse=True):
            if gain > 0:
                total, share = total + gain * share, share * self.weights.further
        return total

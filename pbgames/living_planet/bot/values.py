"""What the heuristic bot thinks things are worth, all in MC."""

import math
from collections.abc import Iterable

from pbgames.living_planet.components.pack import (
    COLOURS,
    CONNECTING,
    FACES,
    BuildingEntry,
    HexagonEntry,
    SquareEntry,
)
from pbgames.living_planet.components.planet import TERRAINS, Cell, Die
from pbgames.living_planet.components.scenario import BASE_RESOURCES
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cataclysms, production, scoring
from pbgames.living_planet.rules.action_phase import constructing, market, pipelines, upkeep
from pbgames.living_planet.rules.twists import exploration

UNIT_PRICE = 5.0  # What a resource is expected to fetch, some turns from now.
HIT = 4.0  # The usual loss from one hit on a chip or a unit.
GOAL = 25.0  # A building that the scenario's victory asks for.


class Outlook:
    """One seat's estimates for the rest of the game."""

    def __init__(self, state: Position, seat: int) -> None:
        self.state, self.seat = state, seat
        self.screen = state.screens[seat]
        planned = state.setup.turns or max(10, state.round + 2)
        self.turns = 0 if state.ending else max(0, planned - state.round)
        self.rules, self.victory = state.setup.special, state.setup.scenario.endings.victory
        self.point = state.game.pack.points.money_per_point if self.victory == "points" else 0
        if not self.rules.money_points:
            self.point *= 4  # Money is then only a means.
        self.barred = state.setup.barred
        self.wanted = {
            state.game.pack.buildings[kind].name
            for kinds in scoring.missing(state, seat)
            for kind in kinds
        }
        self.own = {s: b for s, b in state.buildings.items() if state.control.get(s) == seat}
        self.roles = {building.entry.role for building in self.own.values()}
        self.shields = {building.entry.against for building in self.own.values()}
        self._squares: dict[tuple[str, str], float] = {}
        # Where emptying the bank is the goal, its running short is nothing to allow for.
        self.bank = math.inf if self.victory == "empty-bank" else state.bank
        self.solvency = min(1, self.bank / max(1, self._claims_on_bank()))

    def _claims_on_bank(self) -> float:
        """What all the players are likely to ask of the bank from now on."""
        state, stock = self.state, self.state.setup.stock
        unsold = sum(stock[r] - state.pool[r] - state.exhausted.count(r) for r in state.prices)
        sources = sum(state.buildings[s].entry.role in ("factory", "salt") for s in state.control)
        made = self.turns * (sources + len(state.pipelines)) * len(COLOURS) / len(FACES)
        return UNIT_PRICE * (unsold + made)

    def unless_last_turn(self, worth: float) -> float:
        """For what is of use only in a later turn."""
        return worth if self.turns else 0

    def takings(self, number: int, price: float) -> float:
        """What the bank cannot pay is lost."""
        return min(number * price, self.bank)

    def comes_up(self, colour: int, value: int) -> float:
        """How often one die will show this value. Spent cards are public, so they are counted."""
        state, hand = self.state, self.state.hands[colour]
        soon = state.dice[colour] == value and colour in state.order[state.resolved + 1 :]
        from_hand = min(self.turns, len(hand))
        in_this_hand = from_hand / len(hand) if value in hand else 0
        return soon + in_this_hand + (self.turns - from_hand) / len(FACES)

    def triggers(self, value: int) -> float:
        return sum(self.comes_up(colour, value) for colour in range(len(COLOURS)))

    def hits(self, hexagon: HexagonEntry, also_shielded: str = "", ground: str = "desert") -> float:
        """How many are to come. A Lethal one counts twice."""
        types, total = self.state.game.pack.cataclysms, 0.0
        for kind, colour, value in hexagon.cataclysms:
            force = self.state.setup.force(kind)
            spared = kind in self.shields or kind == also_shielded or force == "minor"
            if not spared and ground in types[kind].squares:
                surges = self.turns / 2 if self.rules.maelstrom else 0
                times = self.comes_up(COLOURS.index(colour), value) + surges
                total += times * (2 if force == "lethal" else 1)
        return total

    def hexagon_of(self, site: str) -> HexagonEntry:
        planet = self.state.planet
        return planet.tiles[planet.sites[site].hexagon].entry

    def ground(self, site: str) -> str:
        return self.state.planet.sites[site].square.terrain

    def passable(self, kind: str, hexagon: str, cell: Cell) -> bool:
        planet = self.state.planet
        edge = planet.tiles[hexagon].edges[planet.side(hexagon, cell)]
        return (kind, TERRAINS[edge]) not in self.barred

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

    def set_bonus(self, resource: str, change: int) -> float:
        """What holding `change` more of a resource does for the sets that score at the end."""
        if not self.rules.set_points or self.turns > 4:
            return 0

        def sets(by: int) -> float:
            held = [self.screen.get(r, 0) + (by if r == resource else 0) for r in BASE_RESOURCES]
            lacking = held.count(min(held))
            return min(held) + (0.6**lacking if lacking <= self.turns + 1 else 0)

        return (sets(change) - sets(0)) * self.rules.set_points * self.point

    def income(self, entry: BuildingEntry, number: int) -> float:
        """What a building would bring in by the end, if nothing hit it."""
        state, turns = self.state, self.turns
        factories = [b.entry.resource for b in self.own.values() if b.entry.role == "factory"]
        saleable = turns / (turns + 1)
        match entry.role:
            case "factory":
                usual = (UNIT_PRICE + state.prices[entry.resource]) / 2
                price = state.setup.locked.get(entry.resource, usual)
                alike = 1.1 if entry.resource in factories else 1
                return self.triggers(number) * price * saleable * alike
            case "salt":
                return self.triggers(number) * (3 + turns + 2 * sum(state.salt.values()))
            case "crystal":
                return turns * UNIT_PRICE / 3
            case "outpost" | "trading-office" | "warehouse" | "recycling":
                return 0.35 * turns * len(factories)
            case "forecast" | "spaceport" | "seaport" | "garage" | "forgotten-spaceport":
                return 0.4 * turns
            case "refinery" | "storage":
                return 2.5 * turns
        return 0

    def worth(
        self, entry: BuildingEntry, number: int, hexagon: HexagonEntry, ground: str = "desert"
    ) -> float:
        """Income and points, less what cataclysms are likely to take of both."""
        hits = self.hits(hexagon, entry.against, ground)
        points = entry.points * self.point if self.rules.building_points else 0
        goal = GOAL if entry.name in self.wanted else 0
        whole = self.income(entry, number) * self.solvency + points + goal
        value = max(whole * math.exp(-hits / 1.5), whole - hits * HIT * 1.5)
        if entry.against and entry.against not in self.shields:
            exposed = (self.hexagon_of(site) for site in self.own)
            value += 1.5 * HIT * sum(self.hits(h) - self.hits(h, entry.against) for h in exposed)
        return value

    def building(self, site: str) -> float:
        building = self.state.buildings[site]
        if building.entry.role in CONNECTING and not pipelines.feeders(self.state, site):
            return 0
        return self.worth(building.entry, building.number, self.hexagon_of(site), self.ground(site))

    def construction(self, kind: str, number: int, site: str, instead: str = "") -> float:
        state, entry = self.state, self.state.setup.kinds[kind]
        price = constructing.price(state, self.seat, kind, instead)
        cost = sum(n * state.prices.get(good, 1) for good, n in price.items())
        if entry.role in CONNECTING and not self._can_feed(entry.resource, site):
            return -cost
        shown = state.planet.sites[site].square.resources
        wasted = 0.4 * self.turns if shown and entry.role != "factory" else 0
        worth = self.worth(entry, number, self.hexagon_of(site), self.ground(site))
        return worth + self.claim(state.planet.sites[site].hexagon) - cost - wasted

    def _can_feed(self, resource: str, site: str) -> bool:
        state = self.state
        if not state.setup.scenario.supply.pipelines:
            return False
        cash = self.screen.get(state.game.pack.pipelines.paid_in, 0)
        for other in state.control:
            entry, ends = state.buildings[other].entry, sorted((site, other))
            if entry.role == "factory" and entry.resource == resource:
                size = state.planet.route(*ends).size
                affordable = size and pipelines.cost(state, size) <= cash
                if affordable and not pipelines.route_refusal(state, *ends):
                    return True
        return False

    def promise(self, hexagon: HexagonEntry, square: SquareEntry) -> float:
        """The gain from the best Factory on a square, built next turn."""
        if self.rules.rough_mountains and square.terrain == "mountain":
            return 0
        gains = [
            self.worth(entry, number, hexagon, square.terrain) * self.turns / (self.turns + 1)
            - entry.money
            for kind, entry in self.state.setup.kinds.items()
            if (entry.role == "factory" or entry.name in self.wanted) and entry.suits(square)
            for number in constructing.numbers_left(self.state, kind, 3)[:1]
        ]
        return max([0.5, *gains])

    def fresh(self, hexagon: HexagonEntry) -> float:
        """What a hexagon that is not yet on the map has to offer."""
        entries = self.state.game.pack.buildings
        return _diminishing(
            self.worth(entries[s.printed], s.number, hexagon)
            if s.printed
            else self.promise(hexagon, s)
            for s in hexagon.squares
        )

    def prospects(self, hexagon: str, unit_kind: str) -> float:
        """What a unit could do in a hexagon: build, or take over what is abandoned."""
        if (hexagon, unit_kind) not in self._squares:
            state, gains = self.state, []
            tile = state.planet.tiles[hexagon]
            for site in tile.sites:
                if (unit_kind, self.ground(site)) in self.barred:
                    continue
                if site not in state.buildings:
                    if not state.closed_by(site):
                        gains.append(self.promise(tile.entry, state.planet.sites[site].square))
                elif site not in state.control and site not in state.occupants:
                    kind = state.buildings[site].kind
                    if not upkeep.twin_refusal(state, self.seat, kind):
                        gains.append(self.building(site) - 3)
            self._squares[hexagon, unit_kind] = _diminishing(gains)
        return self._squares[hexagon, unit_kind]

    def keeping(self, resource: str) -> float:
        """A unit in hand: worth less the fewer Trades are left to sell it in."""
        state = self.state
        types = sum(self.screen[other] > 0 for other in state.setup.resources)
        spare = self.turns - (0 if "outpost" in self.roles else types - 1)
        if spare <= 0:
            return 0
        glut = self.screen[resource] >= 4 or state.pool[resource] <= 1
        usual = state.setup.locked.get(resource, UNIT_PRICE)
        return usual * min(0.7, 0.25 * spare) * (0.6 if glut else 1) * self.solvency

    def sale(self, resource: str, most: int, change: int = 0) -> float:
        """The gain from selling now, after the price has moved by `change`."""
        state, held = self.state, self.screen[resource]
        price, track = state.prices[resource], state.game.pack.market
        if price + change > track.highest:
            return self.profit(held, resource, price + change - track.highest)
        fetched = market.sale_price(state, self.seat, resource) + max(change, track.lowest - price)
        number = held if "warehouse" in self.roles else min(held, most)
        return self.profit(number, resource, fetched)

    def profit(self, number: int, resource: str, price: float) -> float:
        gain = self.takings(number, price) - number * self.keeping(resource)
        return gain + self.set_bonus(resource, -number)

    def production(self, value: int) -> float:
        """This seat's gain from a die, less half of what its rivals get."""
        state = self.state
        sites = production.triggered(state, value)
        gain = sum(
            claim.number * state.prices[claim.resource] * self._side(claim.seat)
            for claim in production.claims(state, sites)
        )
        for site in sites:
            if state.buildings[site].entry.role == "salt":
                takings = self.takings(*production.salt_sale(state, site))
                gain += takings * self._side(state.control[site])
        return gain

    def _side(self, seat: int | None) -> float:
        return 1 if seat == self.seat else 0 if seat is None else -0.5

    def damage(self, die: Die, hexagon: str) -> float:
        state, loss = self.state, 0.0
        icons = [icon for icon in state.planet.cataclysms.get(die, ()) if icon[0] == hexagon]
        for struck, kind, lethal in cataclysms.reach(state, icons):
            sites, units = cataclysms.targets(state, struck, kind, lethal)
            owners = [*map(state.control.get, sites), *(seat for seat, _ in units)]
            loss += HIT * (2 if lethal else 1) * sum(map(self._side, owners))
        return loss

    def cataclysm(self, die: Die) -> float:
        losses = [self.damage(die, hexagon) for hexagon in cataclysms.matching(self.state, die)]
        return min(losses) if cataclysms.is_choice(self.state, die) else sum(losses)


def _diminishing(gains: Iterable[float]) -> float:
    """Only one thing is built a turn, so each further chance counts for less."""
    best_first = sorted(gains, reverse=True)
    return sum(gain * 0.4**rank for rank, gain in enumerate(best_first) if gain > 0)

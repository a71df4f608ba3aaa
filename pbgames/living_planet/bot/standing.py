"""What a seat has, and what the dice will do to it."""

import math
from typing import Any

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.odds import odds_of
from pbgames.living_planet.bot.prices import Prices
from pbgames.living_planet.bot.weights import LivingPlanetWeights
from pbgames.living_planet.components.pack import COLOURS, FACES, HexagonEntry
from pbgames.living_planet.components.pieces import MONEY, Building
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import scoring

UNIT_PRICE = 5.0  # What a resource is expected to fetch, some turns from now.
HIT = 4.0  # The usual loss from one hit on a chip or a unit.


class Standing:
    """It lasts for one decision, so whatever is worked out is kept."""

    def __init__(self, state: Position, seat: int, weights: LivingPlanetWeights) -> None:
        self.state, self.seat, self.weights = state, seat, weights
        self.screen, self.plans = state.screens[seat], weights.plans > 0
        planned = state.setup.turns or max(10, state.round + 2)
        self.turns = 0 if state.ending else max(0, planned - state.round)
        self.rules, self.victory = state.setup.special, state.setup.scenario.endings.victory
        self.prices = Prices(state, seat, self.turns)
        self.point, self.coin = self.prices.point, self.prices.coin
        self.odds = odds_of(state, self.turns, weights.alert)
        self.rivalry = 0.5 + weights.spite / max(1, len(state.seats) - 1)
        # Where emptying the bank is the goal, its running short is nothing to allow for.
        self.bank = math.inf if self.victory == "empty-bank" else state.bank
        self.known: dict[Any, float] = {}

    @lazy
    def own(self) -> dict[str, Building]:
        control, seat = self.state.control, self.seat
        return {s: b for s, b in self.state.buildings.items() if control.get(s) == seat}

    @lazy
    def roles(self) -> set[str]:
        return {building.entry.role for building in self.own.values()}

    @lazy
    def shields(self) -> set[str]:
        return {building.entry.against for building in self.own.values()}

    @lazy
    def products(self) -> list[str]:
        """The resource of each of its Factories."""
        return [b.entry.resource for b in self.own.values() if b.entry.role == "factory"]

    @lazy
    def wanted(self) -> set[str]:
        """The names of the buildings that the scenario's victory still asks for."""
        if not self.state.setup.scenario.endings.goal:
            return set()
        entries, missing = self.state.game.pack.buildings, scoring.missing(self.state, self.seat)
        return {entries[kind].name for kinds in missing for kind in kinds}

    @lazy
    def solvency(self) -> float:
        """The share of later sales that the bank will pay for, and that a seat would want."""
        if self.coin < 0:
            return 0
        state, stock = self.state, self.state.setup.stock
        unsold = sum([stock[r] - state.pool[r] - state.exhausted.count(r) for r in state.prices])
        sources = sum([state.buildings[s].entry.role in ("factory", "salt") for s in state.control])
        made = self.turns * (sources + len(state.pipelines)) * len(COLOURS) / len(FACES)
        return min(1, self.bank / max(1, self.weights.thrift * UNIT_PRICE * (unsold + made)))

    def side(self, seat: int | None) -> float:
        """What a gain for this seat is worth."""
        return 1 if seat == self.seat else 0 if seat is None else -self.rivalry

    def unless_last_turn(self, worth: float) -> float:
        """For what is of use only in a later turn."""
        return worth if self.turns else 0

    def takings(self, number: float, price: float) -> float:
        """What the bank cannot pay is lost."""
        return self.coin * min(number * price, self.bank)

    def poor(self) -> bool:
        return self.screen[MONEY] < 8 and self.turns > 2

    def relief(self, money: float) -> float:
        """What a sum adds by letting it build again. It is negative for a sum that is spent."""
        if self.turns < 3 or self.coin < 0:
            return 0
        held, needed = self.screen[MONEY], self.weights.purse
        return self.weights.hunger * (min(needed, held + money) - min(needed, held))

    def hexagon_of(self, site: str) -> HexagonEntry:
        planet = self.state.planet
        return planet.tiles[planet.sites[site].hexagon].entry

    def ground(self, site: str) -> str:
        return self.state.planet.sites[site].square.terrain

    def hits(self, hexagon: HexagonEntry, also_shielded: str = "", ground: str = "desert") -> float:
        """How many are to come."""
        total, shields = 0.0, self.shields
        for kind, times, _ in self.odds.dangers(hexagon, ground):
            if kind not in shields and kind != also_shielded:
                total += times
        return total * max(0, self.weights.fear)

    def feared(self, hexagon: HexagonEntry, also_shielded: str, ground: str) -> float:
        """The hits, less those that a Protective building may yet come in time for."""
        hits = self.hits(hexagon, also_shielded, ground)
        if self.weights.shield_hope:
            for kind, times, soon in self.odds.dangers(hexagon, ground):
                if kind != also_shielded:
                    hits -= self._hopes.get(kind, 0) * max(0, times - soon)
        return max(0, hits)

    @lazy
    def _hopes(self) -> dict[str, float]:
        """One is likelier to be built against a type that threatens other buildings too."""
        threats = [kind for site in self.own for kind, *_ in self.hexagon_of(site).cataclysms]
        hope = self.weights.shield_hope * min(1, self.turns / 8)
        return {
            entry.against: hope * min(1, 0.5 + 0.25 * threats.count(entry.against))
            for entry in self.state.setup.kinds.values()
            if entry.against and entry.against not in self.shields
        }

    def threat(self, hexagon: HexagonEntry, ground: str = "desert", inside: bool = True) -> float:
        """The chance of a hit before its next Action phase. Nothing shields the open ground."""
        dangers = self.odds.dangers(hexagon, ground)
        return min(1, sum([p for kind, _, p in dangers if not (inside and kind in self.shields)]))

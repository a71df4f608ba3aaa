"""What things score and yield under the rules in force."""

from collections.abc import Callable, Hashable

from pbgames.core.judging.prices import is_rescored, premium
from pbgames.living_planet.components.pack import CONNECTING, BuildingEntry
from pbgames.living_planet.components.pieces import MONEY, Building, Unit
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import production
from pbgames.living_planet.rules.action_phase import market

_POINTS_TRIED = 4  # Money scores in steps, so several points' worth is tried at once.
_CUBES_TRIED = 3
_EARLY = 4  # With so many turns left, a prize counts for half in choosing what to build.
_ONLY_A_MEANS = 4  # How much more a point is worth where money scores nothing.


class Prices:
    """In MC. `point` is a VP, and `coin` is an MC: 1, or -1 where money costs points."""

    def __init__(self, state: Position, seat: int, turns: int) -> None:
        self._state, self._seat = state, seat
        self._lateness = 1 / (1 + (turns / _EARLY) ** 2)
        self._known: dict[Hashable, float] = {}
        self.rescored = is_rescored(state.game)
        usual = state.game.pack.points.money_per_point
        tried = _POINTS_TRIED * usual
        points = _POINTS_TRIED * state.setup.special.money_points + self._goods(MONEY, tried)
        self.coin = -1 if points < 0 else 1
        self.point = tried / abs(points) if points else _ONLY_A_MEANS * usual
        if state.setup.scenario.endings.victory != "points":
            self.coin, self.point = 1, 0

    def _premium(self, key: Hashable, change: Callable[[Position], object]) -> float:
        if key not in self._known:
            self._known[key] = premium(self._state, self._seat, change)
        return self._known[key]

    def _goods(self, good: str, number: int) -> float:
        def gain(after: Position) -> None:
            after.screens[self._seat][good] += number

        return self._premium(good, gain) if self.rescored else 0

    def cube(self, resource: str) -> float:
        """One that is still held at the end."""
        return self._goods(resource, _CUBES_TRIED) / _CUBES_TRIED * self.point

    def building(self, entry: BuildingEntry, site: str = "", plans: bool = False) -> float:
        """On this square, or on any."""
        points = entry.points if self._state.setup.special.building_points else 0
        point, usual = self.point, self._state.game.pack.points.money_per_point
        if plans and self.coin > 0 and 0 < point < usual:
            # A planner's income is cautious. Without the usual points, it would build too little.
            point = usual + (point - usual) * self._lateness
        return points * point + self.building_premium(entry, site)

    def building_premium(self, entry: BuildingEntry, site: str = "") -> float:
        """A prize counts for less early on, or the seat would never earn the money for more."""
        if not (self.rescored and (site := site or self._any_square())):
            return 0
        points = self._premium((id(entry), site), lambda after: self._build(after, entry, site))
        if self._state.control.get(site) == self._seat:
            points -= self._premium(site, lambda after: after.control.pop(site))
        if points > 0:
            points *= self._lateness
        return points * self.point

    def _any_square(self) -> str:
        state = self._state
        empty = (site for site in state.planet.sites if site not in state.buildings)
        return next(empty, next(iter(state.planet.sites), ""))

    def _build(self, after: Position, entry: BuildingEntry, site: str) -> None:
        kind = next(kind for kind, other in after.game.pack.buildings.items() if other == entry)
        old = after.buildings.get(site)
        number = old.number if old else int(entry.role == "factory")
        after.buildings = {**after.buildings, site: Building(kind, number, entry)}
        after.put_chip(site, self._seat)
        if entry.role in CONNECTING and not after.connected(site):
            after.pipelines += ((site, next(iter(after.control))),)

    def unit(self, kind: str) -> float:
        pack = self._state.game.pack
        printed = {"motorized": pack.points.motorized, "ship": pack.ships.points}.get(kind, 0)
        return printed * self.point + self.unit_premium(kind)

    def unit_premium(self, kind: str) -> float:
        """Beyond the book's. With none in reserve, it is what the last one brought."""
        if not (self.rescored and self._state.landing):
            return 0
        state, seat = self._state, self._seat
        if name := state.spare_unit(seat, kind):
            unit = Unit(state.landing[0])
            return self._premium(name, lambda after: after.put_unit(seat, name, unit)) * self.point
        if (last := f"{kind}1") not in state.units[seat]:
            return 0
        return -self._premium(last, lambda after: after.put_unit(seat, last, None)) * self.point

    def pipeline_premium(self, one: str, other: str) -> float:
        def lay(after: Position) -> None:
            after.pipelines += ((one, other),)

        return self._premium((one, other), lay) * self.point if self.rescored else 0

    def output(self, entry: BuildingEntry) -> float:
        """The cubes that a Factory gives when it is triggered."""
        state = self._state
        if not (production.factory_output.overridden(state) and (site := self._any_square())):
            return 1
        if (key := ("output", id(entry))) not in self._known:
            self._build(after := state.copy(), entry, site)
            self._known[key] = production.factory_output(after, self._seat, site)
        return self._known[key]

    def markup(self, resource: str) -> float:
        """What an override adds to the price of each cube sold."""
        state, sale = self._state, market.sale_price
        if not sale.overridden(state):
            return 0
        if (key := ("markup", resource)) not in self._known:
            usual = sale.standard(state, self._seat, resource)
            self._known[key] = sale(state, self._seat, resource) - usual
        return self._known[key]

    def edge(self, resource: str) -> float:
        """The markup, less a rise that all resources share.

        The heuristic's income is hopeful already: told of such a rise, it would overbuild.
        """
        if not (markup := self.markup(resource)):
            return 0
        return markup - max(0, min(map(self.markup, self._state.setup.resources)))

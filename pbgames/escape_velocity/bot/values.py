"""One seat's judgement of time, trips, cubes and drives, in dollars."""

import functools

from pbgames.core.judging.lazy import lazy
from pbgames.escape_velocity import planner
from pbgames.escape_velocity.bot import forecast
from pbgames.escape_velocity.bot.prices import Prices, surcharge
from pbgames.escape_velocity.bot.prospects import rounds_allowed, usual_horizon
from pbgames.escape_velocity.bot.weights import EscapeVelocityWeights
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.orbits import Drive, Orbits, Space
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATION_OF, DESTINATIONS
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import claims, influence, launching, movement, shuttles, trade
from pbgames.escape_velocity.rules.abilities import ability

_NEVER = 99.0
_OVERTIME_ODDS = 0.3


class _Trips(dict[tuple[str, str], float]):
    """The usual rounds from a location to a destination, each worked out when first needed."""

    def __init__(self, orbits: Orbits, drive: Drive, sky: tuple[tuple[str, Space], ...]) -> None:
        self._orbits, self._drive = orbits, drive
        self._skies = [orbits.later(dict(sky), rounds) for rounds in (0, 7)]

    def __missing__(self, key: tuple[str, str]) -> float:
        origin, goal = ("ceres" if name == "belt" else BODY_OF[name] for name in key)
        trips = [
            planner.fastest(self._orbits, self._drive, tuple(sky.items()), sky[origin], (goal,))
            for sky in self._skies
        ]
        self[key] = sum(_NEVER if stops is None else len(stops) for stops in trips) / len(trips)
        return self[key]


_trips_on = functools.lru_cache(64)(_Trips)


@functools.lru_cache(64)
def _trips(game: Box, drive: Drive) -> _Trips:
    return _trips_on(game.orbits, drive, tuple(game.first_sky.items()))


class Outlook:
    """It lasts for one decision, and works out only what that needs."""

    def __init__(
        self, state: Position, seat: int, weights: EscapeVelocityWeights, prices: Prices
    ) -> None:
        self.state, self.seat, self.weights, self.prices = state, seat, weights, prices
        self.game, self.player = state.game, state.players[seat]

    @lazy
    def cap(self) -> int:
        return rounds_allowed(self.state)

    @lazy
    def horizon(self) -> float:
        """How many more rounds the game is likely to have."""
        if self.weights.plans <= 0:
            return usual_horizon(self.state)
        trips = self.trips
        return forecast.horizon(self.state, lambda name: trips["earth", name], self.weights.lag)

    @lazy
    def trips(self) -> _Trips:
        return _trips(self.game, movement.drive_of(self.state, self.player.drive))

    @lazy
    def _under_way(self) -> list[str]:
        players = self.state.players
        return [cube for p in players for s in p.shuttles if s.space for cube in s.cubes]

    @lazy
    def stored(self) -> list[str]:
        return [cube for cubes in self.player.warehouses.values() for cube in cubes]

    @lazy
    def funds(self) -> int:
        """Cash, with one share sold if need be."""
        return self.player.cash + (self.game.pack.money.stock_sale if self.player.stock else 0)

    @lazy
    def rent(self) -> float:
        """What a round of carrying only cubes costs, in the colonists that go with a rival."""
        weights = self.weights
        if weights.colonists <= 0 or not any(self.state.supply.values()):
            return weights.shuttle_round
        idle = sum([not shuttle.space or not shuttle.cargo for shuttle in self.player.shuttles])
        return weights.shuttle_round + weights.lost_fares / (len(self.state.players) * max(idle, 1))

    def goals(self, destination: str) -> tuple[str, ...]:
        """The bodies at which this seat may trade for a destination."""
        if destination != "belt":
            return (BODY_OF[destination],)
        asteroids = self.game.asteroids
        return tuple(name for name in asteroids if not claims.shut_out(self.state, self.seat, name))

    def in_time(self, rounds: float) -> float:
        """The chance that the game lasts for a trip."""
        if rounds > self.cap:
            return 0.0
        if self.weights.plans <= 0 or not rounds:
            return 1.0 if rounds <= self.horizon else _OVERTIME_ODDS
        if self.horizon == self.cap:
            return 1.0
        spare = self.horizon + 0.5 - rounds
        return min(max(0.5 + spare / max(self.weights.doubt, 0.1), 0.0), 1.0)

    def price(self, cube: str, after: int) -> float:
        """What a cube should fetch, once `after` more of ours are sold."""
        state, ladder = self.state, self.game.pack.destinations[cube].market
        rung = state.markets[cube] + self._under_way.count(cube) + after
        if rung >= len(ladder):
            return 0
        price: float = ladder[rung]
        if state.subsidies:
            price += influence.on(state, "market", cube, rung + 1)
        if self.game.overrides:
            price += surcharge(trade.sale_price, state, self.seat, self._port(cube))
        return price + self._extras[cube][0] if self.weights.plans > 0 else price

    def fee(self, colonist: str) -> float:
        """What delivering a colonist should bring."""
        fee: float = self.game.options.delivery_fee
        if self.game.overrides:
            fee += surcharge(trade.delivery_fee, self.state, self.seat, self._port(colonist))
        return fee + self._extras[colonist][1] if self.weights.plans > 0 else fee

    def _port(self, destination: str) -> str:
        return (self.player.claim or "ceres") if destination == "belt" else destination

    @lazy
    def _extras(self) -> dict[str, list[float]]:
        """For a cube and for a colonist: our bonuses, and what equipment there gains by it."""
        state, extras = self.state, {}
        for name in DESTINATIONS:
            bonuses = ("sale_bonus", "delivery_bonus")
            extras[name] = [float(ability(state, self.seat, b, self._port(name))) for b in bonuses]
        for seat, player in enumerate(state.players):
            share = self.weights.feeding * (1 if seat == self.seat else -1 / (len(state.seats) - 1))
            for design, site in player.equipment:
                effects, name = self.game.pack.equipment[design].effects, DESTINATION_OF[site]
                if per_cube := effects.get("income_per_cube"):
                    rounds = self.horizon - self.trips["earth", name]
                    extras[name][0] += share * per_cube * forecast.later_runs(state, name, rounds)
                if seat == self.seat:  # A rival's colonists would come anyway, only later.
                    hosted = effects.get("host_income", 0) + effects.get("income_per_colonist", 0)
                    extras[name][1] += share * hosted / 2
        return extras

    def cube(self, cube: str, location: str) -> float:
        """The worth of one more cube in a warehouse."""
        if self.weights.cubes <= 0:
            return 0
        body, company = BODY_OF.get(cube, cube), 0
        for other in self.player.warehouses.get(location, ()):
            company += BODY_OF.get(other, other) == body
        rounds = self.trips[location, cube]
        shuttle, fuel = self._costs.get(location) or self._find_costs(location)
        odds = self.in_time(rounds + self._wait)
        income = self.price(cube, self.stored.count(cube)) * odds
        shipped = income - fuel - (shuttle + self.rent * rounds) / (1.5 + company)
        if kept := self.prices.cube(cube, location):
            return max(shipped, kept) if kept > 0 else shipped + (1 - odds) * kept
        return shipped

    @lazy
    def _wait(self) -> int:
        """The rounds until a cube that is mined now is launched."""
        return 0 if self.weights.plans > 0 and "launch" in self.player.cards else 1

    @lazy
    def _costs(self) -> dict[str, tuple[int, int]]:
        return {}

    def _find_costs(self, location: str) -> tuple[int, int]:
        """Of a shuttle there, and of lifting one cube."""
        state, seat = self.state, self.seat
        costs = shuttles.price(state, seat, location), launching.fuel(state, seat, location, 1, 0)
        self._costs[location] = costs
        return costs

    def refit(self, drive: str) -> float:
        """What a change of drive saves, on the trips that colonists ask for."""
        if drive == self.player.drive:
            return 0
        state, weights = self.state, self.weights
        demand = {name: state.waiting[name] + state.supply[name] for name in DESTINATIONS}
        for shuttle in self.player.shuttles:
            for name in (*shuttle.cubes[:1], *filter(None, [shuttle.colonist])):
                demand[name] += 3
        now, then = (
            sum([n * trips["earth", name] for name, n in demand.items() if n])
            for trips in (self.trips, _trips(self.game, movement.drive_of(state, drive)))
        )
        fleet = len(self.player.shuttles)
        saved = weights.shuttle_round * fleet * self.horizon * (now - then) / max(now, 1)
        return weights.refit * saved + self.prices.holding("drive", drive)

"""What cubes are worth to a seat, in its hand or still to be produced."""

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.sales import Business, Hand, Line, hands_to_come
from pbgames.living_planet.bot.standing import UNIT_PRICE, Standing
from pbgames.living_planet.components.pack import COLOURS, FACES, BuildingEntry
from pbgames.living_planet.components.scenario import BASE_RESOURCES
from pbgames.living_planet.rules import production
from pbgames.living_planet.rules.action_phase import acting, pipelines

FLOW = len(COLOURS) / len(FACES)  # How often a Factory is triggered in a turn.
_UPTIME = 0.2  # What each hit to come takes from a Factory's production.
_TOO_HIGH = 1.5  # So near the top of the track, a price is as likely to crash as to rise.
_FARTHEST = 12  # The turns that are planned.


class Holdings(Standing):
    def keeping(self, resource: str) -> float:
        """A cube in hand: worth less the fewer Trades are left to sell it in."""
        if (worth := self.known.get(key := ("keeping", resource))) is None:
            found = self._planned(resource) if self.plans else self._guessed(resource)
            worth = self.known[key] = found * self.weights.patience
        return worth

    def _guessed(self, resource: str) -> float:
        state = self.state
        types = sum([self.screen[other] > 0 for other in state.setup.resources])
        spare = self.turns - (0 if "outpost" in self.roles else types - 1)
        if spare <= 0:
            return 0
        glut = self.screen[resource] >= 4 or state.pool[resource] <= 1
        usual = state.setup.locked.get(resource, UNIT_PRICE) + self.prices.edge(resource)
        return max(0, usual) * min(0.7, 0.25 * spare) * (0.6 if glut else 1) * self.solvency

    def _planned(self, resource: str) -> float:
        change = -1 if self.screen[resource] else 1
        return change * self.gain_from(self.business.changed(resource, stock=change))

    def scored(self, resource: str, change: int) -> float:
        """What holding `change` more of a resource does for points, besides its sale."""
        points = self._set_bonus(resource, change) if self.rules.set_points else 0
        if self.prices.rescored:
            points += change * self.prices.cube(resource)
            held, (wanted, wage) = self.screen[resource], self.wages(resource)
            points += wage * (min(wanted, held + change) - min(wanted, held))
        return points

    def wages(self, resource: str) -> tuple[int, float]:
        """How many cubes would recruit units that score beyond the book, and the gain from each."""
        state, prices = self.state, self.state.game.pack.prices
        if self.turns and not self.roles.isdisjoint(("spaceport", "seaport", "garage")):
            for kind, most in state.setup.units.items():
                if most and getattr(prices, f"recruit_{kind}") == resource:
                    spare = most - sum(name.startswith(kind) for name in state.units[self.seat])
                    if spare and (premium := self.prices.unit_premium(kind)) > 0:
                        return min(spare, self.turns), premium / 2
        return 0, 0

    def _set_bonus(self, resource: str, change: int) -> float:
        if self.turns > 4:
            return 0

        def sets(by: int) -> float:
            held = [self.screen.get(r, 0) + (by if r == resource else 0) for r in BASE_RESOURCES]
            lacking = held.count(min(held))
            return min(held) + (0.6**lacking if lacking <= self.turns + 1 else 0)

        return (sets(change) - sets(0)) * self.rules.set_points * self.point

    # The plan.

    @lazy
    def may_trade(self) -> bool:
        """Whether a Trade can still begin in this turn."""
        state = self.state
        if state.phase == "actions" and state.colour == self.seat:
            return not acting.count_refusal(state, "trade")
        ahead = state.order[state.resolved + (state.phase != "production") :]
        return state.phase == "order" or self.seat in ahead

    @lazy
    def later(self) -> Business:
        """Its business from the next turn on."""
        state, turns = self.state, min(self.turns, _FARTHEST)
        flows = dict.fromkeys(state.prices, 0.0)
        for site, resource, cubes in self._sources():
            hits = self.feared(self.hexagon_of(site), "", self.ground(site))
            times = self.odds.triggers(state.buildings[site].number)
            flows[resource] += cubes * times / max(1, turns) / (1 + _UPTIME * hits)
        lines = {
            r: Line(self.screen[r], flow, self._fetches(r), self._room(r))
            for r, flow in flows.items()
        }
        rolled = not self.rules.planet_cards
        hands = hands_to_come(state.hands[self.seat], turns, self.weights.lag, rolled)
        return Business(lines, hands, "outpost" in self.roles, "warehouse" in self.roles)

    @lazy
    def business(self) -> Business:
        """With this turn's Trade, if that is still to come."""
        if not self.may_trade:
            return self.later
        now = Hand((self.state.dice[self.seat],), 0)
        return self.later._replace(hands=(now, *self.later.hands))

    def _sources(self) -> list[tuple[str, str, float]]:
        state = self.state
        if not (state.pipelines or production.factory_output.overridden(state)):
            factories = [(s, b.entry) for s, b in self.own.items() if b.entry.role == "factory"]
            return [(site, entry.resource, 1) for site, entry in factories]
        usual = state.copy()
        usual.doubled = ()
        claims = production.claims(usual, state.control)
        return [(c.site, c.resource, c.number) for c in claims if c.seat == self.seat]

    def expected_price(self, resource: str, price: float) -> float:
        """On the market, in the turns to come."""
        state, weights = self.state, self.weights
        if resource in state.setup.locked or not self.turns:
            return price
        price = min(price, state.game.pack.market.highest - _TOO_HIGH)
        lasting = 1 / (1 + max(0, weights.drift) * self.turns)
        return lasting * price + (1 - lasting) * weights.usual_price

    def _fetches(self, resource: str) -> float:
        state = self.state
        price = self.expected_price(resource, state.prices[resource])
        if state.pipelines and pipelines.refines(state, self.seat, resource):
            price *= 2
        office = state.game.pack.market.office_bonus if "trading-office" in self.roles else 0
        return price + office + self.prices.markup(resource)

    def _room(self, resource: str) -> float:
        state = self.state
        cubes = state.pool[resource] + self.screen[resource] + self.rivals_hold(resource) / 2
        if state.game.pack.resources[resource].exhaustible:
            cubes -= self.weights.drain * self.turns
        return max(0.5, cubes)

    def rivals_hold(self, resource: str) -> int:
        """All together. The pool is in sight, so anyone at the table can tell."""
        state = self.state
        in_play = state.setup.stock[resource] - state.exhausted.count(resource)
        return in_play - state.pool[resource] - self.screen[resource]

    def revenue(self, business: Business) -> float:
        return business.revenue(self.weights) * self.solvency

    @lazy
    def _revenue(self) -> float:
        return self.revenue(self.business)

    @lazy
    def later_revenue(self) -> float:
        return self.revenue(self.later) if self.may_trade else self._revenue

    def gain_from(self, business: Business) -> float:
        return self.revenue(business) - self._revenue

    def cube_made(self, resource: str) -> float:
        """What each cube from one more Factory would add."""
        if (worth := self.known.get(key := ("made", resource))) is None:
            more = self.gain_from(self.business.changed(resource, flow=FLOW))
            worth = self.known[key] = more / (FLOW * max(1, min(self.turns, _FARTHEST)))
        return worth

    def market_gain(self, entry: BuildingEntry) -> float:
        """What a building that helps to sell adds to the plan, or would take from it."""
        if (worth := self.known.get(key := ("market", id(entry)))) is None:
            grown = self._grown
            has = entry.role in self.roles
            if entry.role == "outpost":
                other = grown._replace(outpost=not has)
            elif entry.role == "warehouse":
                other = grown._replace(warehouse=not has)
            elif entry.role == "refinery":
                has = pipelines.refines(self.state, self.seat, entry.resource)
                price = grown.lines[entry.resource].price
                other = grown.changed(entry.resource, price=-price / 2 if has else price)
            else:
                other, bonus = grown, self.state.game.pack.market.office_bonus
                for resource in grown.lines:
                    other = other.changed(resource, price=-bonus if has else bonus)
            gain = abs(self.revenue(other) - self._grown_revenue)
            worth = self.known[key] = self.weights.market * gain
        return worth

    @lazy
    def _grown(self) -> Business:
        """With the Factories that it has yet to build."""
        growth = 1 + max(0, self.weights.growth) * max(0, self.turns - 3)
        lines = {r: li._replace(flow=li.flow * growth) for r, li in self.business.lines.items()}
        return self.business._replace(lines=lines)

    @lazy
    def _grown_revenue(self) -> float:
        return self.revenue(self._grown)

"""What a Trade is worth: its market card, and the lot that is sold or bought."""

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.moves import Navigator
from pbgames.living_planet.components.pack import BuildingEntry
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules.action_phase import acting, market, upkeep

FIRST = 100  # Added to a free action that is worth taking, so that it comes before the rest.


class Trader(Navigator):
    """By rule of thumb. `Broker` goes by the plan."""

    def holding(self, resource: str, share: float) -> float:
        """One cube in hand: its use, or at least a share of its price."""
        later = self.unless_last_turn(share * self.state.prices[resource])
        return max(self.keeping(resource), later * self.coin)

    def sale_price(self, resource: str) -> float:
        if (price := self.known.get(key := ("price", resource))) is None:
            price = self.known[key] = market.sale_price(self.state, self.seat, resource)
        return price

    def _sale(self, resource: str, change: int = 0) -> float:
        """The gain from selling now, after the price has moved by `change`."""
        if not (held := self.screen[resource]):
            return 0
        state = self.state
        price, track = state.prices[resource], state.game.pack.market
        if price + change > track.highest:
            return self.profit(held, resource, price + change - track.highest)
        fetched = self.sale_price(resource) + max(change, track.lowest - price)
        number = held if "warehouse" in self.roles else min(held, state.value)
        return self.profit(number, resource, fetched)

    @lazy
    def _sales(self) -> dict[str, float]:
        return {resource: self._sale(resource) for resource in self.state.setup.resources}

    def profit(self, number: int, resource: str, price: float) -> float:
        gain = self.takings(number, price) - number * self.keeping(resource)
        return gain + self.scored(resource, -number)

    def _victory(self, money: float) -> float:
        """A payment that wins the game, by emptying the bank."""
        empties = self.state.bank > 0 and money >= self.state.bank
        return 2 * FIRST if self.victory == "empty-bank" and empties else 0

    def _sell(self, action: do.Sell) -> float:
        number, resource = action.count, action.resource
        price = self.sale_price(resource)
        if resource == self.state.game.pack.prices.recruit_ship and self._marooned():
            price -= 2.5 * self.turns / self.screen[resource]
        return self.profit(number, resource, price) + self._victory(number * price)

    def _subvention(self, action: do.Subvention) -> float:
        money = self.takings(1, acting.subvention(self.state, self.seat))
        if self.plans:
            return money + self.relief(money) + self._victory(money)
        return money * (1.5 if self.poor() else 1) + self._victory(money)

    def _grant(self, action: do.Grant) -> float:
        return self.holding(action.resource, 0.6) + self.scored(action.resource, 1)

    def _trade(self, action: do.Trade) -> float:
        state, sales = self.state, sorted(self._sales.values(), reverse=True)
        further = 0.5 * sum(sales[1:]) if "outpost" in self.roles else 0
        wanted = max([0, *[self.purchase(1, r) for r in state.setup.resources]])
        gain = max(sum(sales[:1]) + further, wanted)
        gain = gain * (1.5 if self.poor() else 1) + (0.1 * state.value if gain > 0 else 0) - 0.1
        return gain - self.coin * self.rules.trade_tax

    def price_move(self, resource: str, change: int) -> float:
        state, sales = self.state, self._sales
        best = max({**sales, resource: self._sale(resource, change)}.values())
        makers = sum([building.entry.resource == resource for building in self.own.values()])
        crashes = state.prices[resource] + change > state.game.pack.market.highest
        later = (-2 if crashes else 0.3 * change) * (self.screen[resource] + makers)
        return best - max(sales.values()) + later + 0.01 * change

    def _apply(self, action: do.Apply) -> float:
        return self.price_move(*self.state.setup.cards[action.card])

    def _shift(self, action: do.Shift) -> float:
        gain = self.price_move(action.resource, market.shift(self.state, action.direction))
        return gain + FIRST if gain > 0 else -FIRST

    def _buy(self, action: do.Buy) -> float:
        return self.purchase(action.count, action.resource)

    def purchase(self, number: int, resource: str) -> float:
        """It buys only what it is short of, or what scores."""
        price = self.state.prices[resource]
        if self.screen[MONEY] < price:
            return -price
        use = self.scored(resource, number)
        if number == 1 and self.turns and not self.screen[resource]:
            use = self.need(resource, use)
        return use - self.coin * number * price

    def need(self, resource: str, use: float) -> float:
        """For a first cube: medicine, a ship, or the material of a building worth having."""
        state, price = self.state, self.state.prices[resource]
        if resource == state.game.pack.prices.heal and not state.presence(self.seat):
            use = 2.0 * self.turns if state.units[self.seat] else 0
        if resource == state.game.pack.prices.recruit_ship and self._marooned():
            use = max(use, 2.5 * self.turns)
        for kind, entry in self._lacking.get(resource, ()):
            if self.screen[MONEY] < price + entry.money:
                continue
            for site in self.empty_squares:
                if entry.suits(state.planet.sites[site].square):
                    use = max(use, self.weights.errand * self.construction(kind, 0, site) + price)
        return use

    @lazy
    def _lacking(self) -> dict[str, list[tuple[str, BuildingEntry]]]:
        """By the material to buy next. Two are too dear, unless victory asks for the building."""
        state, found = self.state, dict[str, list[tuple[str, BuildingEntry]]]()
        for kind, entry in state.setup.kinds.items() if self.empty_squares else ():
            if len(entry.materials) == 1 or entry.name in self.wanted:
                lacking = [material for material in entry.materials if not self.screen[material]]
                if lacking and not upkeep.twin_refusal(state, self.seat, kind):
                    found.setdefault(lacking[0], []).append((kind, entry))
        return found

    @lazy
    def empty_squares(self) -> list[str]:
        state = self.state
        sites = [s for h in state.presence(self.seat) for s in state.planet.tiles[h].sites]
        return [s for s in sites if s not in state.buildings and not state.closed_by(s)]

    def _accept(self, action: do.Accept) -> float:
        """Resources count at the market's price when given, and at their use when received."""
        assert self.state.offer
        offer, prices, gain = self.state.offer[1], self.state.prices, 0.0
        for good, number in offer.gives.amounts:
            each = self.coin if good == MONEY else min(prices[good], self.keeping(good))
            gain += number * each + (0 if good == MONEY else self._premium(good, number))
        for good, number in offer.takes.amounts:
            each = self.coin if good == MONEY else prices[good]
            gain -= number * each - (0 if good == MONEY else self._premium(good, -number))
        return gain - 0.5

    def _premium(self, resource: str, change: int) -> float:
        return self.scored(resource, change) if self.prices.rescored else 0

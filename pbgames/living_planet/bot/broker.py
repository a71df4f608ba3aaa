"""Trades and deals, valued by what they do to the plan of sales and to the rivals."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.holdings import FLOW
from pbgames.living_planet.bot.odds import expected_best
from pbgames.living_planet.bot.trading import Trader
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import MONEY, Goods
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules.action_phase import acting, market

_LASTS = 3  # The turns of production that a price's move is felt by.
_TO_A_RIVAL = 0.7  # The share of its price that a cube is taken to be worth to another seat.
_SECOND_CARD = 1.3  # A Forecast Centre's two market cards, beside the best one alone.
_ASKED = 0.55  # The share of its price that a spare cube is offered at.


class Broker(Trader):
    """A bot that does not plan is left to `Trader`."""

    def _later(self, resource: str, change: int, price: float = 0) -> float:
        """What holding `change` more does for the turns to come."""
        if (worth := self.known.get(key := ("later", resource, change, price))) is None:
            changed = self.later.changed(resource, stock=change, price=price)
            worth = (self.revenue(changed) - self.later_revenue) * self.weights.patience
            if change < 0 and self.screen[resource] + change <= 0:
                worth -= self._reserve(resource)
            worth = self.known[key] = worth + self.scored(resource, change)
        return worth

    def _reserve(self, resource: str) -> float:
        """The use of a last cube, as a material or as medicine."""
        if not self.turns:
            return 0
        state, uses = self.state, [0.0]
        if self.empty_squares:
            gains = (gain for entry, gain in self.projects if resource in entry.materials)
            uses += [gain - self.weights.labour for gain in gains]
        if resource == state.game.pack.prices.heal:
            uses.append(self.turns)
        return self.weights.reserve * max(uses) * (0.5 if resource in self.products else 1)

    def profit(self, number: int, resource: str, price: float) -> float:
        if not self.plans:
            return super().profit(number, resource, price)
        takings = self.takings(number, price)
        slump = 0 if resource in self.state.setup.locked else self.weights.slump
        return takings + self.relief(takings) + self._later(resource, -number, -slump)

    def lots(
        self, die: int, more: Mapping[str, float] | None = None
    ) -> dict[str, tuple[float, float]]:
        """By resource: the gain on each cube of a lot, and the cubes in hand, with any `more`."""
        lots = {}
        for resource in self.state.prices:
            held, coming = self.screen[resource], more.get(resource, 0) if more else 0
            if held:
                number = held if "warehouse" in self.roles else min(held, die)
                each = self.profit(number, resource, self.sale_price(resource)) / number
                lots[resource] = each, held + coming
            elif coming:
                price = self.takings(1, self.sale_price(resource))
                lots[resource] = price - self._later(resource, 2) / 2, coming
        return lots

    def best_sale(self, lots: Mapping[str, tuple[float, float]], die: float) -> float:
        room, gain = 99 if "warehouse" in self.roles else die, 0.0
        if "outpost" not in self.roles:
            return max([0, *[each * min(held, room) for each, held in lots.values()]])
        for each, held in sorted(lots.values(), reverse=True):
            if each > 0:
                gain, room = gain + each * min(held, room), max(0, room - held)
        return gain

    def _sell(self, action: do.Sell) -> float:
        gain = super()._sell(action)
        return gain + self._rest(action.resource, action.count) if self.plans else gain

    def _rest(self, resource: str, number: int) -> float:
        """What the Outpost can sell after this lot."""
        if "outpost" not in self.roles:
            return 0
        state, traded = self.state, dict(self.state.traded)
        lots = {r: lot for r, lot in self._lots.items() if r != resource and r not in traded}
        return self.best_sale(lots, state.value - sum(traded.values()) - number)

    @lazy
    def _lots(self) -> dict[str, tuple[float, float]]:
        return self.lots(self.state.value)

    def purchase(self, number: int, resource: str) -> float:
        """A planner also buys cubes to sell them later."""
        if not self.plans:
            return super().purchase(number, resource)
        state, price = self.state, self.state.prices[resource]
        cost, rises = number * price, resource not in state.setup.locked
        crashes = rises and price >= state.game.pack.market.highest
        if crashes or self.screen[MONEY] < cost or state.pool[resource] < number:
            return -cost
        use = self._later(resource, number, self.weights.slump if rises else 0)
        if not self.screen[resource]:
            use = max(use, self._first_cube(resource) + use * (number - 1) / number)
        return use - self.coin * cost + self.relief(-cost)

    def _first_cube(self, resource: str) -> float:
        return self.need(resource, 0) if self.turns or self._builds_after_trading else 0

    @lazy
    def _builds_after_trading(self) -> bool:
        state = self.state
        if not (state.phase == "actions" and state.colour == self.seat):
            return self.may_trade
        trade = state.task.step == "act"  # Once a Trade has begun, its action is already taken.
        return acting.actions_left(state) > trade and not acting.count_refusal(state, "construct")

    def _buy(self, action: do.Buy) -> float:
        gain = super()._buy(action)
        if not self.plans or gain <= 0:
            return gain
        return gain + self._rest(action.resource, action.count)

    @lazy
    def _best_purchase(self) -> float:
        state = self.state
        most = min(state.value, state.game.pack.market.most_bought)
        gains = [self.purchase(1, r) for r in state.prices if not self.screen[r]]
        cheap = [r for r in state.prices if state.prices[r] < self.later.lines[r].price - 1]
        return max([0, *gains, *[self.purchase(most, r) for r in cheap]])

    def _trade(self, action: do.Trade) -> float:
        if not self.plans:
            return super()._trade(action)
        state, gain = self.state, self._as_it_stands
        if len(cards := state.market_deck.middle) < state.value:
            cards += state.discards
        moves = [self.price_move(*state.setup.cards[card]) for card in cards]
        if "forecast" in self.roles:
            moves = [_SECOND_CARD * max(0, move) for move in moves]
        gain += expected_best(moves, state.value)
        if state.has_effect(self.seat, "price"):
            by = state.game.pack.market.leader_shift
            gain += max([0, *[self.price_move(resource, by) for resource in state.prices]])
        takings = (min(state.value, self.screen[r]) * self.sale_price(r) for r in self._lots)
        won = self._victory(max(takings, default=0))
        return self.weights.trade * gain - self.coin * self.rules.trade_tax + won

    @lazy
    def _as_it_stands(self) -> float:
        return max(self.best_sale(self._lots, self.state.value), self._best_purchase)

    def price_move(self, resource: str, change: int) -> float:
        if not self.plans:
            return super().price_move(resource, change)
        state, lots = self.state, self._lots
        if resource in state.setup.locked:
            return 0
        price, track = state.prices[resource], state.game.pack.market
        new = max(state.setup.lowest_price, price + change)
        crashes = new > track.highest
        new -= track.highest * crashes
        held, theirs = self.screen[resource], self.rivals_hold(resource)
        own_flow, their_flow = self._flows[resource]
        felt = self.weights.tilt * self._felt(price, new) * self.solvency
        gain = felt * (own_flow - self.rivalry * their_flow)
        if crashes:
            gain += self.takings(held, new) + self._later(resource, -held) if held else 0
            their_worth = self._rivals_sell * _TO_A_RIVAL * price * self.solvency
            gain -= self.rivalry * theirs * (self.coin * new - their_worth)
            lots = {r: lot for r, lot in lots.items() if r != resource}
        else:
            kept = self.unless_last_turn(felt)
            gain += kept * held - self.rivalry * theirs * felt * self._rivals_sell
            if not held:
                return gain
            more = self.coin * (new - price) - kept
            lots = {**lots, resource: (lots[resource][0] + more, held)}
        best = max(self.best_sale(lots, state.value), self._best_purchase)
        return gain + best - self._as_it_stands

    def _felt(self, price: int, new: int) -> float:
        """A price at the top of the track is worth no more than one below, as it may crash."""
        safe = self.state.game.pack.market.highest - 1
        return min(new, safe) - min(price, safe)

    @lazy
    def _rivals_sell(self) -> bool:
        """Whether any has a Trade to come."""
        state = self.state
        return self.turns > 0 or any(c in state.seats for c in state.order[state.resolved + 1 :])

    @lazy
    def _flows(self) -> dict[str, list[float]]:
        """What it and its rivals will make of each resource, while a price's move lasts."""
        state, flows = self.state, {resource: [0.0, 0.0] for resource in self.state.prices}
        for site, seat in state.control.items():
            if (entry := state.buildings[site].entry).role == "factory":
                flows[entry.resource][seat != self.seat] += FLOW * min(_LASTS, self.turns)
        return flows

    def _shift(self, action: do.Shift) -> float:
        """The shift comes before the card, so a planner leaves room for the best one."""
        worth = super()._shift(action)
        if not self.plans or worth < 0:
            return worth
        state, by = self.state, market.shift(self.state, action.direction)
        cards = [state.setup.cards[card] for card in state.drawn_cards]
        alone = self.price_move(action.resource, by)
        return worth + max(
            self.price_move(r, by + change) - alone
            if r == action.resource
            else self.price_move(r, change) / 2
            for r, change in cards
        )

    # Deals.

    def _deal(self, got: Goods, given: Goods) -> float:
        """Its own gain, less what the other seat seems to gain."""
        changes = dict(got.amounts)
        for good, number in given.amounts:
            changes[good] = changes.get(good, 0) - number
        money, business = changes.pop(MONEY, 0), self.business
        gain, theirs = self.coin * money + self.relief(money), -float(self.coin * money)
        for resource, change in changes.items():
            business = business.changed(resource, stock=change)
            gain += self.scored(resource, change)
            if change > 0 and not self.screen[resource]:
                gain += max(0, self._first_cube(resource) - self.keeping(resource))
            theirs -= change * _TO_A_RIVAL * self.state.prices[resource] * self._rivals_sell
        # In the last turn, both the stock and the die are known.
        weights = self.weights if self.turns else replace(self.weights, blur=0)
        gain += (business.revenue(weights) - self.business.revenue(weights)) * self.solvency
        return gain - self.rivalry * theirs - weights.margin

    def _accept(self, action: do.Accept) -> float:
        if not self.plans:
            return super()._accept(action)
        assert self.state.offer
        return self._deal(self.state.offer[1].gives, self.state.offer[1].takes)

    def best_offer(self) -> do.Offer | None:
        gains = {offer: self._deal(offer.takes, offer.gives) for offer in self._offers()}
        allowed = (o for o, gain in gains.items() if gain > 0 and not self.state.why_not(o))
        return max(allowed, key=gains.__getitem__, default=None)

    def _offers(self) -> Iterator[do.Offer]:
        """To buy a little above the market's price, or to sell spare cubes well below it."""
        state = self.state
        rivals = [seat for seat in state.clockwise() if seat != self.seat]
        for resource, price in state.prices.items():
            makers = [
                seat
                for site, seat in state.control.items()
                if state.buildings[site].entry.resource == resource
            ]
            # Who makes most of a resource is likeliest to hold it, and to have Trades for it.
            colour = COLOURS[max(rivals, key=makers.count)]
            for number in range(1, min(3, self.rivals_hold(resource)) + 1):
                if (bid := number * price + 1) <= self.screen[MONEY]:
                    yield do.Offer(colour, Goods.of({MONEY: bid}), Goods.of({resource: number}))
            for number in range(1, min(3, self.screen[resource]) + 1) if self._rivals_sell else ():
                if asked := int(number * price * _ASKED):
                    yield do.Offer(colour, Goods.of({resource: number}), Goods.of({MONEY: asked}))

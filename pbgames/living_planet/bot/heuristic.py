"""The heuristic bot: it puts a value in MC on each listed action, and takes the best."""

import functools
from collections.abc import Sequence
from random import Random

from pbgames.authoring import Action
from pbgames.core.play.view import View
from pbgames.living_planet.bot.moves import Navigator
from pbgames.living_planet.bot.values import HIT, UNIT_PRICE
from pbgames.living_planet.components.pack import COLOURS, CONNECTING, BuildingEntry
from pbgames.living_planet.components.pieces import MONEY, kind_of
from pbgames.living_planet.components.sags import conditions
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import production, recruiting
from pbgames.living_planet.rules.action_phase import acting, market, pipelines, upkeep
from pbgames.living_planet.rules.sags import draft

FIRST = 100  # Added to a free action that is worth taking, so that it comes before the rest.


def heuristic_bot(view: View[Position], actions: Sequence[Action], rng: Random) -> Action:
    if len(actions) == 1:
        return actions[0]
    assert view.seat is not None
    if view.position.draft:
        return _marker(view.position, view.position.draft.picks, actions, rng)
    if isinstance(actions[-1], do.Claim):
        return actions[-1]
    if view.position.law.bids:
        return do.DONE  # It has no use for a ruling.
    judge = Judge(view.position, view.seat)
    # It lands its units in the order given.
    actions = [action for action in actions if not isinstance(action, do.DeployFirst)]
    return max(actions, key=lambda action: judge.value(action) + rng.random() / 100)


def _marker(
    state: Position, picks: tuple[str, ...], actions: Sequence[Action], rng: Random
) -> Action:
    """A condition binds everyone alike, so it only steers clear of lasting conflicts."""
    marks = [action for action in actions if isinstance(action, do.Mark)]
    rng.shuffle(marks)
    lasting = conditions.lasting_conflicts
    calm = (m for m in marks if not draft.new_conflicts(state, picks, m.condition, lasting))
    return next(calm, marks[0] if marks else actions[0])


class Judge(Navigator):
    def value(self, action: Action) -> float:
        """What an action gains over doing nothing."""
        state, seat = self.state, self.seat
        match action:
            case do.Move():
                return self._move(action)
            case do.Construct(kind, site, number, instead):
                return self.construction(kind, number, site, instead)
            case do.Place(hexagon, cell):
                room = 0.1 * len(state.planet.touching(cell))
                room -= self._peril(kind_of(state.task.what), hexagon)
                room += self.rules.sponsorship * len(state.planet.touching(cell))
                offered = self.fresh(state.game.pack.hexagons[hexagon])
                return 1 + room + offered + self._find(hexagon)
            case do.Explore(unit):
                return self._explore(unit)
            case do.Order():
                return self._order(action)
            case do.Card(value):
                return self._card(value)
            case do.Trade():
                return self._trade() - self.rules.trade_tax
            case do.Apply(card):
                return self._price_move(*state.setup.cards[card])
            case do.Shift(resource, direction):
                gain = self._price_move(resource, market.shift(state, direction))
                return gain + FIRST if gain > 0 else -FIRST
            case do.Sell(number, resource):
                price: float = market.sale_price(state, seat, resource)
                if resource == state.game.pack.prices.recruit_ship and self._marooned():
                    price -= 2.5 * self.turns / self.screen[resource]
                return self.profit(number, resource, price) + self._victory(number * price)
            case do.Buy(number, resource):
                return self._purchase(number, resource)
            case do.Subvention():
                money = self.takings(1, acting.subvention(state, seat))
                return money * (1.5 if self._poor() else 1) + self._victory(money)
            case do.Grant(resource):
                return self._holding(resource, 0.6) + self.set_bonus(resource, 1)
            case do.FateControl():
                return min(self.turns, 1 + 0.6 * len(self.own))
            case do.Change(value):
                return self._change(value)
            case do.Double(resource):
                dice = (production.triggered(state, value) for value in state.dice)
                due = [claim for sites in dice for claim in production.claims(state, sites)]
                return sum(self._side(c.seat) * c.number for c in due if c.resource == resource)
            case do.Recruit(kind):
                return self._recruit(kind)
            case do.Automate(site):
                return self._automate(site)
            case do.Heal() | do.Repair():
                return FIRST
            case do.Connect(one, other):
                return self._connect(one, other)
            case do.Rescue():
                return 2.5 * self.turns
            case do.Rebuild(site):
                assert state.setup.base
                entry = state.setup.kinds[state.setup.base]
                return self.worth(entry, action.number, self.hexagon_of(site)) - state.value - 3
            case do.Take(resource):
                return state.prices[resource]
            case do.Recycle(colour):
                return 1 + len(production.triggered(state, state.dice[COLOURS.index(colour)], seat))
            case do.Fire(hexagon) if state.task.step == "fire":
                return -self.damage((state.colour, state.value), hexagon) - 0.1
            case do.Lose(piece):
                return self._lose(piece)
            case do.Exhaust(resource):
                factories = [s for s, b in state.buildings.items() if b.entry.resource == resource]
                return -sum(self._side(state.control.get(site)) for site in factories)
            case do.Accept():
                return self._deal()
        return 0

    def _holding(self, resource: str, share: float) -> float:
        """One unit in hand: its use, or at least a share of its price."""
        later = self.unless_last_turn(share * self.state.prices[resource])
        return max(self.keeping(resource), later)

    def _victory(self, money: float) -> float:
        """A payment that wins the game, by emptying the bank."""
        empties = self.state.bank > 0 and money >= self.state.bank
        return 2 * FIRST if self.victory == "empty-bank" and empties else 0

    def _deal(self) -> float:
        """Resources count at the market's price when given, and at their use when received."""
        assert self.state.offer
        offer, prices = self.state.offer[1], self.state.prices
        got = sum(
            number * (1 if good == MONEY else min(prices[good], self.keeping(good)))
            for good, number in offer.gives.amounts
        )
        return got - sum(n * prices.get(good, 1) for good, n in offer.takes.amounts) - 0.5

    def _poor(self) -> bool:
        return self.screen[MONEY] < 8 and self.turns > 2

    def _card(self, value: int) -> float:
        """Every card is played in the end, so only what it does now rather than later counts."""
        state = self.state
        stock = max((self.screen[resource] for resource in state.setup.resources), default=0)
        strength = 0.8 * min(value, stock) - (0.25 * value if self.turns > 1 else 0)
        ripe = 0.4 * self.production(value) - self.cataclysm((self.seat, value))
        recruits = state.gets_effects(self.seat) and state.game.effect_of[value] == "recruit"
        return strength + ripe + (3 if recruits and self.turns > 4 else 0)

    def _order(self, action: do.Order) -> float:
        """Production should come before the bot's own die, and cataclysms after it."""
        order, score = list(map(COLOURS.index, action.colours)), 0.0
        for colour in order[: order.index(self.seat)]:
            score += self._coming[colour] - (0.3 if colour in self.state.seats else 0)
        return score

    @functools.cached_property
    def _coming(self) -> list[float]:
        dice = enumerate(self.state.dice)
        return [self.production(value) - self.cataclysm((colour, value)) for colour, value in dice]

    def _change(self, value: int) -> float:
        state = self.state

        def outcome(pips: int) -> float:
            gain = -self.cataclysm((state.colour, pips))
            if state.phase != "cataclysm":
                gain += 0.7 * pips
            return gain + (self.production(pips) if state.phase == "production" else 0)

        token = 0.1 if state.task.step == "override" or not self.turns else HIT - 0.5
        return outcome(value) - outcome(state.value) - token

    def _trade(self) -> float:
        state = self.state
        sales = sorted((self.sale(r, state.value) for r in state.setup.resources), reverse=True)
        further = 0.5 * sum(sales[1:]) if "outpost" in self.roles else 0
        wanted = max([0, *(self._purchase(1, r) for r in state.setup.resources)])
        gain = max(sum(sales[:1]) + further, wanted)
        return gain * (1.5 if self._poor() else 1) + (0.1 * state.value if gain > 0 else 0) - 0.1

    def _price_move(self, resource: str, change: int) -> float:
        def best(by: int) -> float:
            most, resources = self.state.value, self.state.setup.resources
            return max(self.sale(r, most, by if r == resource else 0) for r in resources)

        later = self.screen[resource] + sum(b.entry.resource == resource for b in self.own.values())
        crashes = self.state.prices[resource] + change > self.state.game.pack.market.highest
        return best(change) - best(0) + (-2 if crashes else 0.3 * change) * later + 0.01 * change

    def _purchase(self, number: int, resource: str) -> float:
        """Buys only what it is short of: medicine, or the material of a building worth having."""
        state, price = self.state, self.state.prices[resource]
        use = self.set_bonus(resource, number)
        if self.screen[MONEY] < price:
            return -price
        if number > 1 or self.screen[resource] or not self.turns:
            return use - number * price
        if resource == state.game.pack.prices.heal and not state.presence(self.seat):
            use = 2.0 * self.turns if state.units[self.seat] else 0
        if resource == state.game.pack.prices.recruit_ship and self._marooned():
            use = max(use, 2.5 * self.turns)
        for site in self._empty_squares:
            for kind, entry in state.setup.kinds.items():
                affordable = self.screen[MONEY] >= price + entry.money
                if (
                    self._lacking(entry)[:1] == [resource]
                    and affordable
                    and entry.suits(state.planet.sites[site].square)
                    and not upkeep.twin_refusal(state, self.seat, kind)
                ):
                    use = max(use, 0.7 * self.construction(kind, 0, site) + price)
        return use - price

    def _lacking(self, entry: BuildingEntry) -> list[str]:
        """The materials worth buying: two are too dear, unless victory asks for the building."""
        lacking = [material for material in entry.materials if not self.screen[material]]
        return lacking if len(entry.materials) == 1 or entry.name in self.wanted else []

    @functools.cached_property
    def _empty_squares(self) -> list[str]:
        state = self.state
        sites = [s for h in state.presence(self.seat) for s in state.planet.tiles[h].sites]
        return [s for s in sites if s not in state.buildings and not state.closed_by(s)]

    def _recruit(self, kind: str) -> float:
        state = self.state
        if state.task.step != "recruit":
            return FIRST
        crew = len(state.presence(self.seat))
        use = 2.0 * self.turns / max(0.5, crew**1.5) + (0 if kind == "scientist" else self.point)
        if self._marooned():
            use = 3.0 * self.turns if kind == "ship" else 0
        return use - self._holding(recruiting.recruit_price(state, kind), 0.8)

    def _automate(self, site: str) -> float:
        state = self.state
        cost = 0 if state.task.step == "forgotten" else upkeep.automation_cost(state, self.seat)
        gain = self.building(site)
        if site in state.control:
            gain = min(gain, 0.9 * self.turns)  # It only frees the unit that holds it.
        return gain - cost + FIRST if gain > cost else -1

    def _connect(self, one: str, other: str) -> float:
        state, gain = self.state, 0.0
        for site, far in ((one, other), (other, one)):
            building, source = state.buildings[site], state.buildings[far]
            mine, factory = site in self.own, source.entry.role == "factory"
            if building.entry.role in CONNECTING:
                new = mine and not pipelines.feeders(state, site)
                gain += self.worth(building.entry, 0, self.hexagon_of(site)) if new else 0
            if factory and state.control.get(site) != state.control.get(far):
                shared = self.worth(source.entry, source.number, self.hexagon_of(far))
                gain += self._side(state.control.get(site)) * shared
        size = state.planet.route(one, other).size
        paid = pipelines.cost(state, size) if size and state.task.step == "act" else 0
        gain -= paid * UNIT_PRICE * 0.6
        return gain + FIRST if gain > 0 else -1

    def _lose(self, piece: str) -> float:
        state, site = self.state, self.state.task.at
        name = state.occupants[site][1]
        unit, units = state.units[self.seat][name], state.units[self.seat]
        if piece == "building":
            return -self.building(site)
        if piece == "unit" and state.task.step == "lethal-hit":
            abandoned = 0 if site in state.chips else self.building(site)
            return -HIT - 2 * self.turns / len(units) - abandoned / 2
        if piece == "chip":
            price = state.game.pack.prices.automation
            return -self.unless_last_turn(price if unit.active else 3 * price)
        helped = any(other != name for other in state.active_units(self.seat, unit.hexagon))
        if kind_of(name) == "motorized" and not (state.task.number and helped):
            return -self.point - self.turns
        medicine = self.screen.get(state.game.pack.prices.heal)
        return -0.1 if helped else -HIT if medicine else -0.1 - self.turns

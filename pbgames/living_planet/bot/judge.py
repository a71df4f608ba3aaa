"""The value in MC of each listed action."""

from collections.abc import Callable
from typing import Any

from pbgames.authoring import Action
from pbgames.living_planet.bot.dice import Caster
from pbgames.living_planet.bot.standing import HIT, UNIT_PRICE
from pbgames.living_planet.bot.trading import FIRST
from pbgames.living_planet.components.pack import COLOURS, CONNECTING
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import production, recruiting
from pbgames.living_planet.rules.action_phase import pipelines, rescue, upkeep


class Judge(Caster):
    def value(self, action: Action) -> float:
        """What an action gains over doing nothing."""
        judge = _JUDGED_BY.get(type(action))
        return judge(self, action) if judge else 0

    def _construct(self, action: do.Construct) -> float:
        state, site = self.state, action.site
        gain = self.construction(action.kind, action.number, site, action.instead)
        prized = self.prices.rescored and self.prize(state.setup.kinds[action.kind])
        if (self.plans or prized) and not state.spare_chips(self.seat):
            # The builder has to stay inside.
            builders = state.active_units(self.seat, state.planet.sites[site].hexagon)
            gain -= min(map(self._post, builders), default=0) + 0.3 * self.turns
        return gain

    def _recruit(self, action: do.Recruit) -> float:
        state, kind = self.state, action.kind
        crew = len(state.presence(self.seat))
        use = self.weights.crew * self.turns / max(0.5, crew**1.5) + self.prices.unit(kind)
        if state.task.step != "recruit":
            return FIRST if use >= 0 else use
        if self._marooned():
            use = (3.0 * self.turns if kind == "ship" else 0) + self.prices.unit_premium(kind)
        wage = recruiting.recruit_price(state, kind)
        cost = self.keeping(wage) if self.plans else self.holding(wage, 0.8)
        return use - cost - self.prices.cube(wage)

    def _automate(self, action: do.Automate) -> float:
        state, site = self.state, action.site
        price = 0 if state.task.step == "forgotten" else upkeep.automation_cost(state, self.seat)
        gain, cost = self.building(site), float(self.coin * price)
        if site in state.control and self.plans and price > 0 and self.coin > 0:
            # The chip can wait until a hit is near. It comes last, as the money may be needed.
            threat = self.threat(self.hexagon_of(site), self.ground(site))
            cost = price * (threat + self.weights.delay) - self.relief(-price)
            return 0.05 if threat * (gain + self.turns) > cost else -1
        if site in state.control:
            gain = min(gain, 0.9 * self.turns)  # It only frees the unit that holds it.
        return gain - cost + FIRST if gain > cost else -1

    def _mend(self, action: do.Heal | do.Repair) -> float:
        """Standing up in a building takes control of it again."""
        state, unit = self.state, self.state.units[self.seat][action.unit]
        regained = unit.site if unit.site not in state.chips else None
        gain: float = self.turns
        if regained and (self.plans or self.prices.rescored):
            gain += self.building(regained)
        if self.plans and isinstance(action, do.Heal):
            free = upkeep.heals_free(state, self.seat, action.unit)
            gain += 0 if free else self.turns - self.keeping(state.game.pack.prices.heal)
        return FIRST if gain >= 0 else gain

    def _connect(self, action: do.Connect) -> float:
        state, (one, other) = self.state, (action.one, action.other)
        gain, points = 0.0, 0.0
        for site, far in ((one, other), (other, one)):
            building, source = state.buildings[site], state.buildings[far]
            mine, factory = site in self.own, source.entry.role == "factory"
            if building.entry.role in CONNECTING and mine and not pipelines.feeders(state, site):
                gain += self.worth(building.entry, 0, self.hexagon_of(site))
                points += self.prices.building_premium(building.entry)
            if factory and state.control.get(site) != state.control.get(far):
                shared = self.worth(source.entry, source.number, self.hexagon_of(far))
                shared -= self.prices.building_premium(source.entry)  # A share scores nothing.
                gain += self.side(state.control.get(site)) * shared
        size = state.planet.route(one, other).size
        paid = pipelines.cost(state, size) if size and state.task.step == "act" else 0
        gain += self.prices.pipeline_premium(one, other) - points - paid * UNIT_PRICE * 0.6
        return gain + FIRST if gain > 0 else -1

    def _rescue(self, action: do.Rescue) -> float:
        return 2.5 * self.turns + self.prices.unit_premium(rescue.unit_kind(self.state))

    def _rebuild(self, action: do.Rebuild) -> float:
        state = self.state
        assert state.setup.base
        entry = state.setup.kinds[state.setup.base]
        worth = self.worth(entry, action.number, self.hexagon_of(action.site))
        return worth - state.value - 3 - (2 * self.weights.labour if self.plans else 0)

    def _take(self, action: do.Take) -> float:
        resource = action.resource
        worth = self.keeping(resource) + 0.1 if self.plans else self.state.prices[resource]
        return worth + self._premium(resource, 1)

    def _recycle(self, action: do.Recycle) -> float:
        value = self.state.dice[COLOURS.index(action.colour)]
        return 1 + len(production.triggered(self.state, value, self.seat))

    def _fire(self, action: do.Fire) -> float:
        state = self.state
        if state.task.step != "fire":
            return 0
        return -self.damage((state.colour, state.value), action.hexagon) - 0.1

    def _exhaust(self, action: do.Exhaust) -> float:
        state = self.state
        sites = [s for s, b in state.buildings.items() if b.entry.resource == action.resource]
        return -sum(self.side(state.control.get(site)) for site in sites)

    def _lose(self, action: do.Lose) -> float:
        state, site, piece = self.state, self.state.task.at, action.piece
        name = state.occupants[site][1]
        unit, units, kind = state.units[self.seat][name], state.units[self.seat], kind_of(name)
        if piece == "building":
            return -self.building(site)
        if piece == "unit" and state.task.step == "lethal-hit":
            abandoned = 0 if site in state.chips else self.building(site)
            loss = HIT + self.prices.unit_premium(kind)
            return -loss - 2 * self.turns / len(units) - abandoned / 2
        if piece == "chip":
            price = state.game.pack.prices.automation
            return -self.unless_last_turn(price if unit.active else 3 * price)
        helped = any(other != name for other in state.active_units(self.seat, unit.hexagon))
        if kind == "motorized" and not (state.task.number and helped):
            return -self.prices.unit(kind) - self.turns
        medicine = self.screen.get(state.game.pack.prices.heal)
        return -0.1 if helped else -HIT if medicine else -0.1 - self.turns


_JUDGED_BY: dict[type[Action], Callable[[Judge, Any], float]] = {
    do.Card: Judge._card,
    do.Double: Judge._double,
    do.Order: Judge._order,
    do.Change: Judge._change,
    do.Recruit: Judge._recruit,
    do.Take: Judge._take,
    do.Recycle: Judge._recycle,
    do.Move: Judge._move,
    do.Explore: Judge._explore,
    do.Place: Judge._place,
    do.Construct: Judge._construct,
    do.Trade: Judge._trade,
    do.Apply: Judge._apply,
    do.Shift: Judge._shift,
    do.Sell: Judge._sell,
    do.Buy: Judge._buy,
    do.Subvention: Judge._subvention,
    do.Grant: Judge._grant,
    do.FateControl: Judge._fate,
    do.Automate: Judge._automate,
    do.Heal: Judge._mend,
    do.Repair: Judge._mend,
    do.Connect: Judge._connect,
    do.Rescue: Judge._rescue,
    do.Rebuild: Judge._rebuild,
    do.Accept: Judge._accept,
    do.Fire: Judge._fire,
    do.Lose: Judge._lose,
    do.Exhaust: Judge._exhaust,
}

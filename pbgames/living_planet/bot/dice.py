"""What a die is worth: choosing a Planet card, ordering the dice, and changing one."""

from collections import Counter

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.broker import Broker
from pbgames.living_planet.bot.sales import hands_to_come
from pbgames.living_planet.bot.standing import HIT
from pbgames.living_planet.bot.values import AT_RISK
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.components.planet import Die
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import cataclysms, production

_PIP = 0.3  # What each pip of a die is worth to the actions other than a Trade.
_SEAT_OF = {colour: seat for seat, colour in enumerate(COLOURS)}


class Caster(Broker):
    def production(self, value: int) -> float:
        """This seat's gain from a die, less its share of what its rivals get."""
        if (gain := self.known.get(key := ("production", value))) is None:
            state, gain = self.state, 0.0
            sites = production.triggered(state, value)
            for claim in production.claims(state, sites):
                gain += claim.number * state.prices[claim.resource] * self.side(claim.seat)
            for site in sites:
                if state.buildings[site].entry.role == "salt":
                    takings = self.takings(*production.salt_sale(state, site))
                    gain += takings * self.side(state.control[site])
            self.known[key] = gain
        return gain

    def _made(self, value: int) -> Counter[str]:
        """The cubes that a die gives this seat."""
        state, made = self.state, Counter[str]()
        for claim in production.claims(state, production.triggered(state, value)):
            if claim.seat == self.seat and made[claim.resource] < state.pool[claim.resource]:
                made[claim.resource] += claim.number
        return made

    def damage(self, die: Die, hexagon: str) -> float:
        state, loss = self.state, 0.0
        icons = [icon for icon in state.planet.cataclysms.get(die, ()) if icon[0] == hexagon]
        for struck, kind, lethal in cataclysms.reach(state, icons):
            sites, units = cataclysms.targets(state, struck, kind, lethal)
            owners = [*map(state.control.get, sites), *[seat for seat, _ in units]]
            loss += HIT * (2 if lethal else 1) * sum(map(self.side, owners))
            if self.weights.stakes:
                loss += self.weights.stakes * sum(map(self._at_stake, sites))
            for site in sites if self.prices.rescored else ():
                premium = self.prices.building_premium(state.buildings[site].entry)
                loss += AT_RISK * premium * self.side(state.control.get(site))
        return loss * self.weights.fear

    def _at_stake(self, site: str) -> float:
        """Roughly, a building that one hit would leave abandoned."""
        state, entry = self.state, self.state.buildings[site].entry
        if site not in state.control or (site in state.chips and site in state.occupants):
            return 0
        worth = self.prices.building(entry, plans=self.plans) + 2 * self.turns * self.solvency
        return self.side(state.control[site]) * worth

    def cataclysm(self, die: Die) -> float:
        if die not in self.state.planet.cataclysms:
            return 0
        losses = [self.damage(die, hexagon) for hexagon in cataclysms.matching(self.state, die)]
        if not cataclysms.is_choice(self.state, die):
            return sum(losses)
        if not self.plans:
            return min(losses)
        # Its player fires whichever suit them, and at least one.
        if die[0] == self.seat:
            return sum([loss for loss in losses if loss < 0]) or min(losses)
        return sum([loss for loss in losses if loss > 0]) or max(losses)

    def _card(self, action: do.Card) -> float:
        """Every card is played in the end, so only what it does now rather than later counts."""
        state, weights, value = self.state, self.weights, action.value
        if self.plans:
            strength = self._selling(value, self._made(value)) + self._cards_kept(value)
        else:
            spent = 0.25 * value if self.turns > 1 else 0
            strength = 0.8 * min(value, self._largest_stock) - spent
        ripe = weights.ripe * self.production(value)
        ripe -= weights.dread * self.cataclysm((self.seat, value))
        return strength + ripe + (self._effect(value) if state.gets_effects(self.seat) else 0)

    @lazy
    def _largest_stock(self) -> int:
        return max([self.screen[resource] for resource in self.state.prices], default=0)

    def _selling(self, die: int, more: Counter[str]) -> float:
        """What a die of this value gains by a Trade, or else by a Subvention."""
        lots = self.lots(die, more)
        lift = self.coin * self.weights.lift * die
        lots = {resource: (each + lift, held) for resource, (each, held) in lots.items()}
        return max(self.best_sale(lots, die) - self.weights.effort, 0) + _PIP * self.coin * die

    def _cards_kept(self, played: int) -> float:
        """What the rest of the hand will sell."""
        hand = [card for card in self.state.hands[self.seat] if card != played] or FACES
        hands = hands_to_come(hand, min(self.turns, len(FACES) * 2), self.weights.lag)
        kept = self.revenue(self._grown._replace(hands=hands))
        return self.weights.saving * (kept - self.unless_last_turn(_PIP * played))

    def _effect(self, card: int) -> float:
        state, weights = self.state, self.weights
        match state.game.effect_of[card]:
            case "recruit":
                return weights.recruit if self.turns > 4 else 0
            case "die":
                return weights.die * min(1, len(state.control) / 8)
            case "price":
                return weights.shift * min(card, self._largest_stock)
            case "automate" if self.plans:
                bare = (site for site in self.own if site not in state.chips)
                return 0.6 * state.game.pack.prices.automation * any(bare)
            case "heal" if self.plans:
                return 0.8 * self.turns * any(u.fallen for u in state.units[self.seat].values())
        return 0

    def _order(self, action: do.Order) -> float:
        """Production should come before the bot's own die, and cataclysms after it."""
        order = [_SEAT_OF[colour] for colour in action.colours]
        before = order[: order.index(self.seat)]
        if self.plans:
            return self._after(frozenset(before)) + self._rivals_after(order)
        seats, coming = self.state.seats, self._coming
        return sum([coming[colour] - (0.3 if colour in seats else 0) for colour in before])

    @lazy
    def _coming(self) -> list[float]:
        dice = enumerate(self.state.dice)
        return [self.production(value) - self.cataclysm((colour, value)) for colour, value in dice]

    def _after(self, before: frozenset[int]) -> float:
        """Its own Action phase, after these dice and before the rest."""
        if (worth := self.known.get(before)) is None:
            dice, own = self.state.dice, self.state.dice[self.seat]
            made = sum((self._made_by[colour] for colour in before), self._made_by[self.seat])
            worth = self._selling(own, made) + self._late(before)
            later = [v for c, v in enumerate(dice) if c not in before and c != self.seat]
            if self.turns > 1 and self.screen[MONEY] >= self.state.setup.cheapest:
                triggers = max([later.count(value) for value in FACES[:own]])
                worth += self.weights.early * triggers * min(1, self.turns / 6)
            self.known[before] = worth
        return worth

    def _late(self, before: frozenset[int]) -> float:
        """A hit may stop a unit. But in the last turn, only one that comes first is mended."""
        harm = sum([max(0, self._harm[colour]) for colour in before])
        return harm * (-0.3 if self.turns else 0.1)

    def _rivals_after(self, order: list[int]) -> float:
        """A rival should act before the dice that produce for it."""
        worth = 0.0
        for place, seat in enumerate(order):
            if seat != self.seat and seat in self.state.seats:
                worth -= sum([self._cubes_for[colour][seat] for colour in order[:place]])
        return worth * self.rivalry * (0.7 if self.turns else 3)

    @lazy
    def _made_by(self) -> list[Counter[str]]:
        return list(map(self._made, self.state.dice))

    @lazy
    def _harm(self) -> list[float]:
        return list(map(self.cataclysm, enumerate(self.state.dice)))

    @lazy
    def _cubes_for(self) -> list[Counter[int]]:
        state = self.state
        dice = (production.triggered(state, value) for value in state.dice)
        return [Counter(claim.seat for claim in production.claims(state, s)) for s in dice]

    def _double(self, action: do.Double) -> float:
        state = self.state
        dice = (production.triggered(state, value) for value in state.dice)
        due = [claim for sites in dice for claim in production.claims(state, sites)]
        return sum(self.side(c.seat) * c.number for c in due if c.resource == action.resource)

    def _fate(self, action: do.FateControl) -> float:
        return self.weights.token * min(self.turns, 1 + 0.6 * len(self.own))

    def _change(self, action: do.Change) -> float:
        state = self.state
        token = self.weights.token_kept if self.turns else 0.1
        if state.task.step == "override":
            token = 0.1 + self.weights.die_kept * (len(COLOURS) - 1 - state.resolved)
        return self._showing(action.value) - self._showing(state.value) - token

    def _showing(self, pips: int) -> float:
        """What is left of the die's phases, if it showed this value."""
        if (gain := self.known.get(key := ("showing", pips))) is None:
            state = self.state
            gain, produces = -self.cataclysm((state.colour, pips)), state.phase == "production"
            if state.phase != "cataclysm":
                made = self._made(pips) if self.plans and produces else Counter[str]()
                gain += self._selling(pips, made) if self.plans else 0.7 * pips
            if produces:
                gain += self.production(pips) * (0.6 if self.plans else 1)
            self.known[key] = gain
        return gain

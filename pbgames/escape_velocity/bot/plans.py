"""Which cards to research, build and pay with, by planning for the whole hand."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbgames.authoring import Action
from pbgames.core.judging.lazy import lazy
from pbgames.escape_velocity.bot import forecast
from pbgames.escape_velocity.bot.earnings import Earnings
from pbgames.escape_velocity.bot.equipment import NO_RESERVE, Equipment, Reserve
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.components.places import DESTINATION_OF
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import FACE_DOWN, Built, minus, plus
from pbgames.escape_velocity.rules import building, trade

Hand = tuple[str, ...]
_MOST_TARGETS = 3
_FULL_USE = 6  # With fewer rounds left, a spare card is worth less.
_NEARLY_PAID = 2  # Cubes are put by for a card that lacks no more cards than this.


class Site(NamedTuple):
    gain: float
    location: str = ""


class Plan(NamedTuple):
    """What a hand is worth, and the card that it builds first."""

    worth: float
    design: str = ""


class Plans(Equipment):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        self._sites: dict[tuple[str, int | None], Site] = {}
        self._costs: dict[str, int] = {}
        self._plans: dict[tuple[Hand, int | None], Plan] = {}

    @lazy
    def _earnings(self) -> Earnings:
        return Earnings(self.outlook, self.player.equipment)

    @lazy
    def _time(self) -> float:
        return min(self.outlook.horizon / _FULL_USE, 1)

    @lazy
    def _will_build(self) -> bool:
        """Whether this round's Build is still to come, or under way."""
        step, _, card = self.state.task
        return "build" in self.player.cards and step in ("turn", "pay") and card != "launch"

    # One card.

    def _cost(self, design: str) -> int:
        if design not in self._costs:
            cards = building.quote(self.state, self.seat, design, "earth")[0]
            if cards > building.LEAST_CARDS:
                cards -= len(building.licensors(self.state, self.seat, design))
                cards = max(cards, building.LEAST_CARDS)
            self._costs[design] = cards
        return self._costs[design]

    def _site(self, design: str, mines: int | None = None) -> Site:
        """The best in a later round, or with so many `mines` to come, in this one."""
        if (design, mines) not in self._sites:
            found = () if design == FACE_DOWN else self._options(design, mines)
            self._sites[design, mines] = max(found, default=Site(0))
        return self._sites[design, mines]

    def _options(self, design: str, mines: int | None) -> Iterator[Site]:
        state, weights, entry = self.state, self.weights, self.designs[design]
        is_later = mines is None
        for site in state.game.sites(self.player.claim):
            if building.site_refusal(state, self.seat, design, site):
                continue
            missing = max(entry.cubes - self._at_hand(design, site), 0) if entry.cubes else 0
            cost = weights.spare_cube * entry.cubes * min(self.outlook.horizon / 2 + 0.5, 1)
            if mines is None:
                cost += missing * (weights.lift if entry.orbital else weights.fetch)
                if missing and entry.orbital and site != "earth":
                    continue  # Few of its launches are from there.
            elif missing:
                if entry.orbital:
                    continue
                missing -= min(mines, len(state.survey[site]), missing)
                if missing and (missing > 1 or not self._may_buy(site)):
                    continue
                cost += missing * (self._purchase(design, site) - weights.spare_cube)
            worth = self.outlook.prices.built(design, site)
            worth += weights.foresight * self._earnings.of(design, site, is_later)
            yield Site(worth * (self.outlook.in_time(1) if is_later else 1) - cost, site)

    def _at_hand(self, design: str, site: str) -> int:
        cubes = len(building.cubes_at(self.state, self.seat, design, site))
        if self.designs[design].orbital and (space := self.state.sky.get(site)):
            cubes += sum(len(s.cubes) for s in self.player.shuttles if s.space == space)
        return cubes

    def _may_buy(self, site: str) -> bool:
        return not trade.buy_refusal(self.state, self.seat, do.Buy(site))

    def _purchase(self, design: str, site: str) -> float:
        """The price of a cube, and what a card that lives off the market loses by it."""
        name, per_cube = (
            DESTINATION_OF[site],
            self.designs[design].effects.get("income_per_cube", 0),
        )
        runs = forecast.later_runs(self.state, name, self.outlook.horizon)
        lost = per_cube * (runs + (name in self.state.planet_cards))
        return trade.purchase_price(self.state, name) + lost

    def to_pay_with(self, design: str) -> float:
        return self._promise(design) + self.outlook.prices.card(design)

    def _promise(self, design: str) -> float:
        if design == FACE_DOWN:
            return 0
        gain = self._site(design).gain
        if self._will_build:
            gain = max(gain, self._site(design, 0).gain)
        return gain - self.weights.card_cost * self._cost(design)

    def in_play(self, design: str, site: str) -> float:
        others, built = self.player.equipment, Built(design, site)
        earnings = Earnings(self.outlook, minus(others, built) if built in others else others)
        return self.outlook.prices.built(design, site) + earnings.of(design, site, 0)

    # The whole hand.

    def _plan(self, hand: Hand, mines: int | None = None) -> Plan:
        """If it is kept for later, or with `mines`, if Build is played this round."""
        if (hand, mines) not in self._plans:
            plan = self._kept(hand) if mines is None else self._built(hand, mines)
            self._plans[hand, mines] = plan
        return self._plans[hand, mines]

    def _kept(self, hand: Hand) -> Plan:
        weights, scored = self.weights, sum(map(self.outlook.prices.card, hand))
        spare = weights.spare_card * self._time + scored / max(len(hand), 1)
        known = [design for design in dict.fromkeys(hand) if self._site(design).gain > 0]
        targets = sorted(known, key=self._promise, reverse=True)[:_MOST_TARGETS]
        best = Plan(spare * len(hand))
        for size in range(1, len(targets) + 1):
            for chosen in itertools.combinations(targets, size):
                gain = sum([self._site(design).gain for design in chosen]) - weights.build_toll
                missing = size + sum(map(self._cost, chosen)) - len(hand)
                if missing > 0:
                    late = missing * weights.card_delay / (self.outlook.horizon + 0.1)
                    worth = gain * min(max(1 - late, 0), 1) - missing * weights.card_cost
                else:
                    worth = gain - missing * spare
                if worth > best.worth:
                    best = Plan(worth, chosen[0])
        return best

    def _built(self, hand: Hand, mines: int) -> Plan:
        best = Plan(self._plan(hand).worth)
        ready = [d for d in dict.fromkeys(hand) if d != FACE_DOWN and self._cost(d) < len(hand)]
        for design in sorted(ready, key=lambda d: -self._site(d, mines).gain)[:_MOST_TARGETS]:
            if (gain := self._site(design, mines).gain) <= 0:
                break
            rest = sorted(minus(hand, design), key=self.to_pay_with)[self._cost(design) :]
            worth = gain + self._plan(tuple(sorted(rest)), 0).worth
            if worth > best.worth:
                best = Plan(worth, design)
        return best

    def _worth(self, hand: Hand) -> float:
        return self._plan(hand, 0 if self._will_build else None).worth

    def in_hand(self, design: str, is_held: bool = False) -> float:
        hand = self.player.hand
        if is_held and design in hand:
            return self._worth(hand) - self._worth(minus(hand, design))
        if self.state.task.what == "research" and not self.state.turn.opened:
            hand = plus(hand, FACE_DOWN)  # A second card follows the face-up one.
        return self._worth(plus(hand, design)) - self._worth(hand)

    def unseen(self) -> float:
        return self.in_hand(FACE_DOWN) + self.weights.lucky_draw * self._time

    def reserve(self) -> Reserve:
        return self._reserve

    @lazy
    def _reserve(self) -> Reserve:
        hand, turn = self.player.hand, self.state.turn
        if self.weights.equipment <= 0 or not any(self.designs[key].cubes for key in hand):
            return NO_RESERVE
        times: list[int | None] = [None]
        if self._will_build:
            is_mining = self.state.task.what == "survey"
            times.insert(0, max(self.state.game.pack.counts.mines - len(turn.mined), 0) * is_mining)
        for mines in times:
            design = self._plan(hand, mines).design
            if design and self._cost(design) < len(hand) + _NEARLY_PAID:
                entry = self.designs[design]
                if entry.cubes:
                    return Reserve(self._site(design, mines).location, entry.cubes, entry.orbital)
        return NO_RESERVE

    def next_step(self, actions: Sequence[Action]) -> Action | None:
        if not (design := self._plan(self.player.hand, 0).design):
            return None
        site, entry = self._site(design, 0).location, self.designs[design]
        if do.Build(design, site) in actions:
            return do.Build(design, site)
        is_short = self._at_hand(design, site) < entry.cubes
        if is_short and not entry.orbital and do.Buy(site) in actions:
            return do.Buy(site)
        # It cannot afford a licence, or a mod forbids the site.
        builds = [action for action in actions if isinstance(action, do.Build)]
        gains = {
            b: self.in_play(b.design, b.location) - self.in_hand(b.design, True) for b in builds
        }
        return max((b for b in builds if gains[b] > 0), key=gains.__getitem__, default=None)

    # Choosing action cards.

    def _researched(self) -> list[Hand]:
        """The hands that Research could leave."""
        state, hand = self.state, self.player.hand
        seconds = (FACE_DOWN, *state.discards[-1:])
        firsts = sorted(dict.fromkeys(state.row), key=self._promise, reverse=True)[:2]
        firsts += [key for key in state.row if self._cost(key) == 1 and key not in firsts][:1]
        return [tuple(sorted((*hand, first, second))) for first in firsts for second in seconds]

    def research(self) -> float:
        now = self._plan(self.player.hand).worth
        best = max((self._plan(hand).worth for hand in self._researched()), default=now)
        return self.weights.research * (best - now + self.weights.lucky_draw * self._time)

    def build(self, after: str = "") -> float:
        hands = (after == "research" and self._researched()) or [self.player.hand]
        mines = self.state.game.pack.counts.mines if after == "survey" else 0
        built = max(self._plan(hand, mines).worth for hand in hands)
        return self.weights.build * (built - max(self._plan(hand).worth for hand in hands))


def equipment_for(outlook: Outlook) -> Equipment:
    return Plans(outlook) if outlook.weights.plans > 0 else Equipment(outlook)

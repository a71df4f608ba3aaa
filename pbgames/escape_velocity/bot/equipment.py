"""Which cards to research, build and pay with, by a rule of thumb for each card alone."""

from collections.abc import Sequence
from typing import NamedTuple

from pbgames.authoring import Action
from pbgames.escape_velocity.bot.prices import surcharge
from pbgames.escape_velocity.bot.prospects import PRODUCTION_ODDS, usual_rate
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import FACE_DOWN
from pbgames.escape_velocity.rules import building, production

_ODDS_A_PIECE = 0.6  # Each card or cube still to be found makes a card less likely to be built.
_UNSEEN_CARD = 1.5  # In spare cards.


class Reserve(NamedTuple):
    """The cubes that are wanted for a card, in a warehouse or in orbit."""

    site: str = ""
    cubes: int = 0
    orbital: bool = False


NO_RESERVE = Reserve()


class Equipment:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.weights = outlook, outlook.weights
        self.state, self.seat, self.player = outlook.state, outlook.seat, outlook.player
        self.designs = outlook.game.pack.equipment

    def card(self, design: str, site: str = "") -> float:
        """What a card would bring in once built, less its cubes."""
        outlook, entry, place = self.outlook, self.designs[design], site or "earth"
        rate = usual_rate(entry.effects)
        if not entry.here and any(built.design == design for built in self.player.equipment):
            rate = 0
        elif site and entry.here:
            best_site, elsewhere = ("earth", 0.2) if entry.lendable else ("moon", 0.8)
            rate *= 1 if site == best_site else elsewhere
        if outlook.game.overrides:
            added = surcharge(production.income, self.state, self.seat, design, place)
            rate += PRODUCTION_ODDS * added
        earnings = rate * outlook.horizon * self.weights.foresight
        return (
            outlook.prices.built(design, place) + earnings - self.weights.spare_cube * entry.cubes
        )

    def in_play(self, design: str, site: str) -> float:
        """The worth of a card that is built already."""
        return self.card(design, site) + self.weights.spare_cube * self.designs[design].cubes

    def in_hand(self, design: str, is_held: bool = False) -> float:
        cards, spare = building.development(self.state, self.seat, design), self.weights.spare_card
        entry, stores = self.designs[design], self.player.warehouses.values()
        missing = max(entry.cubes - max(map(len, stores), default=0), 0) + entry.orbital
        odds = _ODDS_A_PIECE ** (missing + max(cards - max(len(self.player.hand), 1), 0))
        worth = odds * max(self.card(design) - spare * cards, 0) + spare
        if kept := self.outlook.prices.card(design):
            return max(worth, kept) if kept > 0 else worth + (1 - odds) * kept
        return worth

    def unseen(self) -> float:
        """The worth of the top card of the deck."""
        return _UNSEEN_CARD * self.weights.spare_card + self.outlook.prices.card(FACE_DOWN)

    def to_pay_with(self, design: str) -> float:
        """What is lost by discarding it."""
        return self.in_hand(design, is_held=True)

    def reserve(self) -> Reserve:
        """Only for an orbital that could be paid for, round whichever planet comes first."""
        hand, most = self.player.hand, 0
        for key in hand if self.weights.equipment > 0 else ():
            if (
                self.designs[key].orbital
                and building.development(self.state, self.seat, key) < len(hand)
                and self.card(key) > 3 * self.weights.spare_cube
            ):
                most = max(most, self.designs[key].cubes)
        return Reserve("", most, orbital=True) if most else NO_RESERVE

    def next_step(self, actions: Sequence[Action]) -> Action | None:
        """Of a Build turn."""
        builds = [action for action in actions if isinstance(action, do.Build)]
        return max(
            (build for build in builds if self._gain(build) > 0),
            key=lambda build: self._gain(build) + self.in_hand(build.design),
            default=None,
        )

    def _gain(self, build: do.Build) -> float:
        worth = self.card(build.design, build.location)
        if kept := self.outlook.prices.card(build.design):
            worth -= kept * (1 + building.development(self.state, self.seat, build.design))
        return worth

    def research(self) -> float:
        """What the cards of a Research would bring this round."""
        if self.outlook.horizon < 2:
            return max([0, *map(self.outlook.prices.card, self.state.row)])
        best = max(map(self.in_hand, self.state.row), default=0)
        backlog = max(len(self.player.hand) - 3, 0)
        worth = self.weights.research * (best + self.weights.spare_card) / (1 + backlog / 2)
        return max(worth, kept) if (kept := self.outlook.prices.card(FACE_DOWN)) > 0 else worth

    def build(self, after: str = "") -> float:
        """What a Build would bring this round. It does not look at the card played before it."""
        best: dict[str, float] = {}
        for action in building.actions(self.state, self.seat):
            if isinstance(action, do.Build):
                best[action.design] = max(self._gain(action), best.get(action.design, 0))
        cards, total = len(self.player.hand), 0.0
        for design in sorted(best, key=lambda key: -best[key]):
            if cards > 1:
                cards -= 1 + building.development(self.state, self.seat, design)
                total += best[design]
        return total * (self.weights.build if self.outlook.horizon > 1 else 1)

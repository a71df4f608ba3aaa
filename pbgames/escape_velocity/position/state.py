"""A position of Escape Velocity."""

from collections.abc import Mapping
from random import Random
from typing import Annotated

from pbgames import authoring
from pbgames.authoring import Count, Error, Refusal, Stored
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import DESTINATIONS
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position import hiding
from pbgames.escape_velocity.position.pieces import FACE_DOWN, Cubes, Player, Shuttle, Subsidy, Turn


def _read_offer(state: "Position", text: str | None) -> do.Offer | None:
    offer = state.game.parse_action(text) if text else None
    if offer is not None and not isinstance(offer, do.Offer):
        raise Error(f"offer must be an offer, not {text!r}.")
    return offer


_AS_TEXT = Stored(str | None, lambda state: state.offer and str(state.offer), _read_offer)


class Position(authoring.Position):
    game: Box

    turn: Turn = Turn()
    order: tuple[int, ...]
    players: list[Player]
    sky: Mapping[str, Space]
    survey: dict[str, Cubes]
    # By destination: cubes in the bag and on the market; colonists to come, waiting, settled.
    bag: dict[str, Count]
    markets: dict[str, Count] = dict.fromkeys(DESTINATIONS, 0)
    supply: dict[str, Count]
    waiting: dict[str, Count] = dict.fromkeys(DESTINATIONS, 0)
    colonies: dict[str, Count] = dict.fromkeys(DESTINATIONS, 0)
    subsidy_fund: Count
    subsidies: tuple[Subsidy, ...] = ()
    stock_sold: Count = 0
    deck: tuple[str, ...]
    shuffles: Count = 0
    row: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    planet_deck: tuple[str, ...] = ()
    planet_shuffles: Count = 0
    planet_cards: tuple[str, ...] = ()
    bids: tuple[tuple[int, Count], ...] = ()
    offer: Annotated[do.Offer | None, _AS_TEXT] = None

    def __init__(self, game: Box) -> None:
        super().__init__(game)
        pack = game.pack
        fleet = (Shuttle(),) * pack.counts.shuttles
        self.players = [Player(pack.track.start, pack.counts.stock, fleet) for _ in self.seats]
        self.order = tuple(self.seats)
        self.sky = game.first_sky
        self.survey = dict.fromkeys(game.locations, ())
        self.bag = {name: pack.destinations[name].cubes for name in DESTINATIONS}
        self.supply = {name: len(pack.destinations[name].tickets) for name in DESTINATIONS}
        self.subsidy_fund = pack.money.subsidy
        self.deck = game.full_deck

    @property
    def phase(self) -> str:
        """One of "setup", "choose", "act", "update" and "over"."""
        steps = [task.step for task in self.agenda]
        if not steps:
            return "over"
        if steps[-1] == "round":
            return "setup" if self.round == 1 else "update"
        if "reveal" in steps:
            return "choose"
        return "act" if "planets" in steps else "update"

    @property
    def deck_size(self) -> int:
        """In a view, `deck` also holds the unseen cards of other hands."""
        return len(self.deck) - sum(player.unseen.count(FACE_DOWN) for player in self.players)

    @property
    def lot(self) -> str:
        """What the auction under way is for: the "order" or a "share"."""
        return next(task.what for task in self.agenda if task.step == "award")

    def body_at(self, space: Space | None) -> str | None:
        """The planet or asteroid that a shuttle on `space` is in orbit round."""
        if space:
            for body in self.game.riders[space.ring]:
                if self.sky[body] == space:
                    return body
        return None

    def open_spaces(self, spot: str, destination: str) -> range:
        """The spaces of a "colony" or a "market" that are still empty, numbered from 1."""
        entry = self.game.pack.destinations[destination]
        if spot == "colony":
            return range(self.colonies[destination] + 1, len(entry.tickets) + 1)
        return range(self.markets[destination] + 1, len(entry.market) + 1)

    def possible_bids(self, seat: int, lot: str) -> list[int]:
        """A bid of 0 passes."""
        least = max(self.game.pack.money.stock_sale, 1) if lot == "share" else 1
        return [0, *range(least, self.players[seat].cash + 1)]

    def unaffordable(self, seat: int, cost: int, rule: str, what: str) -> Refusal | None:
        if cost > (cash := self.players[seat].cash):
            return Refusal(rule, f"{what} costs ${cost}, and you have ${cash}.")
        return None

    def roles(self, seat: int) -> dict[str, str]:
        player, pack = self.players[seat], self.game.pack
        company = {"company": pack.companies[player.company].name} if player.company else {}
        return company | {"drive": pack.drives[player.drive].name}

    def _blank(self, seat: int | None) -> None:
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, seat, rng)

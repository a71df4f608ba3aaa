"""A tiny game with what the core must carry beyond Planet Unknown.

Each round all seats bid in secret, a loaded neutral die is rolled, and the leader draws from a
deck that reshuffles. The leader may then offer coins, which the other seat answers out of turn.
The team wins or loses together.
"""

import dataclasses

from pbgames.core.actions import Action, OpenAction
from pbgames.core.chance import CHANCE, Chance, Deck
from pbgames.core.events import Event
from pbgames.core.game import Game
from pbgames.core.hooks import NUMBER, hook
from pbgames.core.options import Options, option
from pbgames.core.packs import Pack
from pbgames.core.rules import Refusal
from pbgames.core.state import Result, State


class Bid(Action, frozen=True):
    form = "bid {amount}"
    amount: int


class Roll(Action, frozen=True):
    form = "roll {pips}"
    pips: int


class Draw(Action, frozen=True):
    form = "draw {card}"
    card: int


class Offer(Action, frozen=True):
    form = "offer {coins}"
    coins: int


class Say(Action, frozen=True):
    form = "say {word}"
    word: str


@dataclasses.dataclass(frozen=True, kw_only=True)
class ToyOptions(Options):
    players: int = option(2, range(2, 4), "How many play.", "bid")
    rounds: int = option(5, range(1, 10_001), "How long the game is.", "end")
    cards: int = option(3, range(1, 49), "The size of the deck.", "draw")


class ToyPack(Pack, frozen=True, kw_only=True):
    target: int


@hook("roll", NUMBER)
def income(state, pips):
    return pips


LISTED = {
    "bid": [Bid(0), Bid(1)],
    "deal": [Say("done")],
    "answer": [Say("accept"), Say("decline")],
}
FIELDS = ("to_act", "round", "phase", "offer", "bids", "coins", "discards")


class ToyState(State):
    cooperative = True

    def __init__(self, game):
        super().__init__(game)
        self.to_act, self.round, self.phase, self.offer = 0, 1, "bid", 0
        self.bids, self.coins, self.discards = [], [0] * game.options.players, []
        self.deck = Deck(tuple(sorted(range(game.options.cards), key=str)))

    def open_actions(self):
        return [OpenAction(Offer, "deal", Offer(0))] if self.phase == "deal" else ()

    @property
    def private_decision(self):
        return self.phase == "bid"

    def breakdown(self):
        return tuple({"coins": coins} for coins in self.coins)

    def _prompt(self):
        return f"Time to {self.phase}."

    def _actions(self):
        return LISTED[self.phase]

    def _chance(self):
        if self.phase == "roll":
            return Chance("die", [Roll(1), Roll(2)], weights=[3, 1])
        return Chance("deck", [Draw(c) for c in self.deck.next_cards], shuffle=self.deck.shuffle)

    def _refusal(self, action):
        if isinstance(action, Offer) and self.phase == "deal":
            return None if 0 <= action.coins <= self.coins[0] else Refusal("deal", "Too dear.")
        return None if action in self._actions() else Refusal("bid", self.prompt)

    def _apply(self, action):
        seat = None if self.to_act == CHANCE else self.to_act
        match action:
            case Bid(amount):
                self.bids.append(amount)
                self.record(Event("bid", f"Bids {amount}.", seat, (seat,), "Bids.", sealed=True))
                self.to_act += 1
                if len(self.bids) == len(self.coins):
                    self.record(Event("bid", "The bids are shown.", unseals=True))
                    self.coins = [c + b for c, b in zip(self.coins, self.bids, strict=True)]
                    self.bids, self.phase, self.to_act = [], "roll", CHANCE
            case Roll(pips):
                self.record(Event("roll", f"The die shows {pips}."))
                self.coins[0] += income(self, pips)
                self.phase = "draw"
            case Draw(card):
                self.record(Event("draw", f"Card {card} is drawn."))
                self.deck = self.deck.without(card)
                self.discards.append(card)
                if not self.deck:
                    self.deck, self.discards = self.deck.shuffled_with(self.discards), []
                self.phase, self.to_act = "deal", 0
            case Offer(coins):
                self.record(Event("deal", f"Offers {coins}.", seat))
                self.offer, self.phase, self.to_act = coins, "answer", 1
            case Say("done") if self.round == self.game.options.rounds:
                self.record(Event("end", "The game ends."))
                self.phase, self.to_act = "over", None
            case Say("done"):
                self.record(Event("end", "The round ends."))
                self.round, self.phase = self.round + 1, "bid"
            case Say(word):
                self.record(Event("deal", f"Says {word}.", seat))
                paid = self.offer * (word == "accept")
                self.coins[0] -= paid
                self.coins[1] += paid
                self.offer, self.phase, self.to_act = 0, "deal", 0

    def _result(self):
        team = range(len(self.coins)) if sum(self.coins) >= self.game.pack.target else ()
        return Result(self.scores(), tuple(team), self.breakdown(), "end")

    def _unshare(self):
        self.bids, self.coins, self.discards = self.bids[:], self.coins[:], self.discards[:]

    def _blank(self, seat):
        self.bids = [bid if bidder == seat else None for bidder, bid in enumerate(self.bids)]

    def _fill(self, seat, rng):
        self.bids = [rng.randrange(2) if bid is None else bid for bid in self.bids]

    def _to_dict(self):
        twin = self.copy()
        deck = {"deck": list(self.deck.middle), "shuffle": self.deck.shuffle}
        return {name: getattr(twin, name) for name in FIELDS} | deck


class Toy(Game):
    id = "toy"
    title = "Toy"
    package = __name__
    position_version = 1
    options_type = ToyOptions
    pack_type = ToyPack
    action_kinds = (Bid, Roll, Draw, Offer, Say)
    hooked = (income,)

    def initial_state(self):
        return ToyState(self)

    def _state_from_dict(self, fields, version):
        state = ToyState(self)
        vars(state).update({name: fields[name] for name in FIELDS})
        state.deck = Deck(tuple(fields["deck"]), shuffle=fields["shuffle"])
        return state.copy()

    def _figures(self):
        return {**super()._figures(), "target": self.pack.target}

"""The actions of Escape Velocity. Shuttles and players are numbered from 1, as on the board."""

import functools
import itertools
import re
from typing import NamedTuple, Self

from pbgames.authoring import Action, Error
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.cards import in_notation
from pbgames.escape_velocity.components.orbits import Space


class Choose(Action, frozen=True):
    form = "choose {first} {second}"
    first: str
    second: str

    def canonical(self) -> Self:
        if in_notation(self.second) < in_notation(self.first):
            return type(self)(self.second, self.first)
        return self


@functools.lru_cache(16)
def pairs(game: Box) -> tuple[Choose, ...]:
    cards = sorted(game.action_cards, key=in_notation)
    return tuple(itertools.starmap(Choose, itertools.combinations(cards, 2)))


class Bid(Action, frozen=True):
    form = "bid {dollars}"
    dollars: int


class Issue(Action, frozen=True):
    form = "issue {shares}"
    shares: int


class Done(Action, frozen=True):
    form = "done"


# The action cards.


class Subsidize(Action, frozen=True):
    form = "subsidize {destination} {spot}[ {rung}]"
    destination: str
    spot: str
    rung: int = 0


class Recruit(Action, frozen=True):
    form = "recruit {destination}"
    destination: str


class Survey(Action, frozen=True):
    form = "survey {location}"
    location: str


class Mine(Action, frozen=True):
    form = "mine {cube} at {location}"
    cube: str
    location: str


class Take(Action, frozen=True):
    form = "take {design}"
    design: str


class Draw(Action, frozen=True):
    form = "draw"


class Salvage(Action, frozen=True):
    form = "salvage"


class Refit(Action, frozen=True):
    form = "refit {drive}"
    drive: str


class Build(Action, frozen=True):
    form = "build {design} at {location}"
    design: str
    location: str


class Discard(Action, frozen=True):
    form = "discard {design}"
    design: str


class License(Action, frozen=True):
    form = "license from {player}"
    player: int


class Supply(Action, frozen=True):
    form = "supply {cube}"
    cube: str


class Launch(Action, frozen=True):
    """`unaided` keeps once-a-turn equipment for a later launch."""

    form = "launch {shuttle}[ with {colonist}][ {unaided}]"
    shuttle: int
    colonist: str = ""
    unaided: bool = False


# Free actions.


class Load(Action, frozen=True):
    form = "load {cube} on {shuttle}"
    cube: str
    shuttle: int


class Unload(Action, frozen=True):
    """`store` is a location, for its warehouse, or "orbit"."""

    form = "unload {cube} from {shuttle} to {store}"
    cube: str
    shuttle: int
    store: str


class Drop(Action, frozen=True):
    form = "drop {cube} to {location}"
    cube: str
    location: str


class Land(Action, frozen=True):
    form = "land {shuttle} on {location}"
    shuttle: int
    location: str


class Rebuild(Action, frozen=True):
    form = "rebuild {shuttle} at {location}[ {orbit}]"
    shuttle: int
    location: str
    orbit: bool = False


class Sell(Action, frozen=True):
    """From a shuttle, or else from the warehouse."""

    form = "sell at {location}[ from {source}]"
    location: str
    source: int = 0


class Buy(Action, frozen=True):
    form = "buy at {location}"
    location: str


class Deliver(Action, frozen=True):
    form = "deliver {shuttle}"
    shuttle: int


class SellStock(Action, frozen=True):
    form = "sell stock"


class Claim(Action, frozen=True):
    form = "claim {asteroid}"
    asteroid: str


class Fly(Action, frozen=True):
    form = "fly {shuttle} to {space}"
    shuttle: int
    space: Space


# Deals.

_ITEMS = {
    "money": r"\$([0-9]{1,30})()",
    "stock": r"stock:([0-9]{1,30})()",
    "cube": r"cube:([a-z]+)@([a-z]+)",
    "orbit": r"orbit:([a-z]+)@([a-z]+)",
    "cargo": r"cargo:([a-z]+)@([1-9]>[1-9])",
    "colonist": r"colonist:([a-z]+)@([1-9]>[1-9])",
    "card": r"card:([a-z0-9-]+)()",
    "built": r"built:([a-z0-9-]+)@([a-z]+)",
    "loan": r"loan:([a-z0-9-]+)@([a-z]+)",
}


class Item(NamedTuple):
    """One thing in a deal. `where` is a place, or the giver's and the taker's shuttles: "1>3"."""

    kind: str
    what: str
    where: str = ""

    def __str__(self) -> str:
        if self.kind == "money":
            return f"${self.what}"
        where = f"@{self.where}" if self.where else ""
        return f"{self.kind}:{self.what}{where}"

    @classmethod
    def read(cls, word: str) -> "Item":
        for kind, pattern in _ITEMS.items():
            if found := re.fullmatch(pattern, word):
                return cls(kind, *found.groups())
        raise Error(
            f"Cannot read {word!r} as part of a deal. Write items such as $3, stock:1, "
            "cube:belt@venus, orbit:mars@earth, cargo:mars@1>2, colonist:mars@1>2, card:booster, "
            "built:depot@mars or loan:booster@earth, joined by commas, or write nothing."
        )


class Terms(tuple[Item, ...]):
    """One side of a deal."""

    def __str__(self) -> str:
        return ",".join(map(str, self)) or "nothing"

    @classmethod
    def read(cls, word: str) -> "Terms":
        word = word.casefold()
        return cls(() if word == "nothing" else map(Item.read, word.split(",")))


class Offer(Action, frozen=True):
    form = "offer {give} to {player} for {take}"
    give: Terms
    player: int
    take: Terms


class Accept(Action, frozen=True):
    form = "accept"


class Decline(Action, frozen=True):
    form = "decline"


class Reveal(Action, frozen=True):
    """An outcome of chance: a company, a player, a cube, a colonist, or one copy of a card."""

    form = "reveal {what}"
    what: str

    def __str__(self) -> str:
        return f"reveal {self.what}"  # Keyed luck spells out a whole deck at each draw.


KINDS: tuple[type[Action], ...] = (
    *(Choose, Bid, Issue, Done, Subsidize, Recruit, Survey, Mine, Take, Draw, Salvage, Refit),
    *(Build, Discard, License, Supply, Launch, Load, Unload, Drop, Land, Rebuild, Sell, Buy),
    *(Deliver, SellStock, Claim, Fly, Offer, Accept, Decline, Reveal),
)
DONE = Done()

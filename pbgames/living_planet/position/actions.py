"""Every decision and every outcome of chance."""

from typing import Self

from pbgames.core.play.actions import Action
from pbgames.living_planet.components.pieces import Goods
from pbgames.living_planet.components.planet import Cell


class FirstLeader(Action, frozen=True):
    form = "leader {colour}"
    colour: str


class Roll(Action, frozen=True):
    form = "roll {colour} {value}"
    colour: str
    value: int


class Draw(Action, frozen=True):
    form = "draw {card}"
    card: str


class Land(Action, frozen=True):
    form = "land {kind}[ {number}] at {site}"
    kind: str
    site: str
    number: int = 0


class Deploy(Action, frozen=True):
    form = "deploy {place}"
    place: str


class DeployFirst(Action, frozen=True):
    form = "deploy {kind} at {place}"
    kind: str
    place: str


class Card(Action, frozen=True):
    form = "card {value}"
    value: int


class Double(Action, frozen=True):
    form = "double {resource}"
    resource: str


class Order(Action, frozen=True):
    form = "order {first} {second} {third} {fourth}"
    first: str
    second: str
    third: str
    fourth: str

    @property
    def colours(self) -> tuple[str, ...]:
        return self.first, self.second, self.third, self.fourth


class Change(Action, frozen=True):
    form = "change die to {value}"
    value: int


class Recruit(Action, frozen=True):
    form = "recruit {kind}"
    kind: str


class Take(Action, frozen=True):
    form = "take {resource}"
    resource: str


class Recycle(Action, frozen=True):
    form = "recycle {colour}"
    colour: str


class Move(Action, frozen=True):
    form = "move {unit} to {place}"
    unit: str
    place: str


class Explore(Action, frozen=True):
    form = "explore with {unit}"
    unit: str


class Place(Action, frozen=True):
    form = "place {hexagon} at {cell}[ turned {degrees}]"
    hexagon: str
    cell: Cell
    degrees: int = 0


class Construct(Action, frozen=True):
    form = "construct {kind}[ {number}] at {site}[ using {instead}]"
    kind: str
    site: str
    number: int = 0
    instead: str = ""


class Trade(Action, frozen=True):
    form = "trade"


class Apply(Action, frozen=True):
    form = "apply {card}"
    card: str


class Shift(Action, frozen=True):
    form = "shift {resource} {direction}"
    resource: str
    direction: str


class Buy(Action, frozen=True):
    form = "buy {count} {resource}"
    count: int
    resource: str


class Sell(Action, frozen=True):
    form = "sell {count} {resource}"
    count: int
    resource: str


class Subvention(Action, frozen=True):
    form = "subvention"


class Grant(Action, frozen=True):
    form = "subvention of {resource}"
    resource: str


class FateControl(Action, frozen=True):
    form = "fate control"


class Automate(Action, frozen=True):
    form = "automate {site}"
    site: str


class Heal(Action, frozen=True):
    form = "heal {unit}"
    unit: str


class Repair(Action, frozen=True):
    form = "repair {unit}"
    unit: str


class Connect(Action, frozen=True):
    form = "connect {one} to {other}"
    one: str
    other: str

    def canonical(self) -> Self:
        return self if self.one <= self.other else type(self)(self.other, self.one)


class Rescue(Action, frozen=True):
    form = "rescue at {hexagon}"
    hexagon: str


class Rebuild(Action, frozen=True):
    form = "rebuild[ {number}] at {site}"
    site: str
    number: int = 0


class Offer(Action, frozen=True):
    form = "offer {colour} {gives} for {takes}"
    colour: str
    gives: Goods
    takes: Goods


class Accept(Action, frozen=True):
    form = "accept"


class Decline(Action, frozen=True):
    form = "decline"


class Fire(Action, frozen=True):
    form = "fire {hexagon}"
    hexagon: str


class FireFirst(Action, frozen=True):
    form = "fire {kind} on {hexagon}"
    kind: str
    hexagon: str


class Lose(Action, frozen=True):
    form = "lose {piece}"
    piece: str


class Exhaust(Action, frozen=True):
    form = "exhaust {resource}"
    resource: str


class Done(Action, frozen=True):
    form = "done"


DONE = Done()
KINDS: tuple[type[Action], ...] = (
    *(FirstLeader, Roll, Draw, Land, Deploy, Card, Double, Order, Change, Recruit, Take, Recycle),
    *(Move, Explore, Place, Construct, Trade, Apply, Shift, Buy, Sell, Subvention, FateControl),
    *(Automate, Heal, Repair, Connect, Rescue, Rebuild, Offer, Accept, Decline),
    *(Grant, Fire, Lose, Exhaust, Done, DeployFirst, FireFirst),
)

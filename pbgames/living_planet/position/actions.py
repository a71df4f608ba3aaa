"""Every decision and every outcome of chance."""

from typing import Self

from pbgames.authoring import Action
from pbgames.core.play.actions import Text
from pbgames.living_planet.components.pieces import Goods
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE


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


# SAGS and campaigns.


class First(Action, frozen=True):
    form = "first {colour}"
    colour: str


class Mark(Action, frozen=True):
    form = "mark {condition} with {row} {column}"
    condition: str
    row: str
    column: str

    def canonical(self) -> Self:
        swapped = self.row in COLUMN_DICE and self.column in ROW_DICE
        return type(self)(self.condition, self.column, self.row) if swapped else self


class Turn(Action, frozen=True):
    form = "turn {colour} to {value}"
    colour: str
    value: int


class Reroll(Action, frozen=True):
    form = "reroll"


class Begin(Action, frozen=True):
    form = "play planet"


class Claim(Action, frozen=True):
    form = "claim achievement"


class Propose(Action, frozen=True):
    form = "bid {amount} to rule {ruling}"
    amount: int
    ruling: Text


class Back(Action, frozen=True):
    form = "bid {amount} for proposal {proposal}"
    amount: int
    proposal: int


DONE = Done()
KINDS: tuple[type[Action], ...] = (
    *(FirstLeader, Roll, Draw, Land, Deploy, Card, Double, Order, Change, Recruit, Take, Recycle),
    *(Move, Explore, Place, Construct, Trade, Apply, Shift, Buy, Sell, Subvention, FateControl),
    *(Automate, Heal, Repair, Connect, Rescue, Rebuild, Offer, Accept, Decline),
    *(Grant, Fire, Lose, Exhaust, Done, DeployFirst, FireFirst),
    *(First, Mark, Turn, Reroll, Begin, Claim, Propose, Back),
)

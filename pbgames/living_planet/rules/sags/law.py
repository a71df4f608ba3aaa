"""Corporation Law Enforcement: an auction for the right to settle a conflict of rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.data.records import Record
from pbgames.core.play.actions import Action, OpenAction, Text
from pbgames.core.rulebook.rules import Refusal
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.steps import Step, Task

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

RULE = "sags.law"
LONGEST = 300


class Propose(Action, frozen=True):
    form = "bid {amount} to rule {ruling}"
    amount: int
    ruling: Text


class Back(Action, frozen=True):
    form = "bid {amount} for proposal {proposal}"
    amount: int
    proposal: int


class Bid(Record, frozen=True):
    seat: int
    amount: int
    ruling: str


class Law(Record, frozen=True):
    """The bids of the auction under way, and the winning bid of each earlier one."""

    bids: tuple[Bid, ...] = ()
    rulings: tuple[Bid, ...] = ()

    @property
    def proposals(self) -> list[str]:
        return list(dict.fromkeys(bid.ruling for bid in self.bids))

    @property
    def least(self) -> int:
        return self.bids[-1].amount + 1 if self.bids else 1


def agreed(state: Position) -> bool:
    return state.setup.scenario.special_rules.law_enforcement


def open_actions(state: Position) -> list[OpenAction]:
    if not agreed(state):
        return []
    example = Propose(state.law.least, "The Leader decides.")
    return [] if refusal(state, state.task.seat, example) else [OpenAction(Propose, RULE, example)]


def refusal(state: Position, seat: int, action: Propose | Back) -> Refusal | None:
    law = state.law
    if not agreed(state):
        return Refusal(RULE, "Corporation Law Enforcement was not agreed before this game.")
    if state.phase == "setup" or state.offer:
        return Refusal(RULE, f"An auction must wait until this is settled. {state.prompt}")
    if isinstance(action, Back):
        if not 1 <= action.proposal <= len(law.proposals):
            return Refusal(RULE, f"There is no proposal {action.proposal} to back.")
    elif not 0 < len(action.ruling) <= LONGEST or action.ruling.split(" ") != action.ruling.split():
        return Refusal(RULE, f"Word the ruling on one line, in 1 to {LONGEST} characters.")
    if action.amount < law.least:
        return Refusal(RULE, f"Bid at least {law.least} MC.")
    return bank.lack(state, seat, {MONEY: action.amount}, RULE)


def bid(state: Position, seat: int, action: Propose | Back) -> None:
    law = state.law
    ruling = action.ruling if isinstance(action, Propose) else law.proposals[action.proposal - 1]
    state.law = replace(law, bids=(*law.bids, Bid(seat, action.amount, ruling)))
    state.tell(RULE, f"bids {action.amount} MC for the ruling “{ruling}”", seat)
    _ask_next(state, seat)


def _ask_next(state: Position, seat: int) -> None:
    """Clockwise, until the turn comes back to the highest bidder."""
    best, following = state.law.bids[-1], (seat + 1) % len(state.seats)
    if following != best.seat:
        state.stack.append(Task("auction", following))
        return
    state.law = Law(rulings=(*state.law.rulings, best))
    state.tell(RULE, f"pays the bank {best.amount} MC. The law is now “{best.ruling}”", best.seat)
    bank.pay(state, best.seat, MONEY, best.amount)


class Auction(Step, name="auction"):
    rule = RULE
    kinds = (do.Done,)  # A bid is an aside.
    in_die = False

    def can_wait(self, state: Position, task: Task) -> bool:
        return bool(state.law.bids)

    def prompt(self, state: Position, task: Task) -> str:
        best = state.law.bids[-1]
        return (
            f"{state.names[best.seat]} bids {best.amount} MC for “{best.ruling}” Outbid, or pass."
        )

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        amounts = range(state.law.least, state.money(task.seat) + 1)
        proposals = range(1, len(state.law.proposals) + 1)
        return [do.DONE, *(Back(amount, which) for amount in amounts for which in proposals)]

    def play(self, state: Position, task: Task, action: Action) -> None:
        state.tell(RULE, "does not outbid.", task.seat)
        _ask_next(state, task.seat)

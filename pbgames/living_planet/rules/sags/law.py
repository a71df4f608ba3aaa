"""Corporation Law Enforcement: an auction for the right to settle a conflict of rules."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbgames.authoring import Action, OpenAction, Refusal, Step, Twist, known, require
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Bid, Law, Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.decisions import Choice

RULE = "sags.law"
LONGEST = 300


class LawEnforcement(Twist[Position]):
    """A seat may open an auction at any of its decisions, which is asked again afterwards."""

    kinds = (do.Propose, do.Back)

    def actions(self, state: Position, task: Task) -> Iterable[Action]:
        proposals = range(1, len(state.law.proposals) + 1)
        amounts = range(state.law.least, state.money(task.seat) + 1) if proposals else ()
        return [do.Back(amount, which) for amount in amounts for which in proposals]

    def open_actions(self, state: Position, task: Task) -> Iterable[OpenAction]:
        example = do.Propose(state.law.least, "The Leader decides.")
        return [] if self.refusal(state, task, example) else [OpenAction(do.Propose, RULE, example)]

    def refusal(self, state: Position, task: Task, action: do.Propose | do.Back) -> Refusal | None:
        law = state.law
        if not is_open(state):
            return Refusal(RULE, f"An auction must wait until this is settled. {state.prompt}")
        if isinstance(action, do.Back):
            if not 1 <= action.proposal <= len(law.proposals):
                return Refusal(RULE, f"There is no proposal {action.proposal} to back.")
        elif not _is_one_line(action.ruling):
            return Refusal(RULE, f"Word the ruling on one line, in 1 to {LONGEST} characters.")
        if action.amount < law.least:
            return Refusal(RULE, f"Bid at least {law.least} MC.")
        return bank.lack(state, task.seat, {MONEY: action.amount}, RULE)

    def play(self, state: Position, task: Task, action: do.Propose | do.Back) -> None:
        law, seat = state.law, task.seat
        if task.step == "auction":
            state.pop()
        if isinstance(action, do.Propose):
            ruling = action.ruling
        else:
            ruling = law.proposals[action.proposal - 1]
        state.law = replace(law, bids=(*law.bids, Bid(seat, action.amount, ruling)))
        state.tell(RULE, f"bids {action.amount} MC for the ruling “{ruling}”", seat)
        _ask_next(state, seat)


def is_open(state: Position) -> bool:
    """Whether a bid may be made now."""
    return state.setup.special.law_enforcement and state.phase != "setup" and not state.offer


def _is_one_line(ruling: str) -> bool:
    return len(ruling) <= LONGEST and ruling.split(" ") == ruling.split()


def _ask_next(state: Position, seat: int) -> None:
    """Clockwise, until the turn comes back to the highest bidder."""
    best, following = state.law.bids[-1], (seat + 1) % len(state.seats)
    if following != best.seat:
        state.push(Task("auction", following))
        return
    state.law = Law(rulings=(*state.law.rulings, best))
    state.tell(RULE, f"pays the bank {best.amount} MC. The law is now “{best.ruling}”", best.seat)
    bank.pay(state, best.seat, MONEY, best.amount)


class Auction(Choice):
    rule = RULE
    kinds = (do.Done,)  # A bid is the twist's.

    def prompt(self, state: Position, task: Task) -> str:
        best = state.law.bids[-1]
        bidder = state.names[best.seat]
        return f"{bidder} bids {best.amount} MC for “{best.ruling}” Outbid, or pass."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.DONE]

    def play(self, state: Position, task: Task, action: Action) -> None:
        state.tell(RULE, "does not outbid.", task.seat)
        _ask_next(state, task.seat)


def check(state: Position) -> None:
    bids, steps = state.law.bids, [task.step for task in state.agenda]
    known("seat for a bid", [bid.seat for bid in (*bids, *state.law.rulings)], state.seats)
    under_way = steps[:1] == ["auction"]
    fits = under_way == bool(bids) and "auction" not in steps[1:]
    require(fits, "Bids need an auction as the last task, and an auction needs bids.")
    affordable = all(0 < bid.amount <= state.money(bid.seat) for bid in bids)
    require(affordable, "A bid is at least 1 MC, and at most what its bidder holds.")


STEPS: dict[str, Step[Position]] = {"auction": Auction()}

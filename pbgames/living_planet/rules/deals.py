"""Negotiation: an offer of money and resources, which changes hands at once if accepted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.errors import unknown
from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import MONEY, Goods
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.steps import Step, Task

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position


def _no_deals(state: Position) -> Refusal:
    rule = state.setup.because("no-negotiation", "deal.offer")
    return Refusal(rule, "This game is played without negotiation.")


def open_actions(state: Position) -> list[OpenAction]:
    other = COLOURS[(state.task.seat + 1) % len(state.seats)]
    return [OpenAction(do.Offer, "deal.offer", do.Offer(other, Goods(), Goods.of({MONEY: 1})))]


def untimely(state: Position) -> Refusal:
    if not state.setup.negotiation:
        return _no_deals(state)
    return Refusal("deal.timing", "Offer before the dice are ordered, or in your own Action phase.")


def offer_refusal(state: Position, seat: int, offer: do.Offer) -> Refusal | None:
    """What the other player holds is secret, so anything may be asked of them."""
    if not state.setup.negotiation:
        return _no_deals(state)
    others = [COLOURS[other] for other in state.seats if other != seat]
    if offer.colour not in others:
        return Refusal("deal.offer", f"Make the offer to {series(others, 'or')}.")
    if not (amounts := offer.gives.amounts + offer.takes.amounts):
        return Refusal("deal.offer", "An offer gives or asks for something.")
    for good, number in amounts:
        if good not in state.pool:
            return Refusal("deal.offer", unknown("money or resource", good, state.pool))
        if number < 1:
            return Refusal("deal.offer", f"An amount is at least 1, not {number}.")
    if any(goods != Goods.of(dict(goods.amounts)) for goods in (offer.gives, offer.takes)):
        return Refusal("deal.offer", "Name each good once, in alphabetical order.")
    return bank.lack(state, seat, dict(offer.gives.amounts), "deal.offer")


def make_offer(state: Position, task: Task, offer: do.Offer) -> None:
    other = COLOURS.index(offer.colour)
    state.offer = task.seat, offer
    state.stack += [task, Task("answer", other)]
    terms = f"{offer.gives.in_words()} for {offer.takes.in_words()}"
    state.tell("deal.offer", f"offers {state.names[other]} {terms}.", task.seat)


class Bargain(Step, name="bargain"):
    rule = "deal.timing"
    kinds = (do.Offer, do.Done)
    in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return f"Any offer, before {state.names[state.leader]} orders the dice?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.DONE]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return offer_refusal(state, task.seat, action) if isinstance(action, do.Offer) else None

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Offer):
            make_offer(state, task, action)


class Answer(Step, name="answer"):
    rule = "deal.offer"
    kinds = (do.Accept, do.Decline)
    in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        assert state.offer
        seat, offer = state.offer
        return (
            f"{state.names[seat]} offers you {offer.gives.in_words()} for {offer.takes.in_words()}."
        )

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [a for a in (do.Accept(), do.Decline()) if not self.refusal(state, task, a)]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        assert state.offer
        if isinstance(action, do.Decline):
            return None
        return bank.lack(state, task.seat, dict(state.offer[1].takes.amounts), self.rule)

    def play(self, state: Position, task: Task, action: Action) -> None:
        assert state.offer
        (seat, offer), state.offer = state.offer, None
        if isinstance(action, do.Decline):
            state.tell(self.rule, "declines.", task.seat)
            return
        state.tell(self.rule, "accepts.", task.seat)
        for giver, taker, goods in ((seat, task.seat, offer.gives), (task.seat, seat, offer.takes)):
            for good, number in goods.amounts:
                state.screens[giver][good] -= number
                state.screens[taker][good] += number
        bank.change_coins(state)

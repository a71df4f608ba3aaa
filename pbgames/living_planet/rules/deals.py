"""Negotiation: an offer of money and resources, which changes hands at once if accepted."""

from collections.abc import Iterable, Sequence

from pbgames.authoring import Action, Refusal, Step, series
from pbgames.core.errors import unknown
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import Goods
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.decisions import Choice, no_deals


def offer_refusal(state: Position, seat: int, offer: do.Offer) -> Refusal | None:
    """What the other player holds is secret, so anything may be asked of them."""
    if not state.setup.negotiation:
        return no_deals(state)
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


def _terms(offer: do.Offer) -> str:
    return f"{offer.gives.in_words()} for {offer.takes.in_words()}"


def make_offer(state: Position, task: Task, offer: do.Offer) -> None:
    other = COLOURS.index(offer.colour)
    state.offer, state.last_offer = (task.seat, offer), (state.round, task.seat)
    state.push(Task("answer", other), task)
    state.tell("deal.offer", f"offers {state.names[other]} {_terms(offer)}.", task.seat)


class Bargain(Choice):
    rule = "deal.timing"
    kinds = (do.Offer, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Any offer, before {state.names[state.leader]} orders the dice?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.DONE]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return offer_refusal(state, task.seat, action) if isinstance(action, do.Offer) else None

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Offer):
            make_offer(state, task, action)


class Answer(Choice):
    rule = "deal.offer"
    kinds = (do.Accept, do.Decline)

    def prompt(self, state: Position, task: Task) -> str:
        assert state.offer
        seat, offer = state.offer
        return f"{state.names[seat]} offers you {_terms(offer)}."

    def candidates(self, state: Position, task: Task) -> Iterable[Action]:
        return do.Accept(), do.Decline()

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


STEPS: dict[str, Step[Position]] = {"bargain": Bargain(), "answer": Answer()}

"""What all of a seat's decisions share."""

from collections.abc import Sequence
from typing import Any

from pbgames.authoring import Action, OpenAction, Refusal, Step
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import MONEY, Goods
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position

TOO_EARLY_TO_CLAIM = Refusal(
    "campaign.achievement", "Nothing can be claimed until the planet is made."
)


class Choice(Step[Position]):
    """A simple one is stated by what it `asks`, and its list of `actions`."""

    asks = ""  # The prompt, where it is always the same.

    def prompt(self, state: Position, task: Task) -> str:
        return self.asks

    def refusal(self, state: Position, task: Task, action: Any) -> Refusal | None:
        if action in (actions := self.actions(state, task)):
            return None
        choices = ", ".join(f"'{choice}'" for choice in actions[:8])
        return Refusal(self.rule, f"'{action}' is not among the choices: {choices}.")

    def open_actions(self, state: Position, task: Task) -> Sequence[OpenAction]:
        if not (state.setup.negotiation and do.Offer in self.kinds):
            return ()
        other = COLOURS[(task.seat + 1) % len(state.seats)]
        return [OpenAction(do.Offer, "deal.offer", do.Offer(other, Goods(), Goods.of({MONEY: 1})))]

    def untimely(self, state: Position, task: Task, action: Action) -> Refusal:
        """A bid or a claim comes here only in a game that lacks its twist."""
        match action:
            case do.Offer() if state.setup.negotiation:
                reason = "Offer before the dice are ordered, or in your own Action phase."
                return Refusal("deal.timing", reason)
            case do.Offer():
                return no_deals(state)
            case do.Propose() | do.Back():
                reason = "Corporation Law Enforcement was not agreed before this game."
                return Refusal("sags.law", reason)
            case do.Claim() if state.draft:
                return TOO_EARLY_TO_CLAIM
            case do.Claim():
                return Refusal("campaign.achievement", "This game has no Famous Achievement.")
        return super().untimely(state, task, action)


class Opportunity(Choice):
    """Something that a seat may do, or pass up with `done`. It is skipped if there is no way."""

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        raise NotImplementedError

    def take(self, state: Position, task: Task, action: Any) -> None:
        raise NotImplementedError

    def waits(self, state: Position, task: Task) -> bool:
        ways = self.ways(state, task)
        return bool(allowed(state, task, ways) or state._mods_offer() if state.twists else ways)

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [*self.ways(state, task), do.DONE]

    def play(self, state: Position, task: Task, action: Action) -> None:
        if type(action) is not do.Done:
            self.take(state, task, action)


def no_deals(state: Position) -> Refusal:
    rule = state.setup.because("no-negotiation", "deal.offer")
    return Refusal(rule, "This game is played without negotiation.")


def allowed(state: Position, task: Task, actions: Sequence[Action]) -> Sequence[Action]:
    """Those that no twist or mod forbids."""
    if not state.twists:
        return actions
    return state._unbanned(task.seat, [a for a in actions if not state.veto(task, a)])

"""The Action phase: which actions are left, and the three that take a single step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import COUNT, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count
from pbgames.living_planet.components.pack import FACES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import bank, deals, recruiting
from pbgames.living_planet.rules.action_phase import (
    constructing,
    exploring,
    market,
    moving,
    pipelines,
    rescue,
    upkeep,
)
from pbgames.living_planet.rules.steps import Step, Task
from pbgames.living_planet.rules.twists import economy

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

NAMES: dict[type[Action], str] = {
    do.Move: "move",
    do.Explore: "explore",
    do.Construct: "construct",
    do.Trade: "trade",
    do.Subvention: "subvention",
    do.Grant: "subvention",
    do.FateControl: "fate",
}
RESCUE = "rescue"  # Stands for every action of the phase.
_TRADE, _SUBVENTION, _FATE = do.Trade(), do.Subvention(), do.FateControl()


def actions_left(state: Position) -> int:
    return 0 if RESCUE in state.taken else state.game.options.actions_per_turn - len(state.taken)


def count_refusal(state: Position, name: str) -> Refusal | None:
    if actions_left(state) <= 0:
        return Refusal("action.count", "You have no action left this turn.")
    if name in state.taken and len(state.seats) > 1:
        return Refusal("action.different", "You have already taken that action this turn.")
    return None


@hook("action.subvention", COUNT)
def subvention(state: Position, seat: int) -> int:
    """The MC that a Subvention brings."""
    return state.value


def _subsidise(state: Position, seat: int, action: Action) -> None:
    money = subvention(state, seat)
    state.tell("action.subvention", f"takes a Subvention of {money} MC.", seat)
    bank.earn(state, seat, money)


def _token_refusal(state: Position, seat: int, action: Action) -> Refusal | None:
    return Refusal("fate.token", "You already hold a token.") if seat in state.fate else None


def _take_token(state: Position, seat: int, action: Action) -> None:
    state.fate = tuple(sorted((*state.fate, seat)))
    state.tell("fate.token", "takes a Fate Control token.", seat)


def changes(state: Position) -> list[Action]:
    return [do.Change(value) for value in FACES if value != state.value]


def _change_refusal(state: Position, seat: int, action: do.Change) -> Refusal | None:
    if seat not in state.fate:
        return Refusal("fate.spend", "You hold no Fate Control token.")
    if state.taken:
        return Refusal("fate.spend", "Your actions have begun. The next chance is after them.")
    if action not in changes(state):
        return Refusal("fate.spend", f"Choose a value from 1 to 6 other than {state.value}.")
    return None


def spend_fate(state: Position, seat: int, action: do.Change) -> None:
    state.fate = tuple(other for other in state.fate if other != seat)
    state.dice[seat] = action.value
    state.tell("fate.spend", f"spends the Fate Control token: the die is now {action.value}.", seat)


def _recruit_refusal(state: Position, seat: int, action: do.Recruit) -> Refusal | None:
    rule = "leader.recruit"
    if action.kind != "scientist":
        return Refusal("production.spaceport", "That unit is brought in only during Production.")
    if not state.has_effect(seat, 3):
        return Refusal(rule, "Only a Leader who played card 3 brings in a Scientist now.")
    if not recruiting.free_spaceports(state, seat):
        spaceport = state.game.pack.called("spaceport")
        return Refusal(rule, f"You control no {spaceport} that is free of units.")
    if not state.spare_unit(seat, action.kind):
        return Refusal(rule, "You have no Scientist in reserve.")
    return None


def _recruit(state: Position, seat: int, action: do.Recruit) -> None:
    state.use_effect(seat)
    site = recruiting.free_spaceports(state, seat)[0]
    recruiting.recruit(state, seat, action.kind, site, "leader.recruit")


def _allowed(state: Position, seat: int, action: Action) -> None:
    return None


Refuse = Callable[["Position", int, Any], Refusal | None]
Play = Callable[["Position", int, Any], None]
_RULES: dict[type[Action], tuple[Refuse, Play]] = {
    do.Move: (
        moving.refusal,
        lambda state, seat, move: moving.step(state, seat, move, state.value),
    ),
    do.Explore: (exploring.refusal, exploring.begin),
    do.Construct: (constructing.refusal, constructing.construct),
    do.Trade: (_allowed, lambda state, seat, _: market.begin(state, seat)),
    do.Subvention: (_allowed, _subsidise),
    do.Grant: (economy.grant_refusal, economy.grant),
    do.FateControl: (_token_refusal, _take_token),
    do.Change: (_change_refusal, spend_fate),
    do.Recruit: (_recruit_refusal, _recruit),
    do.Automate: (upkeep.automate_refusal, upkeep.automate),
    do.Heal: (upkeep.heal_refusal, upkeep.heal),
    do.Repair: (upkeep.repair_refusal, upkeep.repair),
    do.Connect: (pipelines.refusal, pipelines.lay),
    do.Rescue: (rescue.rescue_refusal, rescue.rescue),
    do.Rebuild: (rescue.rebuild_refusal, rescue.rebuild),
}


class Act(Step, name="act"):
    rule = "action.count"
    kinds = (*_RULES, do.Offer, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        if (left := actions_left(state)) <= 0:
            return "Take any free actions, then end your turn."
        return f"Your die is {state.value}. You have {count(left, 'action')} left."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        seat, actions = task.seat, list[Action]()
        if actions_left(state) > 0:
            spent = state.taken if len(state.seats) > 1 else ()
            if "move" not in spent:
                actions += moving.legal(state, seat)
            if "explore" not in spent:
                actions += exploring.legal(state, seat)
            if "construct" not in spent:
                actions += constructing.legal(state, seat)
            if "trade" not in spent:
                actions.append(_TRADE)
            if "subvention" not in spent:
                actions.append(_SUBVENTION)
            if "fate" not in spent and seat not in state.fate:
                actions.append(_FATE)
            for twist in state.setup.twists:
                more = twist.more_actions(state, seat)
                actions += [a for a in more if not self.refusal(state, task, a)]
        if not state.taken:
            actions += rescue.legal(state, seat)
            if seat in state.fate:
                actions += changes(state)
        if state.effects.get(seat) == 3 and not _recruit_refusal(
            state, seat, do.Recruit("scientist")
        ):
            actions.append(do.Recruit("scientist"))
        return [*actions, *upkeep.legal(state, seat), *pipelines.legal(state, seat), do.DONE]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        kind = type(action)
        if isinstance(action, do.Offer):
            return deals.offer_refusal(state, task.seat, action)
        if kind in NAMES and (refused := count_refusal(state, NAMES[kind])):
            return refused
        return None if kind is do.Done else _RULES[kind][0](state, task.seat, action)

    def play(self, state: Position, task: Task, action: Action) -> None:
        kind = type(action)
        if kind is do.Done:
            state.tell(self.rule, "ends the Action phase.", task.seat)
        elif isinstance(action, do.Offer):
            deals.make_offer(state, task, action)
        else:
            state.stack.append(task)
            if kind in NAMES:
                state.taken += (NAMES[kind],)
            elif kind in (do.Rescue, do.Rebuild):
                state.taken = (RESCUE,)
            _RULES[kind][1](state, task.seat, action)

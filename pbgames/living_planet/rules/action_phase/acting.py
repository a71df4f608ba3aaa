"""The Action phase: which actions are left, and those that take a single step."""

from collections.abc import Sequence

from pbgames.authoring import COUNT, Action, Move, Refusal, Step, count, hook
from pbgames.core.errors import unknown
from pbgames.living_planet.components.pack import FACES
from pbgames.living_planet.components.pieces import amount
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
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
from pbgames.living_planet.rules.decisions import Choice
from pbgames.living_planet.rules.twists.base import special_rules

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
PAID = "mod"  # Stands for an action that a mod has taken as its price.
_TRADE, _SUBVENTION, _FATE = do.Trade(), do.Subvention(), do.FateControl()
_SCIENTIST = do.Recruit("scientist")
_CHANGES = {shown: [do.Change(value) for value in FACES if value != shown] for shown in FACES}


def actions_left(state: Position) -> int:
    if RESCUE in state.taken:
        return 0
    return state.game.options.actions_per_turn + state.more_actions - len(state.taken)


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


def _grant_refusal(state: Position, seat: int, action: do.Grant) -> Refusal | None:
    rule, resource = "condition.resource-subvention", action.resource
    if not state.setup.special.resource_subvention:
        return Refusal("action.subvention", "In this game a Subvention is always money.")
    if resource not in state.prices:
        return Refusal(rule, unknown("resource in play", resource, state.prices))
    return None if state.pool[resource] else Refusal(rule, f"The pool has no {resource.title()}.")


def _grant(state: Position, seat: int, action: do.Grant) -> None:
    text = f"takes a Subvention of {amount(1, action.resource)}."
    state.tell("condition.resource-subvention", text, seat)
    bank.take(state, seat, action.resource, 1)


def _token_refusal(state: Position, seat: int, action: Action) -> Refusal | None:
    return Refusal("fate.token", "You already hold a token.") if seat in state.fate else None


def _take_token(state: Position, seat: int, action: Action) -> None:
    state.fate = tuple(sorted((*state.fate, seat)))
    state.tell("fate.token", "takes a Fate Control token.", seat)


def changes(state: Position) -> Sequence[Action]:
    return _CHANGES[state.value]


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
    if not state.has_effect(seat, "recruit"):
        card = state.game.pack.leader_cards.recruit
        return Refusal(rule, f"Only a Leader who played card {card} brings in a Scientist now.")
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


_MOVES: dict[type[Action], Move] = {
    do.Move: Move(moving.begin, moving.refusal),
    do.Explore: Move(exploring.begin, exploring.refusal),
    do.Construct: Move(constructing.construct, constructing.refusal),
    do.Trade: Move(market.begin),
    do.Subvention: Move(_subsidise),
    do.Grant: Move(_grant, _grant_refusal),
    do.FateControl: Move(_take_token, _token_refusal),
    do.Change: Move(spend_fate, _change_refusal),
    do.Recruit: Move(_recruit, _recruit_refusal),
    do.Automate: Move(upkeep.automate, upkeep.automate_refusal),
    do.Heal: Move(upkeep.heal, upkeep.heal_refusal),
    do.Repair: Move(upkeep.repair, upkeep.repair_refusal),
    do.Connect: Move(pipelines.lay, pipelines.refusal),
    do.Rescue: Move(rescue.rescue, rescue.rescue_refusal),
    do.Rebuild: Move(rescue.rebuild, rescue.rebuild_refusal),
}


class Act(Choice):
    rule = "action.count"
    kinds = (*_MOVES, do.Offer, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        if (left := actions_left(state)) <= 0:
            return "Take any free actions, then end your turn."
        return f"Your die is {state.value}. You have {count(left, 'action')} left."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        """A fast form of the candidates less the refused. A test holds the two equal."""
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
            for twist in special_rules(state):
                more = twist.more_actions(state, seat)
                actions += [a for a in more if not self.refusal(state, task, a)]
        if not state.taken:
            actions += rescue.legal(state, seat)
            if seat in state.fate:
                actions += changes(state)
        if state.has_effect(seat, "recruit") and not _recruit_refusal(state, seat, _SCIENTIST):
            actions.append(_SCIENTIST)
        return [*actions, *upkeep.legal(state, seat), *pipelines.legal(state, seat), do.DONE]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        kind = type(action)
        if isinstance(action, do.Offer):
            return deals.offer_refusal(state, task.seat, action)
        if kind in NAMES and (refused := count_refusal(state, NAMES[kind])):
            return refused
        refusal = None if kind is do.Done else _MOVES[kind].refusal
        return refusal(state, task.seat, action) if refusal else None

    def play(self, state: Position, task: Task, action: Action) -> None:
        kind = type(action)
        if kind is do.Done:
            state.tell(self.rule, "ends the Action phase.", task.seat)
        elif isinstance(action, do.Offer):
            deals.make_offer(state, task, action)
        else:
            state.push(task)
            if kind in NAMES:
                state.taken += (NAMES[kind],)
            elif kind in (do.Rescue, do.Rebuild):
                state.taken = (RESCUE,)
            _MOVES[kind].effect(state, task.seat, action)


HOOKED = (
    moving.step_refusal,
    exploring.placement_refusal,
    constructing.site_refusal,
    constructing.money_cost,
    market.sale_price,
    subvention,
    pipelines.ends_refusal,
)
STEPS: dict[str, Step[Position]] = {
    "act": Act(),
    "move": moving.Moving(),
    "draw-hexagons": exploring.DRAW,
    "place": exploring.Placing(),
    "settle": exploring.Settle(),
    "step-in": constructing.StepIn(),
    "draw-cards": market.DRAW,
    "market-card": market.MarketCard(),
    "lots": market.Lots(),
}

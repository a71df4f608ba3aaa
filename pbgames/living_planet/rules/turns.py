"""The turn: the order of the dice, each die's phases, and exhaustion."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import RULE_ID, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import cataclysm_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import cards, cataclysms, deals, production, scoring
from pbgames.living_planet.rules.action_phase import acting
from pbgames.living_planet.rules.setup import landing
from pbgames.living_planet.rules.steps import Step, Task, automatic

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

_ORDERS = tuple(do.Order(*colours) for colours in itertools.permutations(COLOURS))


@automatic("turn", per_die=False)
def first_turn(state: Position, task: Task) -> None:
    landing.close_spare_squares(state)
    _begin_turn(state)


def _begin_turn(state: Position) -> None:
    state.phase = "cards"
    state.past_prices += (tuple(state.prices.values()),)
    state.tell("turn.leader", f"leads turn {state.round}.", state.leader)
    state.stack += cards.opening(state)


@automatic("dice-set", per_die=False)
def dice_set(state: Position, task: Task) -> None:
    state.phase = "order"
    state.stack.append(Task("order", state.leader))
    if state.setup.negotiation:
        state.stack += [Task("bargain", seat) for seat in state.clockwise()[:0:-1]]
    if 2 in state.effects.values() and state.setup.resources:
        state.stack += [Task("double", seat) for seat in state.with_effect(2)[::-1]]


class Double(Step, name="double"):
    rule = "leader.double"
    kinds = (do.Double,)
    in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "Name the resource whose production is doubled this turn, for everyone."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Double(resource) for resource in state.setup.resources]

    def play(self, state: Position, task: Task, action: do.Double) -> None:
        state.doubled = tuple(sorted({*state.doubled, action.resource}))
        state.use_effect(task.seat)
        state.tell(self.rule, f"doubles {action.resource.title()} for this turn.", task.seat)


class OrderDice(Step, name="order"):
    rule = "turn.order"
    kinds = (do.Order, do.Offer)
    in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "As Leader, put the four dice in order."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return _ORDERS

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if isinstance(action, do.Offer):
            return deals.offer_refusal(state, task.seat, action)
        if action in _ORDERS:
            return None
        return Refusal(self.rule, f"Name each of {series(COLOURS)} once.")

    def play(self, state: Position, task: Task, action: do.Order | do.Offer) -> None:
        if isinstance(action, do.Offer):
            deals.make_offer(state, task, action)
            return
        state.order = tuple(map(COLOURS.index, action.colours))
        dice = ", ".join([f"{COLOURS[colour]} {state.dice[colour]}" for colour in state.order])
        state.tell(self.rule, f"orders the dice: {dice}.", task.seat)
        _begin_die(state)


_PRODUCE, _PRODUCED, _ACTED, _STRIKE = map(Task, ("produce", "produced", "acted", "strike"))


def _begin_die(state: Position) -> None:
    state.phase = "production"
    state.stack.append(_PRODUCE)
    if state.fate and state.colour in state.fate:
        state.stack.append(Task("fate", state.colour))


@automatic("produce")
def produce(state: Position, task: Task) -> None:
    state.stack.append(_PRODUCED)
    production.produce(state)


@automatic("produced")
def produced(state: Position, task: Task) -> None:
    if state.colour in state.seats:
        state.phase = "actions"
        state.stack += [_ACTED, Task("act", state.colour)]
    else:
        acted(state, task)


@automatic("acted")
def acted(state: Position, task: Task) -> None:
    state.phase, state.taken, state.free_pipeline_used = "cataclysm", (), False
    state.stack.append(_STRIKE)
    if state.colour in state.fate:
        state.stack.append(Task("fate", state.colour))
    if 1 in state.effects.values():
        state.stack += [Task("override", seat) for seat in state.with_effect(1)[::-1]]


@automatic("strike")
def strike(state: Position, task: Task) -> None:
    colour = state.order[state.resolved]
    die = colour, state.dice[colour]
    for hexagon, kind in state.planet.harmless.get(die, ()):
        text = f"The {cataclysm_title(kind)} on {state.title(hexagon)} is harmless."
        state.tell(cataclysms.force_rule(state, kind), text)
    if die in state.planet.cataclysms:
        state.stack.append(Task("struck"))
        cataclysms.begin(state)
    else:
        struck(state, task)


@automatic("struck")
def struck(state: Position, task: Task) -> None:
    state.resolved += 1
    if state.resolved < len(COLOURS):
        _begin_die(state)
    else:
        state.phase = "exhaustion"
        state.stack += [Task("end-turn"), Task("exhaust", state.leader)]
        for twist in state.setup.twists:
            twist.end_turn(state)


class Fate(Step, name="fate"):
    rule = "fate.spend"
    kinds = (do.Change, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Spend your Fate Control token to change your die before its {state.phase}?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [*acting.changes(state), do.DONE]

    def play(self, state: Position, task: Task, action: do.Change | do.Done) -> None:
        if isinstance(action, do.Change):
            acting.spend_fate(state, task.seat, action)


class Override(Fate, name="override"):
    rule = "leader.die"

    def prompt(self, state: Position, task: Task) -> str:
        die = f"{COLOURS[state.colour]} {state.value}"
        return f"Use your Leader effect to change the {die} before its cataclysm?"

    def play(self, state: Position, task: Task, action: do.Change | do.Done) -> None:
        if isinstance(action, do.Change):
            state.dice[state.colour] = action.value
            state.use_effect(task.seat)
            text = f"changes the {COLOURS[state.colour]} die to {action.value}."
            state.tell(self.rule, text, task.seat)
            state.stack[:] = [later for later in state.stack if later.step != "fate"]


class Exhaust(Step, name="exhaust"):
    rule = "turn.exhaustion"
    kinds = (do.Exhaust,)
    in_die = False

    def waits(self, state: Position, task: Task) -> bool:
        due = state.round <= state.game.pack.exhaustion.last_turn
        return due and bool(self.actions(state, task))

    def prompt(self, state: Position, task: Task) -> str:
        return "As Leader, exhaust one resource: it leaves the pool for good."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        entries, pool = state.game.pack.resources, state.pool
        return [do.Exhaust(r) for r in state.setup.resources if pool[r] and entries[r].exhaustible]

    def play(self, state: Position, task: Task, action: do.Exhaust) -> None:
        state.pool[action.resource] -= 1
        state.exhausted += (action.resource,)
        state.tell(self.rule, f"exhausts 1 {action.resource.title()}.", task.seat)


@hook("end.turns", RULE_ID)
def ending(state: Position) -> str | None:
    """The rule by which the game ends after this turn, if it does."""
    setup = state.setup
    if state.ending:
        return state.ending
    if state.game.options.end_when_exhausted and any(
        state.exhausted.count(resource) == setup.stock[resource] for resource in state.exhausted
    ):
        return "end.exhausted"
    return "end.turns" if 0 < setup.turns <= state.round else None


@automatic("end-turn", per_die=False)
def end_turn(state: Position, task: Task) -> None:
    capped = state.round >= state.game.options.max_rounds
    state.ending = ending(state) or ("end.cap" if capped else None)
    if state.ending:
        finish(state)
        return
    state.round += 1
    state.leader = (state.leader + 1) % len(state.seats)
    state.dice, state.order, state.resolved = [0] * len(COLOURS), (), 0
    state.effects, state.doubled = {}, ()
    _begin_turn(state)


def ends_at_once(state: Position) -> bool:
    return state.ending == "end.bank" and state.setup.scenario.endings.empty_bank == "at-once"


def finish(state: Position) -> None:
    state.stack.clear()
    state.phase = "over"
    scoring.announce(state)

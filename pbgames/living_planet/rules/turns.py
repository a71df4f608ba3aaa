"""The turn: the order of the dice, each die's phases, and exhaustion."""

import itertools
from collections.abc import Sequence

from pbgames.authoring import RULE_ID, Action, Automatic, Refusal, Step, hook, moments, series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import cataclysm_title
from pbgames.living_planet.components.sags.modded import CONDITION
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cards, cataclysms, deals, production
from pbgames.living_planet.rules.action_phase import acting
from pbgames.living_planet.rules.decisions import Choice, Opportunity
from pbgames.living_planet.rules.setup import landing
from pbgames.living_planet.rules.twists.base import special_rules

_ORDERS = tuple(do.Order(*colours) for colours in itertools.permutations(COLOURS))
_PRODUCE, _PRODUCED, _ACTED, _STRIKE = map(Task, ("produce", "produced", "acted", "strike"))
_ACT = [Task("act", seat) for seat in range(len(COLOURS))]
_END_OF_ROUND = Task(moments.ROUND_END), Task("next-turn")
_NEXT_DIE, _ROUND_START = Task("next-die"), Task(moments.ROUND_START)


def _first_turn(state: Position, task: Task) -> None:
    landing.close_spare_squares(state)
    _begin_turn(state)
    state.push(Task(moments.GAME_START))
    for condition in state.setup.scenario.conditions if state.game.mods else ():
        for seat in state.clockwise():
            state._invoke(CONDITION, condition, seat)


def _begin_turn(state: Position) -> None:
    state.phase = "cards"
    state.past_prices += (tuple(state.prices.values()),)
    state.tell("turn.leader", f"leads turn {state.round}.", state.leader)
    state.push(_ROUND_START, *cards.opening(state))


def _dice_set(state: Position, task: Task) -> None:
    state.phase = "order"
    state.push(Task("order", state.leader))
    if state.setup.negotiation:
        state.push(*[Task("bargain", seat) for seat in state.clockwise()[1:]])
    if state.setup.resources:
        state.push(*[Task("double", seat) for seat in state.with_effect("double")])


class Double(Choice):
    rule = "leader.double"
    kinds = (do.Double,)
    asks = "Name the resource whose production is doubled this turn, for everyone."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Double(resource) for resource in state.setup.resources]

    def play(self, state: Position, task: Task, action: do.Double) -> None:
        state.doubled = tuple(sorted({*state.doubled, action.resource}))
        state.use_effect(task.seat)
        state.tell(self.rule, f"doubles {action.resource.title()} for this turn.", task.seat)


class OrderDice(Choice):
    rule = "turn.order"
    kinds = (do.Order, do.Offer)
    asks = "As Leader, put the four dice in order."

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


def _begin_die(state: Position) -> None:
    state.phase = "production"
    if not (state.fate or state.twists):  # Nothing can come first, so spare the loop a task.
        _produce(state, _PRODUCE)
        return
    state.push(_PRODUCE)
    if state.colour in state.fate:
        state.push(Task("fate", state.colour))
    if state.twists and state.colour in state.seats:  # Only a twist hears a moment.
        state.push(Task(moments.TURN_START, state.colour))


def _produce(state: Position, task: Task) -> None:
    state.push(_PRODUCED)
    production.produce(state)


def _produced(state: Position, task: Task) -> None:
    if (colour := state.colour) in state.seats:
        state.phase = "actions"
        state.push(_ACT[colour], _ACTED)
    else:
        _acted(state, task)


def _acted(state: Position, task: Task) -> None:
    state.phase, state.taken, state.free_pipeline_used = "cataclysm", (), False
    state.more_actions = 0
    before = [Task("override", seat) for seat in state.with_effect("die")]
    if state.fate and state.colour in state.fate:
        before.append(Task("fate", state.colour))
    if before:
        state.push(*before, _STRIKE)
    else:
        _strike(state, task)


def _strike(state: Position, task: Task) -> None:
    colour = state.order[state.resolved]
    die = colour, state.dice[colour]
    for hexagon, kind in state.planet.harmless.get(die, ()):
        text = f"The {cataclysm_title(kind)} on {state.title(hexagon)} is harmless."
        state.tell(cataclysms.force_rule(state, kind), text)
    if die in state.planet.cataclysms:
        state.push(Task("struck"))
        cataclysms.begin(state)
    else:
        _struck(state, task)


def _struck(state: Position, task: Task) -> None:
    if state.twists and state.colour in state.seats:
        state.push(Task(moments.TURN_END, state.colour), _NEXT_DIE)
    else:
        _next_die(state, task)


def _next_die(state: Position, task: Task) -> None:
    state.resolved += 1
    if state.resolved < len(COLOURS):
        _begin_die(state)
    else:
        state.phase = "exhaustion"
        state.push(Task("exhaust", state.leader), Task("end-turn"))
        for twist in special_rules(state):
            twist.end_turn(state)


class Fate(Opportunity):
    rule = "fate.spend"
    kinds = (do.Change, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Spend your Fate Control token to change your die before its {state.phase}?"

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        return acting.changes(state)

    def take(self, state: Position, task: Task, action: do.Change) -> None:
        acting.spend_fate(state, task.seat, action)


class Override(Fate):
    rule = "leader.die"

    def prompt(self, state: Position, task: Task) -> str:
        die = f"{COLOURS[state.colour]} {state.value}"
        return f"Use your Leader effect to change the {die} before its cataclysm?"

    def take(self, state: Position, task: Task, action: do.Change) -> None:
        state.dice[state.colour] = action.value
        state.use_effect(task.seat)
        text = f"changes the {COLOURS[state.colour]} die to {action.value}."
        state.tell(self.rule, text, task.seat)
        state.agenda = tuple(later for later in state.agenda if later.step != "fate")


class Exhaust(Choice):
    rule = "turn.exhaustion"
    kinds = (do.Exhaust,)
    asks = "As Leader, exhaust one resource: it leaves the pool for good."

    def waits(self, state: Position, task: Task) -> bool:
        due = state.round <= state.game.pack.exhaustion.last_turn
        return due and bool(state._unbanned(task.seat, self.actions(state, task)))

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
    vanished = (state.exhausted.count(r) == setup.stock[r] for r in state.exhausted)
    if state.game.options.end_when_exhausted and any(vanished):
        return "end.exhausted"
    return "end.turns" if setup.turns and state.round >= setup.turns else None


def _end_turn(state: Position, task: Task) -> None:
    state.push(*_END_OF_ROUND)


def _next_turn(state: Position, task: Task) -> None:
    capped = state.round >= state.game.options.max_rounds
    state.ending = ending(state) or ("end.cap" if capped else None)
    if state.ending:
        return
    state.round += 1
    state.leader = (state.leader + 1) % len(state.seats)
    state.dice, state.order, state.resolved = [0] * len(COLOURS), (), 0
    state.effects, state.doubled = {}, ()
    _begin_turn(state)


STEPS: dict[str, Step[Position]] = {
    "turn": Automatic(_first_turn),
    "dice-set": Automatic(_dice_set),
    "double": Double(),
    "order": OrderDice(),
    "produce": Automatic(_produce),
    "produced": Automatic(_produced),
    "acted": Automatic(_acted),
    "strike": Automatic(_strike),
    "struck": Automatic(_struck),
    "next-die": Automatic(_next_die),
    "fate": Fate(),
    "override": Override(),
    "exhaust": Exhaust(),
    "end-turn": Automatic(_end_turn),
    "next-turn": Automatic(_next_turn),
}

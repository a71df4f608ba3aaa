"""The Meeple Roll and the Fight roll, and the decision on Luck that may follow either."""

import functools

from pbgames.authoring import Action, Chance, Decision, Move, Refusal, Step, Task, count
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.pieces import Throw
from pbgames.meepleship.position.state import ROLLS_SHOWN, Position
from pbgames.meepleship.rules import cards, dice, endings, fighting, rounds

_ROLLS = tuple(map(do.Roll, FACES))


@functools.cache
def _die(task: Task) -> Chance:
    return Chance(f"{task.step} {task.seat}", _ROLLS)


class Roll(Step[Position]):
    by_chance = True
    stays = True  # Luck may have it rolled again.
    waits = staticmethod(endings.goes_on)

    def prompt(self, state: Position, task: Task) -> str:
        if task.step == "fight":
            return f"{state.name} rolls to Fight {count(state.foes, 'Meeple')}."
        return f"{state.name} makes a Meeple Roll in {state.game.ship.titles[state.enforcer.area]}."

    def chance(self, state: Position, task: Task) -> Chance:
        return _die(task)

    def play(self, state: Position, task: Task, action: do.Roll) -> None:
        if "luck" in state.enforcer.cards and not state.rerolled:
            state.seen = action.face
            state.tell(
                "card.luck", f"sees {dice.throw(state, action.face)}, and may use Luck.", state.seat
            )
            state.push(Task("luck", task.seat))
        else:
            _settle(state, action.face)


class Luck(Decision[Position]):
    waits = staticmethod(endings.goes_on)

    def untimely(self, state: Position, task: Task, action: Action) -> Refusal:
        return Refusal(self.rule, "First keep the roll or reroll.")

    def play(self, state: Position, task: Task, action: Action) -> None:
        rounds.count_decision(state)
        super().play(state, task, action)


def _luck_prompt(state: Position, task: Task) -> str:
    assert state.seen is not None
    return f"Keep {dice.throw(state, state.seen)}?"


def reroll(state: Position, seat: int, action: do.Reroll) -> None:
    cards.spend(state, "luck")
    state.seen, state.rerolled = None, True
    state.tell("card.luck", "plays Luck, and must take the second roll.", seat)


def keep(state: Position, seat: int, action: do.Keep) -> None:
    assert state.seen is not None
    _settle(state, state.seen)


def _settle(state: Position, roll: int) -> None:
    throw = dice.throw(state, roll)
    state.rolls = (*state.rolls, throw)[-ROLLS_SHOWN:]
    state.seen, state.rerolled = None, False
    state.pop()
    if throw.kind == "fight":
        fighting.strike(state, throw)
    else:
        _add_meeples(state, throw)


def _add_meeples(state: Position, throw: Throw) -> None:
    area = state.enforcer.area
    before = state.meeples[area]
    state.meeples[area] += throw.meeples
    total = f" That makes {state.meeples[area]}." if before and throw.meeples else ""
    rule = "roll.meeples" if throw.meeples else "roll.none"
    state.tell(rule, f"makes a Meeple Roll of {throw}.{total}", state.seat)


STEPS = {
    "meeples": Roll(),
    "fight": Roll(),
    "luck": Luck("card.luck", _luck_prompt, {do.Keep: Move(keep), do.Reroll: Move(reroll)}),
}

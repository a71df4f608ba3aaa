"""Light and high gravity."""

from pbgames.authoring import Action, Refusal
from pbgames.living_planet.components.pieces import Goods, kind_of, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.action_phase import moving
from pbgames.living_planet.rules.twists.base import SpecialRule


def _in_move(task: Task) -> bool:
    """Stepping into a new building, or onto a printed place, is no part of a Move."""
    return task.step in ("act", "move")


class LightGravity(SpecialRule):
    def before(self, state: Position, task: Task, action: Action) -> None:
        if not (isinstance(action, do.Move) and kind_of(action.unit) == "scientist"):
            return
        if action.unit in state.travelled and moving.leaves(state, task.seat, action):
            state.tell("condition.light-gravity", "The light gravity allows a further hexagon.")


class HighGravity(SpecialRule):
    rule = "condition.high-gravity"

    def fuel(self, state: Position, name: str) -> dict[str, int]:
        due = kind_of(name) == "motorized" and name not in state.fuelled
        return self.rules.motorized_fuel if due else {}

    def veto(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if not (isinstance(action, do.Move) and _in_move(task)):
            return None
        left = task.number if task.step == "move" else state.value
        if (cost := moving.cost(state, task.seat, action)) > left:
            return Refusal(self.rule, f"That takes {cost} Movement Points, and you have {left}.")
        return bank.lack(state, task.seat, self.fuel(state, action.unit), self.rule)

    def before(self, state: Position, task: Task, action: Action) -> None:
        if not (isinstance(action, do.Move) and _in_move(task)):
            return
        if fuel := self.fuel(state, action.unit):
            for good, number in fuel.items():
                bank.pay(state, task.seat, good, number)
            state.fuelled += (action.unit,)
            text = f"pays {Goods.of(fuel).in_words()} to move {unit_title(action.unit)}."
            state.tell(self.rule, text, task.seat)
        if (cost := moving.cost(state, task.seat, action)) > 1:
            state.tell(self.rule, f"spends {cost} Movement Points on one hexagon.", task.seat)

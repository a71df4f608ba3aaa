"""Setting the four dice: Planet cards, and the neutral or rolled dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules.steps import Step, Task

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

_CARDS = {value: do.Card(value) for value in FACES}
_ROLLS = [{value: do.Roll(colour, value) for value in FACES} for colour in COLOURS]


def opening(state: Position) -> list[Task]:
    """The tasks that set the four dice."""
    choosing = len(state.seats) if state.setup.scenario.special_rules.planet_cards else 0
    tasks = [Task("card", seat) for seat in range(choosing)]
    tasks += [Task("roll", number=colour) for colour in range(choosing, len(COLOURS))]
    return [Task("dice-set"), *reversed(tasks)]


def _spend(state: Position, colour: int, value: int) -> None:
    """A card sets its die, and stays out until the whole hand is spent."""
    state.dice[colour] = value
    state.hands[colour] = tuple([card for card in state.hands[colour] if card != value]) or FACES


class ChooseCard(Step, name="card"):
    rule = "turn.cards"
    kinds = (do.Card,)
    in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "Choose a Planet card: it sets your die for this turn."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [_CARDS[value] for value in state.hands[task.seat]]

    def refusal(self, state: Position, task: Task, action: do.Card) -> Refusal | None:
        if action.value in (hand := state.hands[task.seat]):
            return None
        return Refusal(self.rule, f"Card {action.value} is not in your hand of {series(hand)}.")

    def play(self, state: Position, task: Task, action: do.Card) -> None:
        seat, name = task.seat, state.names[task.seat]
        state.chosen += (action.value,)
        text, cover = f"{name} chooses card {action.value}.", f"{name} chooses a card."
        state.record(Event(self.rule, text, seat, (seat,), cover))
        if len(state.chosen) == len(state.seats):
            for colour, value in enumerate(state.chosen):
                _spend(state, colour, value)
            shown = ", ".join([f"{n} {v}" for n, v in zip(state.names, state.chosen, strict=True)])
            state.record(Event("turn.reveal", f"The cards are revealed: {shown}.", unseals=True))
            _grant_effects(state)
            state.chosen = ()


def _grant_effects(state: Position) -> None:
    match state.setup.scenario.special_rules.leader_effect:
        case "leader":
            state.effects = {state.leader: state.chosen[state.leader]}
        case "everybody":
            state.effects = dict(enumerate(state.chosen))
            state.tell("condition.all-leaders", "Every player has the effect of their card.")
        case "nobody":
            state.tell("condition.no-leader", "No card has an effect.")


class Roll(Step, name="roll"):
    seated = in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return f"What does the {COLOURS[task.number]} die show?"

    def chance(self, state: Position, task: Task) -> Chance:
        colour, rolls = task.number, _ROLLS[task.number]
        if not state.setup.scenario.special_rules.planet_cards:
            return Chance(f"{COLOURS[colour]} die", list(rolls.values()))
        cards = [rolls[value] for value in state.hands[colour]]
        return Chance(f"{COLOURS[colour]} deck", cards, shuffle=(state.round - 1) // len(FACES))

    def play(self, state: Position, task: Task, action: do.Roll) -> None:
        if state.setup.scenario.special_rules.planet_cards:
            _spend(state, task.number, action.value)
            state.tell("turn.neutral", f"The neutral {action.colour} die is {action.value}.")
        else:
            state.dice[task.number] = action.value
            rule = state.setup.because("chaotic", "turn.rolled")
            state.tell(rule, f"The {action.colour} die is rolled: {action.value}.")

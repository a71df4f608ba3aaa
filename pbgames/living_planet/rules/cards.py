"""Setting the four dice: Planet cards, and the neutral or rolled dice."""

from collections.abc import Sequence

from pbgames.authoring import Action, Chance, Draw, Refusal, Step, series
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.decisions import Choice

_CARDS = {value: do.Card(value) for value in FACES}
_ROLLS = [{value: do.Roll(colour, value) for value in FACES} for colour in COLOURS]
_CARD_TASKS = tuple(Task("card", seat) for seat in range(len(COLOURS)))
_ROLL_TASKS = tuple(Task("roll", number=colour) for colour in range(len(COLOURS)))


def opening(state: Position) -> tuple[Task, ...]:
    """The tasks that set the four dice."""
    choosing = len(state.seats) if state.setup.special.planet_cards else 0
    return _CARD_TASKS[:choosing] + _ROLL_TASKS[choosing:] + (Task("dice-set"),)


def _spend(state: Position, colour: int, value: int) -> None:
    """A card sets its die, and stays out until the whole hand is spent."""
    state.dice[colour] = value
    state.hands[colour] = tuple([card for card in state.hands[colour] if card != value]) or FACES


class ChooseCard(Choice):
    rule = "turn.cards"
    kinds = (do.Card,)
    asks = "Choose a Planet card: it sets your die for this turn."

    def private(self, state: Position, task: Task) -> bool:
        return True

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [_CARDS[value] for value in state.hands[task.seat]]

    def refusal(self, state: Position, task: Task, action: do.Card) -> Refusal | None:
        if action.value in (hand := state.hands[task.seat]):
            return None
        return Refusal(self.rule, f"Card {action.value} is not in your hand of {series(hand)}.")

    def play(self, state: Position, task: Task, action: do.Card) -> None:
        state.chosen += (action.value,)
        text = f"chooses card {action.value}."
        state.tell(self.rule, text, task.seat, kept="secret", cover="chooses a card.")
        if len(state.chosen) == len(state.seats):
            for colour, value in enumerate(state.chosen):
                _spend(state, colour, value)
            shown = ", ".join([f"{n} {v}" for n, v in zip(state.names, state.chosen, strict=True)])
            state.tell("turn.reveal", f"The cards are revealed: {shown}.", unseals=True)
            _grant_effects(state)
            state.chosen = ()


def _grant_effects(state: Position) -> None:
    match state.setup.special.leader_effect:
        case "leader":
            state.effects = {state.leader: state.chosen[state.leader]}
        case "everybody":
            state.effects = dict(enumerate(state.chosen))
            state.tell("condition.all-leaders", "Every player has the effect of their card.")
        case "nobody":
            state.tell("condition.no-leader", "No card has an effect.")


def _roll_prompt(state: Position, task: Task) -> str:
    return f"What does the {COLOURS[task.number]} die show?"


def _rolls(state: Position, task: Task) -> Chance:
    colour, rolls = task.number, _ROLLS[task.number]
    if not state.setup.special.planet_cards:
        return Chance(f"{COLOURS[colour]} die", list(rolls.values()))
    cards = [rolls[value] for value in state.hands[colour]]
    return Chance(f"{COLOURS[colour]} deck", cards, shuffle=(state.round - 1) // len(FACES))


def _roll(state: Position, task: Task, action: do.Roll) -> None:
    if state.setup.special.planet_cards:
        _spend(state, task.number, action.value)
        state.tell("turn.neutral", f"The neutral {action.colour} die is {action.value}.")
    else:
        state.dice[task.number] = action.value
        rule = state.setup.because("chaotic", "turn.rolled")
        state.tell(rule, f"The {action.colour} die is rolled: {action.value}.")


STEPS: dict[str, Step[Position]] = {"card": ChooseCard(), "roll": Draw(_roll_prompt, _rolls, _roll)}

"""Whether a position's agenda is one that play could lead to."""

import re

from pbgames.authoring import CHANCE, require, series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cards

_HITS = "aftermath( (lethal-)?hit(-unit|-abandoned)?)+"
_ACTION = "move|place( draw-hexagons)?|settle|step-in|lots( market-card( draw-cards)?)?|answer"
# The steps that can be waiting in each phase, as a file lists them: the next comes last.
_SHAPES = {
    "setup": "draft.*|first-leader|turn( deploy)*( land)*( ring-draw( ring)?)?( spin)?( thin)*",
    "cards": "dice-set( roll)*( card)*",
    "order": "order( bargain)*( answer|( double)*)",
    "production": "produce fate|produced( (crystal|recycle|recruit|forgotten|free-pipeline))+",
    "actions": f"acted act( ({_ACTION}))?",
    "cataclysm": f"strike( fate)?( override)*|struck (fire|{_HITS})",
    "exhaustion": f"end-turn exhaust( maelstrom( maelstrom-first| {_HITS})?)?",
}


def check(state: Position) -> None:
    """In a game that is not over."""
    tasks = [task for task in state.agenda[::-1] if task.step != "auction"]
    steps, shape = [task.step for task in tasks], _SHAPES.get(state.phase)
    fits = shape and re.fullmatch(shape, " ".join(steps))
    require(fits, f"The phase {state.phase} cannot go on with the steps {series(steps)}.")
    _check_dice(state, steps)
    _check_what_is_in_hand(state, steps)
    if state.phase == "cards":
        in_order = tuple(tasks[::-1]) == cards.opening(state)[-len(tasks) :]
        require(in_order, "Cards are chosen seat by seat, and the other dice then follow in order.")
    if state.phase == "actions":
        for task in tasks:
            own = task.step == "answer" or task.seat in (CHANCE, state.colour)
            require(own, f"Only the player whose die it is can be at the step {task.step}.")


def _check_dice(state: Position, steps: list[str]) -> None:
    phase = state.phase
    if phase in ("setup", "cards", "order"):
        require(not (state.order or state.resolved), "No die is in order yet.")
    else:
        all_finished = state.resolved == len(COLOURS)
        if phase == "exhaustion":
            require(state.order and all_finished, "Exhaustion comes once every die has finished.")
        else:
            require(state.order and not all_finished, f"The phase {phase} needs a current die.")
    if phase == "order":
        require(all(state.dice), "Dice that are to be ordered need their values.")
    choosing, found = steps.count("card"), len(state.chosen)
    due = len(state.seats) - choosing if choosing else 0
    require(found == due, f"By now {due} of the Planet cards lie face down, not {found}.")
    if phase == "cards" and not choosing:
        shown = state.dice[: len(COLOURS) - steps.count("roll")]
        require(all(shown), "A die whose card is revealed, or that was rolled, needs its value.")


def _check_what_is_in_hand(state: Position, steps: list[str]) -> None:
    for held, users, what in (
        (state.drawn_hexagons, ("place", "ring"), "Hexagons are drawn"),
        (state.drawn_cards, ("market-card",), "Market cards are drawn"),
        (state.traded, ("lots",), "Lots have been traded"),
        (state.fired, ("fire", "maelstrom"), "Cataclysms have been picked"),
        (state.offer, ("answer",), "An offer is made"),
    ):
        used = not held or any(step in users for step in steps)
        require(used, f"{what}, but no step is under way that would see to it.")
    if steps[-1] == "place":
        problem = "An Explore is under way, so at least one hexagon must be drawn."
        require(state.drawn_hexagons, problem)

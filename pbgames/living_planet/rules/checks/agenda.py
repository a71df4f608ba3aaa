"""Whether a position's stack of tasks is one that play could lead to."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pbgames.core.errors import Error
from pbgames.core.words import series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.rules import cards

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

_HITS = "aftermath( (lethal-)?hit(-unit|-abandoned)?)+"
_ACTION = "move|place( draw-hexagons)?|settle|step-in|lots( market-card( draw-cards)?)?|answer"
# The steps that can be waiting in each phase, from the last to be played to the next.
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
    """On a position from outside, in a game that is not over."""
    steps = [task.step for task in state.stack if task.step != "auction"]
    shape = _SHAPES.get(state.phase)
    if not shape or not re.fullmatch(shape, " ".join(steps)):
        raise Error(f"The phase {state.phase} cannot go on with the steps {series(steps)}.")
    _check_dice(state, steps)
    _check_what_is_in_hand(state, steps)


def _check_dice(state: Position, steps: list[str]) -> None:
    if state.phase in ("setup", "cards", "order"):
        if state.order or state.resolved:
            raise Error("No die is in order yet.")
    elif not state.order or (state.phase == "exhaustion") != (state.resolved == len(COLOURS)):
        raise Error(
            f"The order of the dice, or how many have finished, does not fit {state.phase}."
        )
    if state.phase == "order" and not all(state.dice):
        raise Error("Dice that are to be ordered need their values.")
    choosing = steps.count("card")
    chosen = len(state.seats) - choosing if choosing else 0
    if len(state.chosen) != chosen:
        raise Error(f"By now {chosen} of the Planet cards lie face down, not {len(state.chosen)}.")
    if state.phase == "cards":
        if state.stack[: len(steps)] != cards.opening(state)[: len(steps)]:
            raise Error("Cards are chosen seat by seat, and the other dice then follow in order.")
        known = 0 if choosing else len(COLOURS) - steps.count("roll")
        if not all(state.dice[:known]):
            raise Error("A die whose card is revealed, or that was rolled, needs its value.")


def _check_what_is_in_hand(state: Position, steps: list[str]) -> None:
    for held, users, what in (
        (state.drawn_hexagons, ("place", "ring"), "Hexagons are drawn"),
        (state.drawn_cards, ("market-card",), "Market cards are drawn"),
        (state.traded, ("lots",), "Lots have been traded"),
        (state.fired, ("fire", "maelstrom"), "Cataclysms have been picked"),
        (state.offer, ("answer",), "An offer is made"),
    ):
        if held and set(users).isdisjoint(steps):
            raise Error(f"{what}, but no step is under way that would see to it.")
    if steps[-1] == "place" and not state.drawn_hexagons:
        raise Error("An Explore is under way, so at least one hexagon must be drawn.")
    if state.phase == "actions":
        for task in state.stack[: len(steps)]:
            if task.step != "answer" and task.seat in state.seats and task.seat != state.colour:
                raise Error(f"Only the player whose die it is can be at the step {task.step}.")

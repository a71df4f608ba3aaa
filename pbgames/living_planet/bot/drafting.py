"""Placing a marker in a SAGS draft."""

import functools
from collections.abc import Sequence
from random import Random

from pbgames.authoring import Action
from pbgames.core.judging.trials import Trial
from pbgames.core.play.view import View
from pbgames.living_planet.components.sags import conditions
from pbgames.living_planet.components.sags.modded import CONDITION
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.sags import draft
from pbgames.living_planet.rules.setup import landing


def marker(
    view: View[Position], picks: tuple[str, ...], actions: Sequence[Action], rng: Random
) -> Action:
    """A printed condition binds everyone alike, so it only steers clear of lasting conflicts.

    A mod's may not, and is tried.
    """
    state = view.position
    marks = [action for action in actions if isinstance(action, do.Mark)]
    rng.shuffle(marks)
    modded = {component.name for component in state.game._in_force.components}
    if tried := sorted(modded.intersection(mark.condition for mark in marks)):
        gains = _gains(view, picks, tried, rng)
        marks.sort(key=lambda mark: -round(gains.get(mark.condition, 0), 3))
    lasting = conditions.lasting_conflicts
    calm = (m for m in marks if not draft.new_conflicts(state, picks, m.condition, lasting))
    return next(calm, marks[0] if marks else actions[0])


def _gains(
    view: View[Position], picks: tuple[str, ...], names: Sequence[str], rng: Random
) -> dict[str, float]:
    """The planet with each of these conditions, beside the planet as it stands."""
    trial = Trial(view, rng)

    def gain(name: str, *planet: str) -> float:
        return trial.gain_from(CONDITION, name, functools.partial(_make, planet, name, view.seat))

    without = gain("", *picks)
    return {name: gain(name, *picks, name) - without for name in names}


def _make(picks: tuple[str, ...], name: str, seat: int | None, state: Position) -> None:
    """The trial gives `seat` the condition's effect, and this gives it to the rest."""
    game = state.game
    state.reset(game.setup_for(conditions.build_scenario(game.pack, picks, len(state.seats))))
    landing.begin(state)
    for other in state.seats:
        if other != seat:
            state._invoke(CONDITION, name, other)

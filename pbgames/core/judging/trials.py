"""Trying what a bot does not know on a sample of its view, to see what it is worth."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean
from typing import Any

from pbgames.core.errors import Error
from pbgames.core.machine import moments
from pbgames.core.mods import steps
from pbgames.core.mods.running import Run
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.view import View

ROUNDS_FORESEEN = 3  # For what a mod pays or takes round after round.
_DEEPEST = 3  # Rolls and choices that follow one another.
_MOST_BRANCHES = 12
_VICTORY = 1000.0
_ROUND = (moments.TURN_END, moments.ROUND_END, moments.ROUND_START, moments.TURN_START)


class Trial:
    """Worth is in the game's points: a team's sum, or a seat's lead over the rest."""

    def __init__(self, view: View[Any], rng: Random) -> None:
        assert view.seat is not None
        self._seat, self._rng = view.seat, rng
        self._state: Any = view.sample(rng)
        self._before = self._standing(self._state)

    def gain(self, action: Action) -> float:
        """What playing it gains, with the rolls and choices that a mod then asks for."""
        return self._after(self._state, action, _DEEPEST) - self._before

    def gain_from(self, kind: str, name: str, hold: Callable[[Any], object]) -> float:
        """What a component gains, with its effect. `hold` gives it to the seat, on a copy."""
        state = self._state.copy()
        hint = state.game._in_force.hints.get((kind, name))
        hinted: float = hint.points(state, self._seat) if hint else 0
        state._events, state._run = [], Run(state)
        try:
            hold(state)
            state._run.invoke(kind, name, self._seat)
            state._run.hear()
            state._run.pass_over_the_impossible()
            state._run = None
            if state.paused:
                state._wait_for_ask()
            return hinted + self._settled(state, _DEEPEST) - self._before
        except Error:  # It came by no legal way, so its rules may well not work.
            return hinted

    def _after(self, state: Any, action: Action, depth: int) -> float:
        hinted = _hint(state, action) if state.to_act == self._seat else 0
        state = state.copy()
        state.apply(action, trusted=True)
        return hinted + self._settled(state, depth)

    def _settled(self, state: Any, depth: int) -> float:
        if not (depth and state.paused):
            return self._standing(state)
        if state.to_act == CHANCE:
            outcomes = self._some(state.chance_outcomes())
            worths = [self._after(state, outcome, depth - 1) for outcome, _ in outcomes]
            return fmean(worths, [share for _, share in outcomes])
        worths = [self._after(state, each, depth - 1) for each in self._some(state.legal_actions())]
        is_ours = state.cooperative or state.to_act == self._seat
        return max(worths) if is_ours else min(worths)

    def _some(self, branches: Any) -> list[Any]:
        listed = list(branches)
        return listed if len(listed) <= _MOST_BRANCHES else self._rng.sample(listed, _MOST_BRANCHES)

    def _standing(self, state: Any) -> float:
        if state.to_act is None:
            winners = state.result().winners
            has_won = bool(winners) if state.cooperative else self._seat in winners
            return _VICTORY if has_won else -_VICTORY
        state, strategy = _foreseen(state), state.game._strategy
        worth: list[float] = [
            score + (strategy.prospects(state, seat) if strategy else 0)
            for seat, score in enumerate(state.scores())
        ]
        if state.cooperative:
            return sum(worth)
        return worth.pop(self._seat) - fmean(worth or [0])


def _hint(state: Any, action: Action) -> float:
    if state.paused:
        rule, ask = state._asked, state._asks[0]
    elif rule := state.game._in_force.offered.get(type(action)):
        ask = steps.Ask(rule.id, state.to_act)
    return rule.hint(state, ask, action) if isinstance(rule, steps.Chosen) else 0


def _foreseen(state: Any) -> Any:
    """The position after the mods' own triggers of a few rounds, and of the game's end.

    So an income counts for something, and so does a debt that falls due at the end.
    """
    if not state.game._in_force.timed:
        return state
    later = state.copy()
    later._events = []
    later._run = run = Run(later)
    try:
        for moment, seat in _moments(state):
            run.at(moment, seat)
            later._asks = ()
    except Error:  # Out of their place, they may well not work.
        return state
    later._run = None
    return later


def _moments(state: Any) -> Iterator[tuple[str, int | None]]:
    for _ in range(0 if state.ending else ROUNDS_FORESEEN):
        for moment in _ROUND:
            for seat in state.seats if moment in moments.OF_A_TURN else (None,):
                yield moment, seat
    yield moments.GAME_END, None

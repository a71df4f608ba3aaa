"""The novice: a game's own bot, with the slips of a first game."""

import numbers
from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.bots.modded import among, under_mods
from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Bot
from pbgames.core.play.view import View

SLIPS = 0.3


def novice_bot(slips: float = SLIPS) -> Bot:
    """A bot that slips at this share of its decisions. At 0 it is the heuristic.

    Half of its slips come from looking no further than this turn, and half from overlooking the
    best move.
    """
    if isinstance(slips, bool) or not isinstance(slips, numbers.Real) or not 0 <= slips <= 1:
        raise Error(f"slips is a share of the decisions, from 0 to 1, not {slips!r}.")
    return _Novice(float(slips))


class _Novice:
    def __init__(self, slips: float) -> None:
        self.slips = slips
        self.__name__ = f"novice({slips:g})"

    def __call__(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        if not view.game.bots:
            raise Error(f"{view.game.title} has no bot of its own for a novice to follow.")
        if view.game.mods:
            return under_mods(self._decide, view, actions, rng)
        return self._decide(view, actions, rng)

    def _decide(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        usual, strategy = next(iter(view.game.bots.values())), view.game._strategy
        if not self.slips or len(actions) == 1 or rng.random() >= self.slips:
            return usual(view, actions, rng)
        if strategy and rng.random() < 0.5:
            return strategy.decide(view, actions, rng, strategy.careless)
        best = usual(view, actions, rng)
        noticed = [action for action in actions if action != best]
        second = among(usual, view, noticed, rng)
        return second if second is not None and second in noticed else rng.choice(noticed)

"""A game's own bot under mods, of which it knows nothing."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.core.judging.trials import Trial
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Bot
from pbgames.core.play.view import View

MOST_TRIED = 30  # Of more, it tries a random few.
_WORTHWHILE = 0.001


def under_mods(bot: Bot, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
    """It tries each of a mod's actions and choices, and otherwise plays as `bot` does."""
    position = view.position
    force = position.game._in_force
    if position.paused:
        return _best(view, actions, rng)[1] if len(actions) > 1 else actions[0]
    own = actions
    if position._offered_actions():
        own = [action for action in actions if type(action) not in force.offered]
        if added := [action for action in actions if type(action) in force.offered]:
            gain, best = _best(view, added, rng)
            if not own:
                return best
            if gain > _WORTHWHILE:
                return _in_order(bot, view, own, rng, best)
    return _own_move(bot, view, own, rng)


def _own_move(bot: Bot, view: View[Any], own: Sequence[Action], rng: Random) -> Action:
    if not view.position.game._in_force.bans:
        return bot(view, own, rng)
    choice = among(bot, view, own, rng)
    return rng.choice(own) if choice is None or view.position.why_not(choice) else choice


def _in_order(
    bot: Bot, view: View[Any], own: Sequence[Action], rng: Random, added: Action
) -> Action:
    """The mod's action, unless the bot has a move that must come before it."""
    strategy = view.game._strategy
    if not (strategy and strategy.goes_first):
        return added
    move, after = _own_move(bot, view, own, rng), view.sample(rng)
    after.apply(added, trusted=True)
    return move if strategy.goes_first(view.position, move, after) else added


def among(bot: Bot, view: View[Any], actions: Sequence[Action], rng: Random) -> Action | None:
    """Its choice from fewer actions than the book allows, which it may not be able to make."""
    try:
        return bot(view, actions, rng)
    except (LookupError, ValueError, StopIteration):  # It counted on a move that is missing.
        return None


def _best(view: View[Any], actions: Sequence[Action], rng: Random) -> tuple[float, Action]:
    """Equals are chosen by lot."""
    trial = Trial(view, rng)
    tried = rng.sample(list(actions), min(len(actions), MOST_TRIED))
    return max(((trial.gain(action), action) for action in tried), key=lambda pair: pair[0])


class UnderMods:
    """A class, since a nested function could not be pickled."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def __call__(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        return under_mods(self.bot, view, actions, rng)

"""A game's own bot under mods, of which it knows nothing."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.core.play.actions import Action
from pbgames.core.play.game import Bot
from pbgames.core.play.view import View

CURIOSITY = 0.2  # How often it takes a mod's action, when one is offered.


class UnderMods:
    """It plays as `bot` does, and by lot wherever a mod has a say."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def __call__(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        position = view.position
        force = position.game._in_force
        if position.paused:
            return rng.choice(actions)
        own = actions
        added: list[Action] = position._offered_actions()
        if added:
            own = [action for action in actions if type(action) not in force.offered]
            added = [action for action in added if action in actions]
        if not own or (added and rng.random() < CURIOSITY):
            return rng.choice(added)
        if not force.bans:
            return self.bot(view, own, rng)
        try:
            choice = self.bot(view, own, rng)
        except (LookupError, ValueError, StopIteration):  # It looked for a move that is banned.
            return rng.choice(own)
        return rng.choice(own) if position.why_not(choice) else choice

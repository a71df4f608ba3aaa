"""The built-in bots, by name."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.bots.search import search_bot
from pbgames.core.actions import Action
from pbgames.core.errors import Error, unknown
from pbgames.core.game import Bot, Game
from pbgames.core.view import View


def random_bot(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
    """Any listed action, each as likely as the next."""
    return rng.choice(actions)


_FOR_ANY_GAME: dict[str, Bot] = {"random": random_bot, "search": search_bot()}


def bot_names(game: Game) -> tuple[str, ...]:
    """The built-in bots that can play `game`."""
    return (*game.bots, *_FOR_ANY_GAME)


def get_bot(game: Game, bot: str | Bot) -> Bot:
    """A built-in bot by its name. A function is returned as it is."""
    if callable(bot):
        return bot
    if bot not in bot_names(game):
        raise Error(unknown("bot", bot, bot_names(game)))
    return game.bots.get(bot) or _FOR_ANY_GAME[bot]

"""The built-in bots, by name."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.bots.modded import UnderMods
from pbgames.bots.search import search_bot
from pbgames.core.arguments import expect, takes
from pbgames.core.errors import Error, unknown
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.view import View


def random_bot(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
    """Any listed action, each as likely as the next."""
    return rng.choice(actions)


_FOR_ANY_GAME: dict[str, Bot] = {"random": random_bot, "search": search_bot()}


def bot_names(game: Game) -> tuple[str, ...]:
    """The built-in bots that can play `game`."""
    expect(game, Game, "a game, as pbgames.load gives")
    return (*game.bots, *_FOR_ANY_GAME)


def get_bot(game: Game, bot: str | Bot) -> Bot:
    """A built-in bot by its name. A function is returned as it is."""
    names = bot_names(game)
    if callable(bot):
        if not takes(bot, 3):
            raise Error(f"A bot must be a function of (view, actions, rng), unlike {bot!r}.")
        return bot
    if bot not in names:
        raise Error(unknown("bot", bot, names))
    if bot not in game.bots:
        return _FOR_ANY_GAME[bot]
    return UnderMods(game.bots[bot]) if game.mods else game.bots[bot]

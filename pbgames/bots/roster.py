"""The built-in bots, by name."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.bots.modded import UnderMods
from pbgames.bots.novice import novice_bot
from pbgames.bots.search import search_bot
from pbgames.bots.weighted import WeightedBot, expert
from pbgames.core.arguments import expect, takes
from pbgames.core.errors import Error, unknown
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.view import View


def random_bot(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
    """Any listed action, each as likely as the next."""
    return rng.choice(actions)


LADDER = ("novice", "heuristic", "expert")
_FOR_ANY_GAME: dict[str, Bot] = {"random": random_bot, "search": search_bot()}


def bot_names(game: Game) -> tuple[str, ...]:
    """The built-in bots that can play `game`."""
    expect(game, Game, "a game, as pbgames.load gives")
    ladder = [*(["novice"] if game.bots else []), *(["expert"] if game._strategy else [])]
    return tuple(dict.fromkeys([*game.bots, *ladder, *_FOR_ANY_GAME]))


def get_bot(game: Game, bot: str | Bot) -> Bot:
    """A built-in bot by its name. A function is returned as it is."""
    names = bot_names(game)
    if isinstance(bot, WeightedBot):
        bot._check_plays(game)
    if callable(bot):
        if not takes(bot, 3):
            raise Error(f"A bot must be a function of (view, actions, rng), unlike {bot!r}.")
        return bot
    if str(bot).lower().endswith(".json"):
        raise Error(f"To play with a saved bot, give pbgames.bots.open_bot({str(bot)!r}).")
    if bot not in names:
        raise Error(unknown("bot", bot, names))
    if bot in game.bots:
        return UnderMods(game.bots[bot]) if game.mods else game.bots[bot]
    if bot == "expert":
        return expert(game.package)
    return novice_bot() if bot == "novice" else _FOR_ANY_GAME[bot]

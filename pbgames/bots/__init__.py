"""Bots. A bot is a function `bot(view, actions, rng)` that returns an action."""

import pkgutil
from typing import Any

from pbgames.bots.novice import novice_bot
from pbgames.bots.playing import play_on, play_out
from pbgames.bots.roster import bot_names, get_bot
from pbgames.bots.search import search_bot
from pbgames.bots.weighted import open_bot

train: Any

__all__ = [
    "bot_names",
    "get_bot",
    "novice_bot",
    "open_bot",
    "play_on",
    "play_out",
    "search_bot",
    "train",
]


def __getattr__(name: str) -> Any:
    """Training is built on playtests, which are built on bots. So it is fetched when it is used."""
    if name != "train":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return pkgutil.resolve_name("pbgames.playtest.training:train")

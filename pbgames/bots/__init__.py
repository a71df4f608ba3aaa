"""Bots. A bot is a function `bot(view, actions, rng)` that returns an action."""

from pbgames.bots.playing import play_out
from pbgames.bots.roster import bot_names, get_bot

__all__ = ["bot_names", "get_bot", "play_out"]

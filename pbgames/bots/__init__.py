"""Bots. A bot is a function `bot(view, actions, rng)` that returns an action."""

from pbgames.bots.playing import play_on, play_out
from pbgames.bots.roster import bot_names, get_bot
from pbgames.bots.search import search_bot

__all__ = ["bot_names", "get_bot", "play_on", "play_out", "search_bot"]

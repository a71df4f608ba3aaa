"""Rules engines for space board games, which name the rule behind every move and refusal."""

from pbgames.catalogue import games, load, open_match, open_position, register
from pbgames.core import released
from pbgames.core.errors import Error, IllegalAction
from pbgames.core.matches.history import Node
from pbgames.core.matches.match import Match
from pbgames.core.mods.faults import ModError
from pbgames.core.mods.mod import Mod
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event
from pbgames.core.play.game import Game
from pbgames.core.play.state import Result, State
from pbgames.core.play.view import View
from pbgames.core.rulebook.drafts import edit_pack
from pbgames.core.rulebook.rules import Refusal, Rule
from pbgames.designs import diff, open_design

__all__ = [
    "CHANCE",
    "Action",
    "Error",
    "Event",
    "Game",
    "IllegalAction",
    "Match",
    "Mod",
    "ModError",
    "Node",
    "Refusal",
    "Result",
    "Rule",
    "State",
    "View",
    "diff",
    "edit_pack",
    "games",
    "load",
    "open_design",
    "open_match",
    "open_position",
    "register",
]

released.keep_old_names()

"""Rules engines for space board games, which name the rule behind every move and refusal."""

from pbgames.catalogue import games, load, open_match, open_position
from pbgames.core.actions import Action
from pbgames.core.chance import CHANCE
from pbgames.core.drafts import edit_pack
from pbgames.core.errors import Error, IllegalAction
from pbgames.core.events import Event
from pbgames.core.game import Game
from pbgames.core.history import Node
from pbgames.core.match import Match
from pbgames.core.rules import Refusal, Rule
from pbgames.core.state import Result, State
from pbgames.core.view import View

__all__ = [
    "CHANCE",
    "Action",
    "Error",
    "Event",
    "Game",
    "IllegalAction",
    "Match",
    "Node",
    "Refusal",
    "Result",
    "Rule",
    "State",
    "View",
    "edit_pack",
    "games",
    "load",
    "open_match",
    "open_position",
]

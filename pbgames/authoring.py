"""The names that a game is written with. `docs/adding-a-game.md` shows how they fit together."""

from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.machine import moments
from pbgames.core.machine.checks import distinct, each_once, has_keys, known, require
from pbgames.core.machine.engine import Engine
from pbgames.core.machine.fields import UNSAVED, Count, Stored, each_seat
from pbgames.core.machine.position import Position
from pbgames.core.machine.step_table import Steps
from pbgames.core.machine.steps import Automatic, Decision, Draw, Move, Step, Task
from pbgames.core.machine.twists import Twist
from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import CHANCE, Chance, Deck
from pbgames.core.play.secrets import Secret
from pbgames.core.play.state import Result
from pbgames.core.rulebook.hooks import COUNT, NUMBER, REFUSAL, RULE_ID, hook
from pbgames.core.rulebook.options import Options, option
from pbgames.core.rulebook.packs import Entry, Pack
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.simple.game import TurnGame, TurnOptions
from pbgames.core.simple.turns import Turns
from pbgames.core.words import count, series

__all__ = [
    "CHANCE", "COUNT", "NUMBER", "REFUSAL", "RULE_ID", "UNSAVED", "Action", "Automatic", "Chance",
    "Count", "Decision", "Deck", "Draw", "Engine", "Entry", "Error", "Move", "OpenAction",
    "Options", "Pack", "Position", "Record", "Refusal", "Result", "Secret", "Step", "Steps",
    "Stored", "Task", "TurnGame", "TurnOptions", "Turns", "Twist", "count", "distinct", "each_once",
    "each_seat", "has_keys", "hook", "known", "moments", "option", "require", "series",
]  # fmt: skip

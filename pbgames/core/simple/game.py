"""A game that needs no file: its rules are its functions, and it may do without a pack."""

import dataclasses
from collections import Counter
from collections.abc import Collection
from typing import Any, ClassVar

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.core.judging.subjects import Subjects
from pbgames.core.machine import moments
from pbgames.core.machine.checks import known, require
from pbgames.core.machine.engine import CAP, Engine
from pbgames.core.machine.fields import fields_of
from pbgames.core.machine.position import Position
from pbgames.core.machine.steps import Task
from pbgames.core.play.actions import verb_of
from pbgames.core.play.secrets import Secret
from pbgames.core.rulebook.options import Options, option
from pbgames.core.rulebook.packs import Pack
from pbgames.core.rulebook.rules import Rules, load_rules
from pbgames.core.simple.turns import ORDER, Turns


@dataclasses.dataclass(frozen=True, kw_only=True)
class TurnOptions(Options):
    players: int = option(2, range(2, 7), "How many play.", ORDER)
    max_rounds: int = option(200, range(1, 10_001), "Stop a game after this round.", CAP)


class _TurnSubjects(Subjects):
    def unlogged(self, game: "TurnGame", played: Collection[str]) -> Collection[str]:
        """Any of its functions may return "", and so leave no line."""
        timed = [stated.rule.id for _, stated in game.steps.stages.timed.values()]
        declared = game.steps._declared()
        return [*timed, *(each.rule.id for each in declared if verb_of(each.kind) in played)]


class TurnGame(Engine):
    """It needs an `id`, a `title`, a `position`, its `steps` and a `breakdown`."""

    package = ""
    options_type: ClassVar[type[Options]] = TurnOptions
    pack_type: ClassVar[type[Pack]] = Pack
    steps: ClassVar[Turns]
    reveals_at_end = True
    _subjects = _TurnSubjects()

    def __init__(self, /, **settings: Any) -> None:
        name = type(self).__name__
        for part in ("id", "title", "position", "steps"):
            require(hasattr(self, part), f"The class {name} needs its {part}.")
        require("turn" in self.steps, f'{name} needs a step called "turn", to begin each turn.')
        decorated = "__dataclass_fields__" in vars(self.options_type)
        require(decorated, f"Put @dataclass(frozen=True, kw_only=True) above {name}'s options.")
        listed = isinstance(self.secrets, tuple | list)
        if not listed or not all(isinstance(secret, Secret) for secret in self.secrets):
            raise Error(f'{name} must list its secrets, as in secrets = [Secret("hand", change)].')
        _check_fields(self.position)
        self.action_kinds = self.steps.action_kinds()
        super().__init__(**settings)
        self.twists = (*self.twists, self.steps.stages)

    def _book(self) -> Rules:
        own = [replace(rule, source=self.title) for rule in self.steps.rules()]
        for rule_id, uses in Counter(rule.id for rule in own).items():
            require(uses == 1, f"Two functions are called {rule_id}. Each rule needs its own name.")
        return load_rules(self.package, self._figures(), own)

    def begin(self, state: Any) -> None:
        for name in fields_of(self.position).types:
            require(hasattr(state, name), f"The field {name} has no first value.")
        state.push(Task(moments.GAME_START), Task("round"))

    def check(self, state: Any) -> None:
        players = len(state.names)
        for name in fields_of(self.position).of_each_seat:
            require(len(getattr(state, name)) == players, f"{name} needs {players} entries.")
        known("seat", (task.seat for task in state.agenda), state.seats)
        known("ending", [state.ending], self.rules)
        if state.agenda:
            goes_on = state.agenda[-1].step in ("round", "next round")
            require(goes_on, "The agenda must finish its round.")
            require(state.step.waits(state, state.task), "Whoever is to act would have no move.")


def _check_fields(position: type[Position]) -> None:
    for name in fields_of(position).types:
        taken = hasattr(Position, name) or name in ("names", "seats", "to_act", "twists", "sealing")
        require(not taken, f"Every position has its {name} already. Give the field another name.")
    for name, value in vars(position).items():
        is_data = isinstance(value, int | str | list | dict | tuple)
        if is_data and name.islower() and name[0] != "_" and not hasattr(Position, name):
            raise Error(f"The field {name} needs a type, as in {name}: int = 0.")

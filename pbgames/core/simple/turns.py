"""The steps of a game of rounds, in each of which every seat takes a turn."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pbgames.core.errors import Error, unknown
from pbgames.core.machine import moments
from pbgames.core.machine.checks import known
from pbgames.core.machine.engine import CAP
from pbgames.core.machine.step_table import Steps
from pbgames.core.machine.steps import Automatic, Task
from pbgames.core.machine.twists import Twist
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Rule
from pbgames.core.simple.declared import Choices, Declared, Function, Menu, Prompt, Roll, Stated

ORDER = "round.order"
_RULES = (
    Rule(ORDER, "Rounds", "In each round every player takes a turn, in seat order.", "", "book"),
    Rule(CAP, "A limit", "A game is stopped, unfinished, after {max_rounds} rounds.", "", "ruling"),
)


class Turns(Steps):
    """A seat's turn begins with the step called "turn", and lasts while that pushes more tasks."""

    def __init__(self) -> None:
        super().__init__({"round": Automatic(_begin_round), "next round": Automatic(_next_round)})
        self.stages = Stages()

    def __missing__(self, name: str) -> Any:
        raise Error(unknown("step", name, self))

    def decision(self, name: str, prompt: Prompt) -> Menu:
        """`prompt` is text, or a function of (state, seat)."""
        menu = self[name] = Menu(ORDER, prompt)
        return menu

    def roll(self, name: str, faces: Choices) -> Callable[[Function], Function]:
        """Decorates a function of (state, seat, face). `faces` are as an action's choices."""

        def declare(function: Function) -> Function:
            self[name] = Roll(name, function, faces)
            return function

        return declare

    def at(self, moment: str) -> Callable[[Function], Function]:
        """Decorates a function of (state), or of (state, seat) at a turn's start or end."""
        if moment not in moments.EVERY:
            raise Error(unknown("moment", moment, moments.EVERY))
        seat = ["seat"] if moment in moments.OF_A_TURN else []

        def declare(function: Function) -> Function:
            self.stages.timed[function.__name__] = moment, Stated(function, "state", *seat)
            return function

        return declare

    def ending(self, function: Function) -> Function:
        """Decorates a function of (state). The game ends as soon as it is true."""
        self.stages.endings[function.__name__] = Stated(function, "state")
        return function

    def last_round(self, function: Function) -> Function:
        """Decorates a function of (state). It is asked as a round ends: was that the last?"""
        self.stages.last_rounds[function.__name__] = Stated(function, "state")
        return function

    def action_kinds(self) -> tuple[type[Action], ...]:
        return tuple(dict.fromkeys(declared.kind for declared in self._declared()))

    def rules(self) -> Iterator[Rule]:
        timed = (stated for _, stated in self.stages.timed.values())
        yield _RULES[0]
        endings = (*self.stages.endings.values(), *self.stages.last_rounds.values())
        for stated in (*self._declared(), *timed, *endings):
            yield stated.rule
        yield _RULES[1]

    def _declared(self) -> Iterator[Declared]:
        for step in self.values():
            if isinstance(step, Menu):
                yield from step.declared.values()
            elif isinstance(step, Roll):
                yield step.declared


class Stages(Twist[Any]):
    """What happens by itself. Each is kept by name, so running its cell again replaces it."""

    def __init__(self) -> None:
        self.timed: dict[str, tuple[str, Stated]] = {}
        self.endings: dict[str, Stated] = {}
        self.last_rounds: dict[str, Stated] = {}

    def at(self, state: Any, moment: str, seat: int | None) -> None:
        for when, stated in self.timed.values():
            if when == moment:
                stated.play(state, seat, *(() if seat is None else (seat,)))
                if moment == moments.GAME_END and state.agenda:
                    raise Error(
                        f"The rule {stated.rule.id} pushes a task when the game is over. "
                        'Push it at "round end" instead, in the last round.'
                    )
        if moment == moments.ROUND_END:
            _look_for_end(state, self.last_rounds.values())

    def watch(self, state: Any) -> None:
        if not isinstance(task := state.task, Task):
            raise Error(f'Push a task, such as Task("die", seat), not {task!r}.')
        known("seat", [task.seat], state.seats)
        _look_for_end(state, self.endings.values())


def _look_for_end(state: Any, endings: Iterable[Stated]) -> None:
    for stated in endings:
        if state.ending is None and stated.function(state):
            state.ending = stated.rule.id


def _begin_round(state: Any, task: Task) -> None:
    state.tell(ORDER, f"Round {state.round} begins.")
    stages = (moments.TURN_START, "turn", moments.TURN_END)
    turns = [Task(stage, seat) for seat in state.seats for stage in stages]
    state.push(Task(moments.ROUND_START), *turns, Task(moments.ROUND_END), Task("next round"))


def _next_round(state: Any, task: Task) -> None:
    if state.round >= state.game.options.max_rounds:
        state.ending = CAP
    else:
        state.round += 1
        state.push(Task("round"))

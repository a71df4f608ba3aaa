"""A game on the step machine: its class of position, its steps, and how it is scored."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from pbgames.core.errors import Error
from pbgames.core.machine.checks import known, require
from pbgames.core.machine.fields import fields_of
from pbgames.core.machine.position import Position
from pbgames.core.machine.step_table import Steps
from pbgames.core.machine.steps import Automatic
from pbgames.core.machine.twists import Twist
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.game import Game
from pbgames.core.play.state import Result
from pbgames.core.words import series

CAP = "end.cap"


class Engine(Game):
    position: ClassVar[type[Position]]
    steps: ClassVar[Steps]
    twists: tuple[Twist[Any], ...] = ()
    position_version = 1

    @property
    def position_type(self) -> Any:
        return fields_of(self.position).shape

    def initial_state(self) -> Any:
        state = self.position(self)
        self.begin(state)
        state.carry_on()
        return state

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Any:
        state = self.position(self)
        fields_of(self.position).read(state, fields)
        self.resume(state)
        known("step", (task.step for task in state.agenda), self.steps)
        require(state.agenda or state.ending, "A finished game needs an ending.")
        if state.agenda:
            automatic = isinstance(state.step, Automatic)
            require(not automatic, f"The step {state.task.step} needs no decision.")
            state.to_act = CHANCE if state.step.by_chance else state.task.seat
        self.check(state)
        for task in state.agenda:
            self.steps[task.step].check(state, task)
        return state

    # What a game provides.

    @abstractmethod
    def begin(self, state: Any) -> None:
        """Set a new position out, and put its first tasks on the agenda."""

    @abstractmethod
    def breakdown(self, state: Any) -> Iterable[dict[str, int]]:
        """Each seat's score by source, if the game were scored now."""

    def ends_at_once(self, state: Any) -> bool:
        """Once there is an ending: whether the rest of the agenda is dropped."""
        return True

    def finish(self, state: Any) -> None:
        """Tell how the game has ended."""
        result = self.result(state)
        if not result.finished:
            state.tell(CAP, f"The game is stopped, unfinished, after round {state.round}.")
            return
        names = series(state.names[seat] for seat in result.winners)
        verb = "wins" if len(result.winners) == 1 else "share the win"
        state.tell(result.ending, f"The game ends. {names or 'Nobody'} {verb}.")

    def result(self, state: Any) -> Result:
        """The highest score wins."""
        if state.ending is None:
            raise Error(f"{self.title} has nothing left on its agenda, and no ending.")
        scores = state.scores()
        winners = tuple(seat for seat in state.seats if scores[seat] == max(scores))
        return Result(scores, winners, state.breakdown(), state.ending, state.ending != CAP)

    def resume(self, state: Any) -> None:
        """A position has been read. A game whose files hold no agenda rebuilds it here."""

    def check(self, state: Any) -> None:
        """Raise an `Error` if a position that was read from a file is impossible."""

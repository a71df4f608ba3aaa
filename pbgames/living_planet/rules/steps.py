"""A half-finished turn is a stack of tasks. A `Step` says how one kind of task is played."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeAlias

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.rulebook.rules import Refusal

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position


class Task(NamedTuple):
    step: str
    seat: int = CHANCE
    at: str = ""  # A site or a hexagon.
    what: str = ""  # A unit, a kind of unit or a cataclysm.
    number: int = 0


STEPS: dict[str, Step] = {}
Run: TypeAlias = Callable[["Position", Task], None]


class Step:
    """A decision, a roll or a draw. Naming a subclass enters it in `STEPS`."""

    rule: ClassVar[str]  # Refuses whatever is out of turn here.
    kinds: ClassVar[tuple[type[Action], ...]] = ()
    decides: ClassVar[bool] = True  # If not, `waits` need not be asked.
    # What a stored position must hold for such a task.
    seated: ClassVar[bool] = True
    at: ClassVar[Literal["", "building", "square", "hexagon"]] = ""
    in_die: ClassVar[bool] = True

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            STEPS[name] = cls()

    def waits(self, state: Position, task: Task) -> bool:
        """Whether there is something to decide. If not, the task is dropped and `run` is called."""
        return True

    def can_wait(self, state: Position, task: Task) -> bool:
        """Whether a stored position may stand at this task."""
        return self.waits(state, task)

    def run(self, state: Position, task: Task) -> None:
        pass

    def prompt(self, state: Position, task: Task) -> str:
        raise NotImplementedError

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        raise NotImplementedError

    def chance(self, state: Position, task: Task) -> Chance:
        raise NotImplementedError

    def refusal(self, state: Position, task: Task, action: Any) -> Refusal | None:
        """Why not, for an action of one of `kinds`. Simple steps are stated by their list."""
        if action in (actions := self.actions(state, task)):
            return None
        choices = ", ".join(f"'{choice}'" for choice in actions[:8])
        return Refusal(self.rule, f"'{action}' is not among the choices: {choices}.")

    def play(self, state: Position, task: Task, action: Any) -> None:
        """The task is already off the stack: push it again to go on deciding."""
        raise NotImplementedError


def automatic(name: str, *, per_die: bool = True) -> Callable[[Run], Run]:
    """Enter a step that needs no decision."""

    def enter(function: Run) -> Run:
        class Automatic(Step, name=name):
            decides = seated = False
            in_die = per_die
            run = staticmethod(function)  # type: ignore[assignment]

            def waits(self, state: Position, task: Task) -> bool:
                return False

        return function

    return enter

"""Exercises: a position, a task, and a test of the outcome."""

import dataclasses
import pickle
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from pbgames.core.errors import Error, within
from pbgames.core.matches.match import Match
from pbgames.core.play.state import State
from pbgames.core.teaching.goals import Goal


@dataclasses.dataclass(frozen=True, repr=False)
class Exercise:
    """The learner plays the seat that is to act at `start`, and may try anything.

    It is solved as soon as `goal(state)` holds. It is missed once `until(state)` holds first:
    by default, when the round ends. `solution` and `mistake` list the learner's actions alone.
    Chance takes the first outcome still unused in `luck` that is possible, and otherwise follows
    `seed`. The other seats play the first legal action in `others`, and otherwise as bots.
    """

    title: str
    _: dataclasses.KW_ONLY
    start: State
    task: str
    goal: Callable[[Any], object] | Goal
    solution: Sequence[str]
    idea: str = ""  # A few sentences to read first.
    hint: str = ""
    moral: str = ""  # Said on success.
    missed: str = ""  # Said on a miss.
    mistake: Sequence[str] = ()  # A tempting line that must not pass.
    until: Callable[[Any], object] | None = None
    luck: Sequence[str] = ()
    others: Sequence[str] = ()
    rules: Sequence[str] = ()  # The ids of the rules that it teaches.
    seed: int = 0
    # The game and the name of one of a game's own. A changed copy has none.
    _origin: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        with within(f"The exercise {self.title!r}"):
            start: object = self.start.state if isinstance(self.start, Match) else self.start
            if not isinstance(start, State) or start._blanked:
                raise Error(f"start must be a position or a match, not {start!r}.")
            if start.to_act is None or start.to_act < 0:
                raise Error(
                    f"At the start a seat must be to act. Here it is {start.standing()}. "
                    "game.new_match(seed=1).state is a position that has been set up."
                )
            object.__setattr__(self, "start", start.edited({}))
            for name in ("title", "task", "idea", "hint", "moral", "missed"):
                if not isinstance(getattr(self, name), str):
                    raise Error(f"{name} must be text, not {getattr(self, name)!r}.")
            if isinstance(self.goal, Goal):
                self.goal.check(start)
            elif not callable(self.goal) or not (self.until is None or callable(self.until)):
                raise Error("goal and until must be functions of a position: lambda state: ...")
            for name in ("solution", "mistake", "luck", "others", "rules"):
                listed = getattr(self, name)
                if isinstance(listed, str) or not isinstance(listed, Sequence):
                    raise Error(f"{name} must be a list, not {listed!r}.")
                read = start.game.rules.__getitem__ if name == "rules" else start.game.parse_action
                with within(name):
                    for text in listed:
                        read(str(text))

    @property
    def seat(self) -> int:
        assert self.start.to_act is not None
        return self.start.to_act

    def __reduce__(self) -> tuple[Any, ...]:
        """Its goal is mostly a lambda, which plain pickle refuses."""
        import cloudpickle

        fields = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return _unpickled, (type(self), cloudpickle.dumps(fields))

    def __repr__(self) -> str:
        return f"<Exercise: {self.title}>"


def _unpickled(kind: type[Exercise], fields: bytes) -> Exercise:
    return kind(**pickle.loads(fields))


class Topic(NamedTuple):
    """One block of a game's one-page reference. A line may begin with a term and a colon."""

    heading: str
    lines: Sequence[str]

"""A step is a kind of decision, roll or automatic stage. A task is one that is waiting."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import Chance
from pbgames.core.play.state import State
from pbgames.core.rulebook.rules import Refusal

P = TypeVar("P", bound=State)


class Task(NamedTuple):
    """One item of the agenda. A game that needs more fields has its own, with these first two."""

    step: str
    seat: int = 0
    what: str = ""


class Step(Generic[P]):
    """How one kind of task is played. Most steps are an `Automatic`, a `Draw` or a `Decision`."""

    rule = ""  # It refuses whatever is not asked for here.
    kinds: Collection[type[Action]] = ()
    by_chance = False  # A task whose seat is CHANCE is chance's too.
    may_wait = True  # If not, the loop saves itself asking `waits`.
    stays = False  # If so, its task stays on the agenda until an effect calls `pop`.

    def waits(self, state: P, task: Any) -> bool:
        """Whether there is something to decide or draw. If not, `run` is called instead."""
        return True

    def run(self, state: P, task: Any) -> None:
        """The task has left the agenda."""

    def prompt(self, state: P, task: Any) -> str:
        raise NotImplementedError

    def private(self, state: P, task: Any) -> bool:
        """Whether deciding shows a secret, so that a shared screen must be handed over."""
        return False

    def chance(self, state: P, task: Any) -> Chance:
        raise NotImplementedError

    def candidates(self, state: P, task: Any) -> Iterable[Action]:
        """Every action that might be legal."""
        raise NotImplementedError

    def actions(self, state: P, task: Any) -> Sequence[Action]:
        """The candidates less the refused. A faster form must give the same."""
        return [a for a in self.candidates(state, task) if not self.refusal(state, task, a)]

    def open_actions(self, state: P, task: Any) -> Sequence[OpenAction]:
        return ()

    def why_not(self, state: P, task: Any, action: Action) -> Refusal | None:
        if type(action) in self.kinds:
            return self.refusal(state, task, action)
        return self.untimely(state, task, action)

    def refusal(self, state: P, task: Any, action: Any) -> Refusal | None:
        """Why not, for an action of one of `kinds`."""
        return None

    def untimely(self, state: P, task: Any, action: Action) -> Refusal:
        """Why not, for an action of any other kind."""
        return Refusal(self.rule, f"That is not what is asked now. {state.prompt}")

    def play(self, state: P, task: Any, action: Any) -> None:
        raise NotImplementedError

    def check(self, state: P, task: Any) -> None:
        """Raise an `Error` if a task that was read from a file makes no sense in its position."""


class Automatic(Step[P]):
    """A stage that needs no decision."""

    may_wait = False

    def __init__(self, effect: Callable[[P, Any], None]) -> None:
        self.run = effect  # type: ignore[method-assign, assignment]

    def waits(self, state: P, task: Any) -> bool:
        return False


class Draw(Step[P]):
    """A roll or a draw. It is passed over unless it is `ready`, which may first reshuffle."""

    by_chance = True

    def __init__(
        self,
        prompt: str | Callable[[P, Any], str],
        chance: Callable[[P, Any], Chance],
        effect: Callable[[P, Any, Any], None],
        ready: Callable[[P, Any], bool] | None = None,
    ) -> None:
        self._prompt = prompt
        # In place of the methods, which would only call them.
        self.chance, self.play = chance, effect  # type: ignore[method-assign, assignment]
        if ready:
            self.waits = ready  # type: ignore[method-assign, assignment]

    def prompt(self, state: P, task: Any) -> str:
        return self._prompt if isinstance(self._prompt, str) else self._prompt(state, task)


class Move(NamedTuple):
    """One kind of action at a decision. Each function takes the position and the seat first."""

    effect: Callable[[Any, int, Any], None]
    refusal: Callable[[Any, int, Any], Refusal | None] | None = None
    candidates: Callable[[Any, int], Iterable[Action]] | None = None  # None: its one plain form.


class Decision(Step[P]):
    """A seat's choice among some kinds of move. They are listed in the order of `moves`.

    Where a profile demands it, `listing(state, seat)` is a faster way to the same list.
    """

    def __init__(
        self,
        rule: str,
        prompt: str | Callable[[P, Any], str],
        moves: Mapping[type[Action], Move],
        *,
        stays: bool = False,
        listing: Callable[[P, int], Sequence[Action]] | None = None,
    ) -> None:
        self.rule, self._prompt, self.stays, self._listing = rule, prompt, stays, listing
        self.kinds = self.moves = dict(moves)

    def prompt(self, state: P, task: Any) -> str:
        return self._prompt if isinstance(self._prompt, str) else self._prompt(state, task)

    def candidates(self, state: P, task: Any) -> Iterable[Action]:
        for kind, move in self.moves.items():
            yield from move.candidates(state, task.seat) if move.candidates else (kind(),)

    def actions(self, state: P, task: Any) -> Sequence[Action]:
        return self._listing(state, task.seat) if self._listing else super().actions(state, task)

    def refusal(self, state: P, task: Any, action: Any) -> Refusal | None:
        refusal = self.moves[type(action)].refusal
        return refusal(state, task.seat, action) if refusal else None

    def play(self, state: P, task: Any, action: Any) -> None:
        self.moves[type(action)].effect(state, task.seat, action)

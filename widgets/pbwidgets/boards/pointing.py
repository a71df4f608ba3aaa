"""Playing by pointing: what can be clicked, what is in hand, and a click that cannot be played."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from pbgames import Action, Error, State

A = TypeVar("A", bound=Action)


class Target(NamedTuple):
    """A thing on a board: its kind, which one it is, and any piece or number within it."""

    kind: str
    which: Any = ""
    thing: str = ""
    number: int = 0

    def __str__(self) -> str:
        parts = (self.kind, self.which, self.thing, self.number or "")
        return " ".join(str(part) for part in parts if part != "")


NOTHING = Target("")


class NotNow(Error):
    """A board raises this for a click that stands for no action. The table shows the reason."""

    def __init__(self, reason: str = "There is no decision for you to make at this step.") -> None:
        super().__init__(reason)


class Hand:
    """What the person at the screen may do in one position, and what they have picked up."""

    def __init__(self, state: State, acting: bool) -> None:
        self.acting = acting
        self.legal = dict.fromkeys(state.legal_actions() if acting else ())
        self.picked = NOTHING

    def require_turn(self) -> None:
        if not self.acting:
            raise NotNow

    def pick(self, target: Target) -> None:
        """A second click puts it down again."""
        self.picked = NOTHING if target == self.picked else target

    def best_of(self, actions: Iterable[A]) -> A:
        """The first that is legal. Failing that the first, so that the engine can say why not."""
        return max(actions, key=self.legal.__contains__)

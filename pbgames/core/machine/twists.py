"""A twist: a special rule that stands beside a game's steps, and has a say in all of them."""

from collections.abc import Collection, Iterable
from typing import Any, Generic

from pbgames.core.machine.steps import P
from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.rulebook.rules import Refusal


class Twist(Generic[P]):
    """The loop puts these questions to each of `state.twists`, and never asks which they are."""

    kinds: Collection[type[Action]] = ()  # Its own actions. The waiting step is then asked again.

    def actions(self, state: P, task: Any) -> Iterable[Action]:
        """Those of its own that are legal now."""
        return ()

    def open_actions(self, state: P, task: Any) -> Iterable[OpenAction]:
        return ()

    def refusal(self, state: P, task: Any, action: Any) -> Refusal | None:
        """Why not, for one of its own."""
        return None

    def play(self, state: P, task: Any, action: Any) -> None:
        """Play one of its own."""
        raise NotImplementedError

    def veto(self, state: P, task: Any, action: Action) -> Refusal | None:
        """Why not, for an action that is otherwise allowed."""
        return None

    def before(self, state: P, task: Any, action: Action) -> None:
        """A step is about to play an action, or an outcome of chance."""

    def after(self, state: P, task: Any, action: Action) -> None:
        """It has been played, and nothing has followed yet."""

    def watch(self, state: P) -> None:
        """Called before each task is taken up."""

    def at(self, state: P, moment: str, seat: int | None) -> None:
        """One of the `moments` has come. Only those of a turn have a seat."""

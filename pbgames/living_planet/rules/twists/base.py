"""What a special rule may change."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.living_planet.rules.steps import Task

if TYPE_CHECKING:
    from pbgames.living_planet.components.setup import Setup
    from pbgames.living_planet.position.state import Position


class Twist:
    """The standard rules put these questions to a scenario's twists, and never ask which they are.

    A special rule that is only another number is read from the scenario where that number is used.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.rules = setup, setup.scenario.special_rules

    def applies(self) -> bool:
        raise NotImplementedError

    def veto(self, state: Position, task: Task, action: Action) -> Refusal | None:
        """Why not, for an action that the standard rules allow."""
        return None

    def more_actions(self, state: Position, seat: int) -> Iterable[Action]:
        """What the Action phase offers besides the standard list."""
        return ()

    def before(self, state: Position, task: Task, action: Action) -> None:
        """A seat's action is about to be played."""

    def after(self, state: Position, task: Task, action: Action) -> None:
        """It has been played, and nothing has followed yet."""

    def watch(self, state: Position) -> None:
        """Called after every step, and within one whenever something leaves the pool."""

    def end_turn(self, state: Position) -> None:
        """The dice are finished, and exhaustion is next."""

    def score(self, state: Position, seat: int, parts: dict[str, int]) -> None:
        """Change a seat's VP by source."""

    def announce(self, state: Position) -> None:
        """The game is about to be scored."""

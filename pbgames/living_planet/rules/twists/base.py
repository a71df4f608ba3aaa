"""What a special rule may change."""

from collections.abc import Iterable

from pbgames.authoring import Action, Twist
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.position.state import Position


class SpecialRule(Twist[Position]):
    """A scenario's twist. The standard rules put a few more questions to it than the loop does.

    A special rule that is only another number is read from the scenario where that number is used.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.rules = setup, setup.special

    def more_actions(self, state: Position, seat: int) -> Iterable[Action]:
        """What the Action phase offers besides the standard list."""
        return ()

    def end_turn(self, state: Position) -> None:
        """The dice are finished, and exhaustion is next."""

    def score(self, state: Position, seat: int, parts: dict[str, int]) -> None:
        """Change a seat's VP by source."""

    def announce(self, state: Position) -> None:
        """The game is about to be scored."""


def special_rules(state: Position) -> list[SpecialRule]:
    if not state.twists:
        return []
    return [twist for twist in state.twists if isinstance(twist, SpecialRule)]

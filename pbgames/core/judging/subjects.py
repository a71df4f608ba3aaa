"""What a review looks into. As it stands it suits any game, and a game may know better."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import astuple

if TYPE_CHECKING:
    from pbgames.core.play.actions import Action


class Subject(NamedTuple):
    """A component, such as ("civ card", "Salvage Yard"), or a kind of action."""

    kind: str
    name: str


class Subjects:
    # Verbs that are no matter of strategy: passing, answering, or one step of a larger move.
    routine: Collection[str] = ()
    # Patterns of rule ids: those that hold in only some set-ups, and those that only forbid.
    occasional: Collection[str] = ()
    limits: Collection[str] = ()
    # The kinds of action, or of chance's outcome, that name a component. None means any.
    carriers: Collection[type[Action]] | None = None
    hero = "the team's winner"  # What the seat is called that a team's result names.

    def turn_order(self, state: Any) -> Sequence[int] | None:
        """Empty until it is settled. None means the order in which the seats first decide."""
        return None

    def component(self, game: Any, action: Any) -> Subject | None:
        """The one that an action of one of the `carriers` takes."""
        return choice_in(action)

    def taken_over(self, state: Any, action: Action) -> Subject | None:
        """One that is in play, which the action would bring under the seat's control."""
        return None

    def components(self, game: Any) -> Collection[Subject]:
        """Those in this game's box that a seat may choose, even if none ever has the chance."""
        return ()

    def boards(self, game: Any) -> Mapping[str, Sequence[str]]:
        """The options that give each seat a board of its own, and the boards in the box."""
        return {}

    def unlogged(self, game: Any, played: Collection[str]) -> Collection[str]:
        """The rules that may have come up without a line in the log, given the verbs played."""
        return ()


def choice_in(action: Action) -> Subject | None:
    """Where nothing says what the components are, each form of an action counts as one."""
    return Subject(f"“{action.verb}”", str(action)) if astuple(action) else None

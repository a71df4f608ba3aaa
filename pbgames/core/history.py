"""The tree of steps that a match has been through."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from pbgames.core.actions import Action
from pbgames.core.diffs import Change
from pbgames.core.events import Event

if TYPE_CHECKING:
    from pbgames.core.state import State


class Outcome(NamedTuple):
    """A roll or draw that luck settled."""

    key: str
    action: Action


class Node:
    """One step: an action, the luck that followed it, and the position that they led to.

    The root has no action. `name` and `note` are the user's, and are saved.
    """

    def __init__(
        self,
        parent: Node | None,
        action: Action | None,
        luck: tuple[Outcome, ...],
        events: tuple[Event, ...],
        state: State,
    ) -> None:
        self.parent = parent
        self.children: list[Node] = []
        self.action = action
        self.luck = luck
        self.events = events
        self.name = ""
        self.note = ""
        self.depth: int = parent.depth + 1 if parent else 0
        self.round = state.round
        self.to_act = state.to_act
        self.onward: Node | None = None  # The child that redo goes to.
        self._state = state
        self._changes: list[Change] | None = None  # The position as a file holds it.
        self._draws: Counter[str] = parent._draws if parent else Counter()
        keys = [outcome.key for outcome in luck]
        if parent and parent._state.chance_key:
            keys.append(parent._state.chance_key)
        if keys:
            self._draws = self._draws + Counter(keys)
        if parent:
            parent.children.append(self)

    @property
    def state(self) -> State:
        """A copy of the position, so that history cannot be changed by accident."""
        return self._state.copy()

    def path(self) -> list[Node]:
        """The steps from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def walk(self) -> list[Node]:
        """This step and all that follow it on any line, each after its parent."""
        nodes, waiting = [], [self]
        while waiting:
            nodes.append(waiting.pop())
            waiting.extend(reversed(nodes[-1].children))
        return nodes

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<step {self.depth}{name}, round {self.round}>"


class Difference(NamedTuple):
    """A saved step that the present rules would not play as it was stored."""

    node: Node
    reason: str

    def __str__(self) -> str:
        return f"Step {self.node.depth}, in round {self.node.round}: {self.reason}"

"""The tree of steps that a match has been through."""

from __future__ import annotations

import weakref
from collections import Counter
from collections.abc import Callable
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


class Step(NamedTuple):
    """An action and all that follows from it, worked out but not yet part of a match."""

    action: Action
    luck: tuple[Outcome, ...]
    events: tuple[Event, ...]
    state: State


class Watchers:
    """Whoever is to be told when a match moves or is annotated. `revision` counts the times."""

    def __init__(self) -> None:
        self.revision = 0
        self._methods: list[weakref.WeakMethod[Callable[[], None]]] = []

    def add(self, method: Callable[[], None]) -> None:
        """It is called for as long as its object lives."""
        self._methods = [*(ref for ref in self._methods if ref()), weakref.WeakMethod(method)]

    def tell(self) -> None:
        self.revision += 1
        for ref in self._methods:
            if method := ref():
                method()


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
        self._name = self._note = ""
        self._watchers: Watchers = parent._watchers if parent else Watchers()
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

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, text: str) -> None:
        self._name = text
        self._watchers.tell()

    @property
    def note(self) -> str:
        return self._note

    @note.setter
    def note(self, text: str) -> None:
        self._note = text
        self._watchers.tell()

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

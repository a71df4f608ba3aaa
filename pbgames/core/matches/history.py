"""The tree of steps that a match has been through."""

from __future__ import annotations

import weakref
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from pbgames.core.data.diffs import Change
from pbgames.core.play.actions import Action
from pbgames.core.play.events import Event

if TYPE_CHECKING:
    from pbgames.core.play.state import State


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


class Tree:
    """What the steps of a match share: the list of them, and whoever is to be told of a change.

    `revision` counts the moves and the notes. A tree is copied and pickled as a flat list, since
    following the links from step to step would overflow the stack.
    """

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.revision = 0
        self._watchers: list[weakref.WeakMethod[Callable[[], None]]] = []

    def watch(self, method: Callable[[], None]) -> None:
        """It is called at each change, for as long as its object lives."""
        self._watchers = [*(ref for ref in self._watchers if ref()), weakref.WeakMethod(method)]

    def changed(self) -> None:
        self.revision += 1
        for ref in self._watchers:
            if method := ref():
                method()

    def __reduce__(self) -> tuple[Any, ...]:
        flat = [
            (
                node.parent and node.parent._number,
                node.onward and node.onward._number,
                (node.action, node.luck, node.events, node._state),
                (node.name, node.note),
            )
            for node in self.nodes
        ]
        return _tree_of, (flat,)


def _tree_of(flat: list[Any]) -> Tree:
    nodes: list[Node] = []
    for parent, _, step, notes in flat:
        nodes.append(Node(None if parent is None else nodes[parent], *step))
        nodes[-1].name, nodes[-1].note = notes
    for node, (_, onward, *_) in zip(nodes, flat, strict=True):
        node.onward = None if onward is None else nodes[onward]
    return nodes[0]._tree


def _node_of(tree: Tree, number: int) -> Node:
    return tree.nodes[number]


class Node:
    """One step: an action, the luck that followed it, and the position that they led to.

    The root has no action. `name` and `note` are the user's, and are saved. A step that is not
    `is_kept` knows its parent, but is no part of the match.
    """

    def __init__(
        self,
        parent: Node | None,
        action: Action | None,
        luck: tuple[Outcome, ...],
        events: tuple[Event, ...],
        state: State,
        is_kept: bool = True,
    ) -> None:
        self.parent = parent
        self.children: list[Node] = []
        self.action = action
        self.luck = luck
        self.events = events
        self._name = self._note = ""
        self._tree: Tree = parent._tree if parent else Tree()
        self._is_kept = is_kept
        self._number = len(self._tree.nodes)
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
        if is_kept:
            self._tree.nodes.append(self)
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
        self._tree.changed()

    @property
    def note(self) -> str:
        return self._note

    @note.setter
    def note(self, text: str) -> None:
        self._note = text
        self._tree.changed()

    def path(self) -> list[Node]:
        """The steps from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def _child_by(self, step: Step) -> Node | None:
        """The position is compared too: a saved step may be from before a correction."""
        key = step.action, step.luck, step.state
        return next((c for c in self.children if (c.action, c.luck, c._state) == key), None)

    def walk(self) -> list[Node]:
        """This step and all that follow it on any line, each after its parent."""
        nodes, waiting = [], [self]
        while waiting:
            nodes.append(waiting.pop())
            waiting.extend(reversed(nodes[-1].children))
        return nodes

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_of, (self._tree, self._number)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<step {self.depth}{name}, round {self.round}>"


class Difference(NamedTuple):
    """A saved step that the present rules would not play as it was stored."""

    node: Node
    reason: str

    def __str__(self) -> str:
        return f"Step {self.node.depth}, in round {self.node.round}: {self.reason}"

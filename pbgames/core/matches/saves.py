"""The match file: versioned JSON that opens whole even after the rules are corrected."""

from __future__ import annotations

import contextlib
import functools
import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import msgspec

from pbgames.core.data import documents
from pbgames.core.data.diffs import Change, diff, patch
from pbgames.core.data.files import FilePath, write_text
from pbgames.core.data.records import Record, checked
from pbgames.core.errors import Error, within
from pbgames.core.matches.headers import Code, Header, game_of, header_of
from pbgames.core.matches.history import Node, Outcome
from pbgames.core.matches.names import check_names
from pbgames.core.play.actions import Action, Unreadable
from pbgames.core.play.events import Event

if TYPE_CHECKING:
    from pbgames.core.matches.match import Match
    from pbgames.core.play.game import Game

FORMAT = "pbgames match"
VERSION = 1


class Entry(Record, frozen=True, omit_defaults=True):
    """A step, as a file holds it."""

    parent: int | None
    action: str | None
    changes: list[Change]
    luck: list[tuple[str, str]] = []  # noqa: RUF012 (msgspec copies it)
    events: tuple[Event, ...] = ()
    onward: bool = False
    name: str = ""
    note: str = ""


class _File(Header, frozen=True, kw_only=True):
    seed: int
    seats: tuple[str, ...]
    chance: Literal["auto", "manual"]
    current: int
    steps: list[Entry]


class Opened(NamedTuple):
    """The parts of a match, as read from its file."""

    game: Game
    seed: int
    chance: Literal["auto", "manual"]
    seats: tuple[str, ...]
    root: Node
    current: Node


def write(match: Match, path: FilePath) -> None:
    write_text(path, text_of(match))


def text_of(match: Match) -> str:
    current = match.node  # First, since a cell may play on while a table's thread saves.
    nodes = match.root.walk()
    numbers = {node: index for index, node in enumerate(nodes)}
    head = {**head_of(match), "current": numbers[current]}
    return laid_out(head, entries_of(nodes, numbers.__getitem__))


def head_of(match: Match) -> dict[str, Any]:
    """All of a file but its steps, and which of them is the current one."""
    own = {"seed": match.seed, "seats": match.seats, "chance": match.chance}
    return {**header_of(match.root._state), **own}


def entries_of(nodes: Sequence[Node], number: Callable[[Node], int]) -> list[Entry]:
    position = functools.lru_cache(2)(lambda node: node and node._state.to_dict())
    entries = []
    for node in nodes:
        if not isinstance(node.name, str) or not isinstance(node.note, str):
            raise Error(f"The name and the note of step {node.depth} must be text.")
        parent = node.parent
        if node._changes is None:  # Kept, so that an autosave works out only the new steps.
            node._changes = diff(position(parent), position(node))
        entries.append(
            Entry(
                parent=number(parent) if parent else None,
                action=None if node.action is None else str(node.action),
                changes=node._changes,
                luck=[(key, str(action)) for key, action in node.luck],
                events=node.events,
                onward=parent is not None and parent.onward is node,
                name=node.name,
                note=node.note,
            )
        )
    return entries


def laid_out(head: Mapping[str, Any], entries: Sequence[Entry]) -> str:
    file = msgspec.to_builtins({**head, "steps": entries})
    return documents.lay_out(FORMAT, VERSION, file, opened="steps")


@contextlib.contextmanager
def _no_collecting() -> Iterator[None]:
    """A file makes many objects and no garbage. Searching them again and again is not linear."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collecting()
def read(
    path: FilePath,
    engine: Callable[[str], type[Game]],
    code: Code,
) -> Opened:
    data = documents.read(path, FORMAT, VERSION)
    with within(str(path)):
        file = checked(data, _File)
        game = game_of(file, engine, code)
        nodes = Growth(game, file.names).add(file.steps)
        if file.current not in range(len(nodes)):
            raise Error(f"The current step, {file.current}, is not in the file.")
    return Opened(game, file.seed, file.chance, file.seats, nodes[0], nodes[file.current])


class Growth:
    """A tree of steps, grown from stored positions alone: no rule is consulted."""

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.nodes: list[Node] = []
        self._game = game
        self._names = check_names(names, game.options.players)
        self._positions: list[Any] = []

    def add(self, entries: Iterable[Entry]) -> list[Node]:
        """All the steps so far."""
        for entry in entries:
            with within(f"Entry {len(self.nodes)} of the steps"):
                self._add(entry)
        return self.nodes

    def _add(self, entry: Entry) -> None:
        game, parent, before, action = self._game, None, None, None
        if self.nodes:
            is_earlier = entry.parent in range(len(self.nodes))
            if entry.parent is None or not is_earlier or entry.action is None:
                raise Error("It needs an action, and an earlier step as its parent.")
            parent, before = self.nodes[entry.parent], self._positions[entry.parent]
            action = _action(game, entry.action)
        position = patch(before, entry.changes)
        state = game.state_from_dict(position)
        state.names = self._names
        luck = tuple(Outcome(key, _action(game, text)) for key, text in entry.luck)
        node = Node(parent, action, luck, entry.events, state)
        node.name, node.note = entry.name, entry.note
        if parent and (entry.onward or parent.onward is None):
            parent.onward = node
        self.nodes.append(node)
        self._positions.append(position)


def _action(game: Game, text: str) -> Action:
    try:
        return game.parse_action(text)
    except Error:
        return Unreadable(text)


def difference(node: Node) -> str | None:
    """How the present rules would play this step otherwise, if they would."""
    if node.parent is None or node.action is None:
        return None
    state = node.parent.state
    try:
        for action in (node.action, *(outcome.action for outcome in node.luck)):
            state.apply(action)
    except Error as error:
        return f"it is no longer legal. {error}"
    if changes := diff(node._state.to_dict(), state.to_dict()):
        return f"it now leads to another position, at {'.'.join(map(str, changes[0][0]))}."
    return None

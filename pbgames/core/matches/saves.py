"""The match file: versioned JSON that opens whole even after the rules are corrected."""

from __future__ import annotations

import contextlib
import functools
import gc
from collections.abc import Callable, Iterator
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


class _Step(Record, frozen=True, omit_defaults=True):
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
    steps: list[_Step]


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
    number = {node: index for index, node in enumerate(nodes)}
    position = functools.lru_cache(2)(lambda node: node and node._state.to_dict())
    steps = []
    for node in nodes:
        if not isinstance(node.name, str) or not isinstance(node.note, str):
            raise Error(f"The name and the note of step {node.depth} must be text.")
        parent = node.parent
        if node._changes is None:  # Kept, so that an autosave works out only the new steps.
            node._changes = diff(position(parent), position(node))
        steps.append(
            _Step(
                parent=number[parent] if parent else None,
                action=None if node.action is None else str(node.action),
                changes=node._changes,
                luck=[(key, str(action)) for key, action in node.luck],
                events=node.events,
                onward=parent is not None and parent.onward is node,
                name=node.name,
                note=node.note,
            )
        )
    file = {
        **header_of(match.root._state),
        "seed": match.seed,
        "seats": match.seats,
        "chance": match.chance,
        "current": number[current],
        "steps": steps,
    }
    return documents.lay_out(FORMAT, VERSION, msgspec.to_builtins(file), opened="steps")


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
        nodes = _grow(file, game)
        if file.current not in range(len(nodes)):
            raise Error(f"The current step, {file.current}, is not in the file.")
    return Opened(game, file.seed, file.chance, file.seats, nodes[0], nodes[file.current])


def _grow(file: _File, game: Game) -> list[Node]:
    """The tree, from the stored positions alone: no rule is consulted."""
    names = check_names(file.names, game.options.players)
    nodes: list[Node] = []
    positions: list[Any] = []
    for index, step in enumerate(file.steps):
        with within(f"Entry {index} of the steps"):
            parent, before, action = None, None, None
            if index:
                if step.parent is None or step.parent not in range(index) or step.action is None:
                    raise Error("It needs an action, and an earlier step as its parent.")
                parent, before = nodes[step.parent], positions[step.parent]
                action = _action(game, step.action)
            positions.append(patch(before, step.changes))
            state = game.state_from_dict(positions[-1])
        state.names = names
        luck = tuple(Outcome(key, _action(game, text)) for key, text in step.luck)
        node = Node(parent, action, luck, step.events, state)
        node.name, node.note = step.name, step.note
        if parent and (step.onward or parent.onward is None):
            parent.onward = node
        nodes.append(node)
    return nodes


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

"""Calling a designer's function, and saying briefly where it went wrong."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

from pbgames.core.errors import Error, Fault, unknown
from pbgames.core.rulebook.hooks import Snapshot

Function: TypeAlias = Callable[..., Any]

_DEEPEST = 8  # Rules at work inside one another.
_LONGEST_CAUSE = 400
_depth = ContextVar("depth", default=0)


class ModError(Fault):
    """A mod's rule has failed. The message names the rule, and shows the designer's own line."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of the engine's own calls."""
        return [f"ModError: {self}"]


class _Source:
    """The text of a function's file or cell. A worker in another process could not look it up."""

    def __init__(self, function: Function) -> None:
        file, first = function.__code__.co_filename, function.__code__.co_firstlineno
        self.function, self._lines = function, linecache.getlines(file)
        self._name = "its cell" if file.startswith("<") or "ipykernel" in file else Path(file).name
        heads = (n for n, line in enumerate(self._lines, 1) if n >= first and "def " in line)
        self.head = next(heads, first)

    def quoted(self, line: int) -> str:
        text = "".join(self._lines[line - 1 : line]).strip()
        return f"Line {line} of {self._name}" + (f": {text}" if text else ".")


class Code:
    """The function of one rule, and any that belong to it, such as its choices."""

    def __init__(self, rule_id: str, function: Function) -> None:
        self.id, self.function = rule_id, function
        self._sources: tuple[_Source, ...] = (_Source(function),)

    def owning(self, function: Function) -> Function:
        if inspect.isfunction(function):
            self._sources += (_Source(function),)
        return function

    def fault(self, problem: str, error: Exception | None = None) -> ModError:
        """`problem` follows the rule's id. Then comes the line that raised, or else the head."""
        own = {source.function.__code__: source for source in self._sources}
        line = self._sources[0].quoted(self._sources[0].head)
        for frame, number in traceback.walk_tb(error.__traceback__ if error else None):
            if frame.f_code in own:
                line = own[frame.f_code].quoted(number)
        return ModError(f"The rule {self.id} {problem}\n{line}")

    def call(self, function: Function, *arguments: Any, **named: Any) -> Any:
        if _depth.get() >= _DEEPEST:
            raise RecursionError
        token = _depth.set(_depth.get() + 1)
        try:
            return function(*arguments, **named)
        except Fault:
            raise  # Another rule failed, and its error names it.
        except Exception as error:
            raise self.fault(_problem(error), error) from error
        finally:
            _depth.reset(token)

    @contextmanager
    def only_looking(self, state: Any) -> Iterator[None]:
        """Round calls that answer a question, and so must leave the position alone."""
        before = Snapshot(state)
        try:
            yield
        finally:
            changed = before.put_back()
        if changed:
            raise self.fault(
                "changed the position where it may only answer, since it is asked whenever moves "
                "are listed or scores shown. Make the change in an action or a trigger."
            )


def _problem(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return (
            "calls itself without end. It may be asking the position something that depends on "
            "this very rule, such as its scores or its legal actions."
        )
    if isinstance(error, AttributeError) and _is_ours(error.obj):
        names = [name for name in dir(error.obj) if not name.startswith("_")]
        own = getattr(error.obj, "__struct_fields__", None) or getattr(error.obj, "_fields", names)
        return f"failed. {unknown('attribute', error.name, own)}"
    cause = str(error)[:_LONGEST_CAUSE]
    return (
        f"failed. {cause}"
        if isinstance(error, Error)
        else f"raised {type(error).__name__}: {cause}"
    )


def _is_ours(thing: object) -> bool:
    return type(thing).__module__.startswith("pbgames.")

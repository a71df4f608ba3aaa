"""Calling a designer's function, and saying briefly where it went wrong."""

import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

from pbgames.core.errors import Error, Fault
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


class Code:
    """The function of one rule, and the text that it was written in."""

    def __init__(self, rule_id: str, function: Function) -> None:
        self.id, self.function = rule_id, function
        self._file, first = function.__code__.co_filename, function.__code__.co_firstlineno
        # Kept, since a worker in another process cannot look a notebook's cell up.
        self._lines = linecache.getlines(self._file)
        heads = (n for n, line in enumerate(self._lines, 1) if n >= first and "def " in line)
        self._head = next(heads, first)

    def fault(self, problem: str, line: int | None = None) -> ModError:
        """`problem` follows the rule's id. With no `line`, the function's head is shown."""
        line = line or self._head
        in_cell = self._file.startswith("<") or "ipykernel" in self._file
        place = f"Line {line} of {'its cell' if in_cell else Path(self._file).name}"
        text = "".join(self._lines[line - 1 : line]).strip()
        return ModError(f"The rule {self.id} {problem}\n{place}{': ' + text if text else '.'}")

    def call(self, function: Function, *arguments: Any, **named: Any) -> Any:
        """Call the rule's function, or one that belongs to it, such as its choices."""
        if _depth.get() >= _DEEPEST:
            raise RecursionError
        token = _depth.set(_depth.get() + 1)
        try:
            return function(*arguments, **named)
        except Fault:
            raise  # Another rule failed, and its error names it.
        except Exception as error:
            raise self.fault(_problem(error), self._line_of(error)) from error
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

    def _line_of(self, error: Exception) -> int | None:
        frames = traceback.walk_tb(error.__traceback__)
        own = [line for frame, line in frames if frame.f_code.co_filename == self._file]
        return own[-1] if own else None


def _problem(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return (
            "calls itself without end. It may be asking the position something that depends on "
            "this very rule, such as its scores or its legal actions."
        )
    cause = str(error)[:_LONGEST_CAUSE]
    return (
        f"failed. {cause}"
        if isinstance(error, Error)
        else f"raised {type(error).__name__}: {cause}"
    )

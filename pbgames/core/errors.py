"""The errors that a user can cause."""

import difflib
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from pbgames.core.tracebacks import brief_traceback

T = TypeVar("T")
_MOST_LISTED = 16
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 100


class Error(Exception):
    """Something is wrong with the input. The message says what, and what would be right."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the kit's own code."""
        return brief_traceback(self)


class Fault(Error):
    """A rule that a user wrote has failed: an override, or a mod's."""


class IllegalAction(Error):
    """A rule forbids an action. `rule` is its id."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})"


def unknown(kind: str, name: object, choices: Iterable[object]) -> str:
    """A message for a name that does not exist, with the nearest one that does."""
    names = [str(choice) for choice in choices]
    folded = {choice.casefold(): choice for choice in names}
    message = f"There is no {kind} {_BRIEF.repr(name)}."
    if close := difflib.get_close_matches(str(name)[:100].casefold(), folded, n=1):
        message += f" Did you mean {folded[close[0]]!r}?"
    if not names:
        return message
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"{message} The choices are {', '.join(names[:_MOST_LISTED])}{more}."


class _NoSuchKey(Error, KeyError):
    __str__ = Error.__str__


class Named(dict[str, T]):
    """A dict whose missing key is an `Error` with the nearest name. `kind` says what it holds."""

    kind: ClassVar[str]

    def __missing__(self, name: str) -> T:
        raise _NoSuchKey(unknown(self.kind, name, self))


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where an error inside the block was found."""
    try:
        yield
    except Error as error:
        raise Error(f"{place}: {error}") from None

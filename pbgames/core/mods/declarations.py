"""A note of each call by which a mod was declared, so that its source can be written out."""

import functools
from collections.abc import Callable, Iterator, KeysView, ValuesView
from types import FunctionType
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Declaration(NamedTuple):
    """`on` is the component that it was made for, if any. A decorator has what it `decorates`."""

    on: tuple[str, str] | None
    method: str
    given: tuple[Any, ...]
    named: dict[str, Any]
    decorates: Any
    result: Any

    @property
    def key(self) -> tuple[object, ...]:
        """Running a cell again makes declarations with the same keys, which replace the old."""
        if self.decorates is None:
            labelled = self.method == "marker" and (self.named.get("label") or self.given[1:])
            about = labelled or self.given[: 2 if self.method == "component" else 1] or self.named
            return self.method, repr(about)
        if hasattr(self.decorates, "cues"):
            return self.decorates.id, self.method, self.given
        return (self.on, "worth") if self.method == "worth" else (self.decorates.__name__,)

    def with_each(self, change: Callable[[Any], Any]) -> "Declaration":
        """With each of its functions changed."""

        def changed(thing: Any) -> Any:
            return change(thing) if isinstance(thing, FunctionType) else thing

        given, named = map(changed, self.given), {k: changed(v) for k, v in self.named.items()}
        decorates, result = changed(self.decorates), changed(self.result)
        return Declaration(self.on, self.method, tuple(given), named, decorates, result)


def noted(method: Callable[P, R]) -> Callable[P, R]:
    @functools.wraps(method)
    def declare(declarer: Any, *given: Any, **named: Any) -> Any:
        given, named = tuple(map(_lasting, given)), {k: _lasting(v) for k, v in named.items()}
        result = method(declarer, *given, **named)

        def note(arguments: tuple[Any, ...], decorates: Any, made: Any) -> Any:
            on = declarer._owner and declarer._owner[:2]
            declaration = Declaration(on, method.__name__, arguments, named, decorates, made)
            declarer._mod._declared[declaration.key] = declaration
            declarer._mod._source = ""
            return made

        if given and result is given[0]:  # As in a bare @mod.score.
            return note(given[1:], result, result)
        if callable(result):
            return lambda target: note(given, target, result(target))
        return note(given, None, result)

    return declare  # type: ignore[return-value]


def _lasting(given: Any) -> Any:
    """A generator can be read only once, and a dict's view cannot be sent to a worker."""
    return list(given) if isinstance(given, Iterator | KeysView | ValuesView) else given

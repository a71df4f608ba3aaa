"""Checks on what a user passes to a function, so that a slip gets a plain error at once."""

import functools
import inspect
import numbers
import reprlib
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar

from pbgames.core.errors import Error

P = ParamSpec("P")
R = TypeVar("R")

_MOST_DIGITS = 30


def whole(name: str, value: Any, least: int | None = None) -> int:
    """`value` as an int. NumPy's whole numbers will do, and True will not."""
    is_whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    if is_whole and abs(int(value)) >= 10**_MOST_DIGITS:
        raise Error(f"{name} may have at most {_MOST_DIGITS} digits.")
    if not is_whole or (least is not None and value < least):
        bound = "" if least is None else f" from {least}"
        raise Error(f"{name} must be a whole number{bound}, not {reprlib.repr(value)}.")
    return int(value)


def expect(value: object, kind: type, wanted: str) -> None:
    if not isinstance(value, kind):
        raise Error(f"Expected {wanted}, not {value!r:.100}.")


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    if not callable(function):
        raise Error(f"Expected a function, not {function!r:.60}.")
    return inspect.signature(function)


def check_arguments(
    function: Callable[..., object],
    wanted: Sequence[str],
    keywords: Sequence[str] = (),
    *,
    has_details: bool = False,
) -> None:
    """Other names will do, but the same names in another order are surely a slip."""
    own = [name for name in signature_of(function).parameters if name not in keywords]
    shuffled = own != list(wanted) and sorted(own) == sorted(wanted)
    if shuffled or not takes(function, len(wanted), keywords):
        name = getattr(function, "__name__", repr(function))
        hint = ", and any details after a *" if has_details and len(own) > len(wanted) else ""
        raise Error(f"The function {name} must take ({', '.join(wanted)}){hint}.")


def with_checked_call(method: Callable[P, R]) -> Callable[P, R]:
    """A call with the wrong arguments is an `Error` that lists the right ones."""
    signature = inspect.signature(method)

    @functools.wraps(method)
    def checked(*given: P.args, **named: P.kwargs) -> R:
        try:
            signature.bind(*given, **named)
        except TypeError as error:
            names = ", ".join(list(signature.parameters)[1:])
            raise Error(f"{method.__name__} takes ({names}): {error}.") from None
        return method(*given, **named)

    return checked


def takes(function: Callable[..., object], count: int, keywords: Sequence[str] = ()) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count), **dict.fromkeys(keywords))
    except TypeError:
        return False
    except ValueError:  # Python cannot tell, as with some built-in functions.
        pass
    return True

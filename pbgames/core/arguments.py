"""Checks on what a user passes to a function, so that a slip gets a plain error at once."""

import inspect
import numbers
import reprlib
from collections.abc import Callable
from typing import Any

from pbgames.core.errors import Error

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


def takes(function: Callable[..., object], count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Python cannot tell, as with some built-in functions.
        pass
    return True

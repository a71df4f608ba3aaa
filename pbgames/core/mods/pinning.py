"""Holding a mod's functions to what their notebook's names mean now.

Python looks a name up when it is used. So `RATE = 3`, typed for a second version of a mod, would
change the first as well, and a comparison of the two would find nothing.
"""

import builtins
import copy
import dis
import functools
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType
from typing import Any, TypeVar

from pbgames.core.mods.faults import Code
from pbgames.core.mods.markers import Marker

T = TypeVar("T")
_PINNED = "__pinned__"


class Pins:
    """Copies of a notebook's functions, which share one copy of the names that they use."""

    def __init__(self) -> None:
        self.read: dict[str, str] = {}  # What each name meant, to tell two versions apart.
        self._functions: dict[FunctionType, FunctionType] = {}
        self._names: dict[int, dict[str, Any]] = {}

    def of(self, thing: T) -> T:
        """A function, or a copy of a rule or a marker with its functions. Else the same thing."""
        if isinstance(thing, FunctionType):
            return self._function(thing)  # type: ignore[return-value]
        if not isinstance(thing, Code | Marker):
            return thing
        twin = copy.copy(thing)
        vars(twin).update({name: self.of(value) for name, value in vars(thing).items()})
        return twin

    def _function(self, function: FunctionType) -> FunctionType:
        if function in self._functions or not _can_pin(function):
            return self._functions.get(function, function)
        live = function.__globals__
        names = self._names.setdefault(id(live), {"__name__": "__main__", _PINNED: True})
        names.setdefault("__builtins__", builtins)
        outer = function.__closure__ or ()
        cells = tuple(CellType() if _holds_function(cell) else cell for cell in outer)
        twin = FunctionType(function.__code__, names, None, function.__defaults__, cells or None)
        twin.__kwdefaults__ = function.__kwdefaults__
        vars(twin).update(vars(function))
        for attribute in functools.WRAPPER_ASSIGNMENTS:
            setattr(twin, attribute, getattr(function, attribute))
        self._functions[function] = twin  # First, since it may call itself.
        for cell, former in zip(cells, outer, strict=True):
            if cell is not former:
                cell.cell_contents = self._function(former.cell_contents)
        for name in _used(function.__code__, "LOAD_GLOBAL"):
            if name in live and name not in names:
                names[name], self.read[name] = self._value(live[name]), repr(live[name])
        return twin

    def _value(self, value: Any) -> Any:
        """An empty list stays the notebook's own: it can only be there for a rule to fill."""
        if type(value) is dict and value:
            return {key: self._value(each) for key, each in value.items()}
        if type(value) in (list, set, tuple) and value:
            return type(value)(map(self._value, value))
        return self._function(value) if isinstance(value, FunctionType) else value


def _can_pin(function: FunctionType) -> bool:
    """Not a module's function, nor one that sets a name or uses one that is yet to be made."""
    names, code = function.__globals__, function.__code__
    if names.get("__name__") != "__main__" or _PINNED in names or any(_used(code, "STORE_GLOBAL")):
        return False
    return all(name in names or hasattr(builtins, name) for name in _used(code, "LOAD_GLOBAL"))


def _holds_function(cell: CellType) -> bool:
    return cell != CellType() and isinstance(cell.cell_contents, FunctionType)


def _used(code: CodeType, how: str) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == how)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _used(inner, how)

"""A position's fields are declared once, as annotations. Copying, saving and reading follow.

A copy gets its own lists, dicts, sets and unfrozen records, and shares all else. So a table that is
replaced, and never changed in place, is declared as a `Mapping`.
"""

import copy
import dataclasses
import functools
import types
import typing
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias

import msgspec

from pbgames.core.data.records import Record, checked

Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=9_999_999)]
Copier: TypeAlias = Callable[[Any], Any]


@dataclasses.dataclass(frozen=True)
class Stored:
    """In a field's `Annotated`: how a file holds it, where that is not just as it stands.

    `write(state)` gives data of this `shape`, or `msgspec.UNSET` to leave the key out.
    `read(state, data)` gives the value back, and may use the fields declared before it.
    """

    shape: Any = None
    write: Callable[[Any], Any] | None = None
    read: Callable[[Any, Any], Any] | None = None
    key: str = ""
    optional: bool = False  # A file may leave it out, and the field then stays as it began.


UNSAVED = Stored()  # For a field that follows from the others.


class EachSeat(NamedTuple):
    value: Any


def each_seat(value: Any) -> Any:
    """A field's default: a list with this value for each seat."""
    return EachSeat(value)


class Fields:
    """The fields of one class of position."""

    def __init__(self, kind: Any) -> None:
        hints = typing.get_type_hints(kind, include_extras=True)
        # A game's own come first and in its order, since that is the order of reading.
        owners = [vars(base) for base in kind.__mro__ if "_defaults" in vars(base)]
        declared = dict.fromkeys(name for own in owners for name in own.get("__annotations__", ()))
        self.types = {name: hints[name] for name in declared if _is_field(name, hints[name])}
        self._defaults = {k: v for own in reversed(owners) for k, v in own["_defaults"].items()}
        self.of_each_seat = [k for k, v in self._defaults.items() if isinstance(v, EachSeat)]
        self._copiers = _copiers(self.types)
        self.stored = {
            name: dataclasses.replace(how, shape=how.shape or hint, key=how.key or name)
            for name, hint in self.types.items()
            if (how := _stored(hint)) is not UNSAVED
        }
        keys = [
            (how.key, how.shape, msgspec.UNSET) if how.optional else (how.key, how.shape)
            for how in self.stored.values()
        ]
        self.shape = msgspec.defstruct("Position", keys, bases=(Record,), frozen=True, kw_only=True)

    def begin(self, state: Any) -> None:
        copiers = dict(self._copiers)
        for name, value in self._defaults.items():
            if isinstance(value, EachSeat):
                value = [value.value] * len(state.names)
            setattr(state, name, copiers[name](value) if name in copiers else value)

    def unshare(self, state: Any) -> None:
        values = state.__dict__
        for name, copier in self._copiers:
            values[name] = copier(values[name])

    def write(self, state: Any) -> dict[str, Any]:
        data = {}
        for name, how in self.stored.items():
            value = how.write(state) if how.write else getattr(state, name)
            if value is not msgspec.UNSET:
                data[how.key] = value
        # Through JSON, which turns every tuple into a list.
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(data))
        return plain

    def read(self, state: Any, data: dict[str, Any]) -> None:
        record = checked(data, self.shape)
        for name, how in self.stored.items():
            if (value := getattr(record, how.key)) is not msgspec.UNSET:
                setattr(state, name, how.read(state, value) if how.read else value)
        self.unshare(state)


fields_of = functools.cache(Fields)


def _is_field(name: str, hint: Any) -> bool:
    return name != "game" and name[0] != "_" and typing.get_origin(hint) is not ClassVar


def _stored(hint: Any) -> Stored:
    notes = getattr(hint, "__metadata__", ())
    return next((note for note in notes if isinstance(note, Stored)), Stored())


def _copiers(hints: dict[str, Any]) -> list[tuple[str, Copier]]:
    return [(name, copier) for name, hint in hints.items() if (copier := _copier(hint))]


def _copier(hint: Any) -> Copier | None:
    """What copies a value of this type, or None if copies can share it."""
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is Annotated:
        return _copier(parts[0])
    if origin in (typing.Union, types.UnionType):
        return copy.deepcopy if any(map(_copier, parts)) else None
    if origin in (list, dict, set):
        inner = _copier(parts[-1]) if parts else copy.deepcopy
        if inner is None:
            return typing.cast("Copier", origin.copy)
        if origin is dict:
            return lambda table: {key: inner(value) for key, value in table.items()}
        return lambda items: origin(map(inner, items))
    if isinstance(origin, type) and issubclass(origin, msgspec.Struct):
        return None if origin.__struct_config__.frozen else _record_copier(origin)
    return copy.deepcopy if dataclasses.is_dataclass(origin) else None


def _record_copier(kind: Any) -> Copier:
    inner = _copiers({field.name: field.type for field in msgspec.structs.fields(kind)})
    shallow: Copier = kind.__copy__

    def deep(record: Any) -> Any:
        twin = shallow(record)
        for name, copier in inner:
            setattr(twin, name, copier(getattr(record, name)))
        return twin

    return deep if inner else shallow

"""Checking plain data against a shape, and saying just where it departs from it."""

import functools
import re
import reprlib
import types
import typing
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from pbgames.core.data.respelling import respelt
from pbgames.core.data.spelling import fold
from pbgames.core.errors import Error, unknown
from pbgames.core.words import series

T = TypeVar("T")

_TABLES = (dict, Mapping)
_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table of keys",
    "null": "nothing",
}


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a file. A misspelt key is an error, never ignored."""


def checked(data: Any, shape: type[T]) -> T:
    """Plain data as `shape`. Keys and fixed words may be in any letter case."""

    try:
        return msgspec.convert(data, shape, str_keys=True)
    except (Error, msgspec.ValidationError, RecursionError):
        return converted(respelt(data, shape), shape)


def converted(data: Any, shape: type[T]) -> T:
    """Plain data as `shape`, just as it is spelt."""
    try:
        return msgspec.convert(data, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Error(_explained(data, shape, str(error))) from None
    except RecursionError:
        raise Error("It nests too deep.") from None


@functools.cache
def words_of(shape: type) -> frozenset[str]:
    """The keys and the fixed words anywhere within a shape."""
    words: set[Any] = set()
    seen, waiting = set(), [shape]
    while waiting:
        if (part := waiting.pop()) in seen:
            continue
        seen.add(part)
        if _is_struct(part):
            config = part.__struct_config__  # type: ignore[attr-defined]
            words |= {*_fields(part), config.tag, config.tag_field}
            waiting += _fields(part).values()
        elif typing.get_origin(part) is Literal:
            words |= set(typing.get_args(part))
        else:
            waiting += typing.get_args(part)
    return frozenset(word for word in words if isinstance(word, str))


def _explained(data: Any, shape: Any, problem: str) -> str:
    """msgspec names neither a dict's keys nor the choices, so we go down to the fault ourselves."""
    place = ""
    while fault := next(_faults(data, _meant(data, shape)), None):
        step, data, shape, problem = fault
        place += step
    problem = _in_plain_words(data, shape, problem.partition(" - at `")[0])
    return f"At {place.lstrip('.')}: {problem}" if place else problem


def _faults(data: Any, shape: Any) -> Iterator[tuple[str, Any, Any, str]]:
    for step, part, part_shape in _parts(data, shape):
        try:
            msgspec.convert(part, part_shape, str_keys=True)
        except msgspec.ValidationError as error:
            yield step, part, part_shape, str(error)


def _parts(data: Any, shape: Any) -> Iterator[tuple[str, Any, Any]]:
    origin, args = typing.get_origin(shape), typing.get_args(shape)
    if isinstance(data, Mapping) and _is_struct(shape):
        fields = _fields(shape)
        yield from ((f".{key}", data[key], fields[key]) for key in data if key in fields)
    elif isinstance(data, Mapping) and origin in _TABLES:
        yield from ((f".{key}", value, args[1]) for key, value in data.items())
    elif isinstance(data, list | tuple) and origin in (list, tuple, frozenset, set) and args:
        same = origin is not tuple or args[-1] is ...
        for index, item in enumerate(data if same else data[: len(args)]):
            yield f"[{index}]", item, args[0 if same else index]


def _members(shape: Any) -> list[Any]:
    origin, args = typing.get_origin(shape), typing.get_args(shape)
    if origin is Annotated:
        return _members(args[0])
    if origin in (typing.Union, types.UnionType):
        return [member for arg in args for member in _members(arg)]
    return [shape]


def _meant(data: Any, shape: Any) -> Any:
    """The member of a union that `data` is trying to be."""
    for member in _members(shape):
        origin = typing.get_origin(member)
        if isinstance(data, Mapping) and _is_struct(member):
            config = member.__struct_config__
            if config.tag is None or data.get(config.tag_field, config.tag) == config.tag:
                return member
        elif origin in (_TABLES if isinstance(data, Mapping) else (list, tuple, frozenset, set)):
            return member
    return None


def _in_plain_words(data: Any, shape: Any, problem: str) -> str:
    members, meant = _members(shape), _meant(data, shape)
    if typing.get_origin(meant) in _TABLES and "length" not in problem:
        keys = [(key, typing.get_args(meant)[0]) for key in data]
        return next(filter(None, (_bad_key(*each) for each in keys)), problem)
    if isinstance(data, Mapping) and _is_struct(meant):
        known = [*_fields(meant), *filter(None, [meant.__struct_config__.tag_field])]
        if strays := [key for key in data if key not in known]:
            return unknown("key", strays[0], known)
    elif isinstance(data, Mapping) and (tagged := [m for m in members if _is_struct(m)]):
        field = tagged[0].__struct_config__.tag_field
        return unknown(field, data.get(field), [m.__struct_config__.tag for m in tagged])
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"The key {missing[1]!r} is missing."
    literals = [m for m in members if typing.get_origin(m) is Literal]
    if literals and problem.startswith("Invalid enum"):
        words = [word for m in literals for word in typing.get_args(m)]
        if int not in members:
            return unknown("choice", data, words)
        wanted = series(["a whole number", *map(repr, words)], "or")
        return f"Expected {wanted}, not {reprlib.repr(data)}.{_quotes_hint(data)}"
    if "RFC3339" in problem:
        return f"Expected a date written as 2026-01-31, not {reprlib.repr(data)}."
    if not problem.startswith("Expected `"):
        return problem
    if "regex '^[a-z" in problem and isinstance(data, str):
        return _bad_id(data, hyphens="-]" in problem)
    if most := re.match(r"Expected `(?:object|array)` of length <= (\d+)", problem):
        return f"Expected at most {most[1]} entries, not {len(data)}."
    wanted = re.sub(r"`([^`]*)`", _plain, problem.partition(", got")[0])
    wanted = wanted.replace("matching regex", "of the form")
    hint = "" if "text" in wanted else _quotes_hint(data)
    return f"{wanted}, not {reprlib.repr(data)}.{hint}"


def _quotes_hint(data: Any) -> str:
    quoted = isinstance(data, str) and re.fullmatch(r"-?[\d.]+|true|false", fold(data))
    return " Write it without the quotes." if quoted else ""


def _bad_id(typed: str, hyphens: bool) -> str:
    form = "a short id, of the letters a to z, digits and hyphens" if hyphens else "one word"
    near = re.sub(r"[^a-z0-9]+", "-" if hyphens else "", fold(typed)[:30]).strip("-")
    cure = f" Did you mean {near!r}?" if near[:1].isalpha() and near != typed else ""
    return f"Expected {form}, not {reprlib.repr(typed)}.{cure}"


def _bad_key(key: Any, shape: Any) -> str:
    try:
        msgspec.convert({key: None}, types.GenericAlias(dict, (shape, None)), str_keys=True)
    except msgspec.ValidationError as error:
        return _in_plain_words(key, shape, str(error).partition(" - at `")[0])
    return ""


def _plain(kinds: re.Match[str]) -> str:
    return " or ".join(_PLAIN_WORDS.get(kind, kind) for kind in kinds[1].split(" | "))


def _is_struct(shape: Any) -> bool:
    return hasattr(shape, "__struct_config__")


@functools.cache
def _fields(shape: Any) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(shape)}

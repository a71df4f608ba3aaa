"""A mod's fields: plain data in `state.extra`, which a file gives back exactly as it was."""

import dataclasses
import math
import re
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from pbgames.core.errors import Error, Named, unknown, within
from pbgames.core.machine.checks import require

DEEPEST = 8
MOST_ITEMS = 10_000  # In any one list, dict or text.
_LARGEST = 10**15

_NUMBER = re.compile(r"-?[0-9]{1,16}")
_LIST = "[list]"  # In a file an array is a tuple, so a list inside a value is {"[list]": [...]}.
_KINDS = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    tuple: "a tuple",
    list: "a list",
    dict: "a dict",
}


class Extra(Named[Any]):
    """The values of the mods' fields, by name."""

    kind = "field"

    def copied(self) -> "Extra":
        return Extra({name: copied(value) for name, value in self.items()})


@dataclasses.dataclass(frozen=True)
class Field:
    """One entry of `state.extra`. For `each_seat`, that is a list with a value for each."""

    mod: str
    name: str
    first: Any
    each_seat: bool = False
    secret: bool = False
    values: tuple[Any, ...] = ()  # All that it may hold, if that is stated.
    shown_by: tuple[str, ...] = ()
    deck: tuple[Any, ...] = ()  # The cards, if it is dealt.

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").replace("-", " ").capitalize()

    def begin(self, players: int) -> Any:
        return (
            [copied(self.first) for _ in range(players)] if self.each_seat else copied(self.first)
        )

    def checked(self, value: Any, players: int) -> Any:
        if not self.each_seat:
            return self.fitted(value)
        whole = isinstance(value, list | tuple) and len(value) == players
        require(whole, f"It needs a value for each of the {players} seats, in a list.")
        held = list(map(self.fitted, value))
        for card in held if self.deck else ():
            is_there = card is None or held.count(card) <= self.deck.count(card)
            require(is_there, f"More seats hold {card} than the deck has copies.")
        return held

    def undealt(self, held: list[Any], seat: int) -> list[Any]:
        """The cards that this seat could be dealt, which include its own."""
        left = list(self.deck)
        for other, card in enumerate(held):
            if other != seat and card in left:
                left.remove(card)
        return left

    def open_to(self, held: list[Any], seat: int) -> Sequence[Any]:
        """What this seat's secret could be, given the others'."""
        return (self.undealt(held, seat) or [None]) if self.deck else self.values

    def fitted(self, value: Any) -> Any:
        """One value as plain data, of the same kind as the first."""
        value, kind = plain(value), type(self.first)
        if (kind, type(value)) in ((tuple, list), (list, tuple), (float, int)):
            value = kind(value)
        if self.first is not None and type(value) is not kind:
            raise Error(f"It began as {_KINDS[kind]}, so it cannot be {reprlib.repr(value)}.")
        if self.values and value not in self.values:
            raise Error(unknown("value", value, self.values))
        return value

    def written(self, value: Any) -> Any:
        def one(own: Any) -> Any:
            return _written(tuple(own) if type(self.first) is list else own)

        return list(map(one, value)) if self.each_seat else one(value)


def checked(fields: Mapping[str, Field], extra: Any, players: int) -> Extra:
    """A clean copy of `extra`. A field that is left out has its first value."""
    require(isinstance(extra, Mapping), "state.extra must stay a dict.")
    clean = Extra({name: field.begin(players) for name, field in fields.items()})
    for name, value in extra.items():
        if name not in fields:
            raise Error(f"{unknown('field', name, fields)} A mod declares each with mod.field.")
        with within(f"The field {name}"):
            clean[name] = fields[name].checked(value, players)
    return clean


def plain(value: Any, depth: int = 0) -> Any:
    """A copy that is made only of None, numbers, text, tuples, lists and dicts."""
    require(depth <= DEEPEST, f"It may nest at most {DEEPEST} deep.")
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        fits = abs(value) < _LARGEST and math.isfinite(value)
        require(fits, "A number may have at most 15 digits.")
        return int(value) if isinstance(value, int) else float(value)
    if not isinstance(value, str | tuple | list | dict):
        raise Error(
            "It may hold only None, numbers, text, tuples, lists and dicts, "
            f"not {reprlib.repr(value)}."
        )
    require(len(value) <= MOST_ITEMS, f"It may hold at most {MOST_ITEMS:,} items.")
    if isinstance(value, str):
        return str(value)
    if isinstance(value, dict):
        return {_key(key): plain(item, depth + 1) for key, item in value.items()}
    items = [plain(item, depth + 1) for item in value]
    return items if isinstance(value, list) else tuple(items)


def _key(key: Any) -> int | str:
    key = plain(key)
    if type(key) is int or (type(key) is str and not _NUMBER.fullmatch(key) and key != _LIST):
        return key
    raise Error(f"A dict's key is a whole number, or text that is no number, not {key!r:.60}.")


def copied(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {key: copied(item) for key, item in value.items()}
    return kind(map(copied, value)) if kind is list or kind is tuple else value


def _written(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _written(item) for key, item in value.items()}
    if isinstance(value, list):
        return {_LIST: list(map(_written, value))}
    return list(map(_written, value)) if isinstance(value, tuple) else value


def write(values: Mapping[str, Any]) -> dict[str, Any]:
    """Named values that belong to no field."""
    return {name: _written(value) for name, value in values.items()}


def read(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _read(value, 0) for name, value in data.items()}


def _read(data: Any, depth: int) -> Any:
    require(depth <= DEEPEST + 1, f"A field may nest at most {DEEPEST} deep.")
    if isinstance(data, list | tuple):
        return tuple(_read(item, depth + 1) for item in data)
    if not isinstance(data, Mapping):
        return data
    if data.keys() == {_LIST} and isinstance(data[_LIST], list):
        return [_read(item, depth + 1) for item in data[_LIST]]
    return {
        int(key) if _NUMBER.fullmatch(str(key)) else key: _read(item, depth + 1)
        for key, item in data.items()
    }

"""A position's fields, sorted into the table's and each seat's, and put into words."""

from typing import Any, NamedTuple

from pbgames import State
from pbgames.core.machine.fields import fields_of
from pbgames.core.machine.position import Position

_MACHINERY = ("game", "version", "round", "agenda", "ending", "to_act")
_OF_MODS = ("extra", "sealed_extra", "pause")  # Their fields have panels of their own.


class Entry(NamedTuple):
    label: str
    path: str  # In `state.to_dict()`.
    value: Any

    @property
    def text(self) -> str:
        return words(self.value)


def entries(state: State) -> tuple[list[Entry], list[list[Entry]]]:
    """The table's, and each seat's."""
    per_seat = fields_of(type(state)).of_each_seat if isinstance(state, Position) else ()
    table: list[Entry] = []
    seats: list[list[Entry]] = [[] for _ in state.names]
    for name, value in state.to_dict().items():
        label = name.replace("_", " ").capitalize()
        if name in per_seat:
            for seat, own in enumerate(value):
                seats[seat].append(Entry(label, f"{name}.{seat}", own))
        elif name not in _MACHINERY and not (state.game.mods and name in _OF_MODS):
            table.append(Entry(label, name, value))
    return table, seats


def words(value: Any, nested: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value in ("", [], (), {}):
        return "none"
    if isinstance(value, dict):
        parts = [f"{key}={words(part, nested=True)}" for key, part in value.items()]
    elif isinstance(value, list | tuple):
        parts = [words(part, nested=True) for part in value]
    else:
        return str(value)
    return f"({', '.join(parts)})" if nested else ", ".join(parts)

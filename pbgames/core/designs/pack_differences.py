"""A pack as its differences from the game's own."""

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

from pbgames.core.data.diffs import part_at, set_part
from pbgames.core.data.spelling import spelt_as


class Differences(NamedTuple):
    """`changed` is itself a pack. `order` lists the keys of each table that has been reordered."""

    changed: dict[str, Any]
    removed: list[tuple[str, ...]]
    order: list[tuple[tuple[str, ...], tuple[str, ...]]]


def between(standard: Mapping[str, Any], pack: Mapping[str, Any]) -> Differences:
    found = Differences({}, [], [])

    def compare(old: Mapping[str, Any], new: Mapping[str, Any], path: tuple[str, ...]) -> None:
        found.removed.extend((*path, key) for key in old if key not in new)
        # A record's keys have the order of its type. A table of components has its own.
        if path and "basis" not in new and [k for k in {**old, **new} if k in new] != list(new):
            found.order.append((path, tuple(new)))
        for key, value in new.items():
            if isinstance(value, Mapping) and isinstance(old.get(key), Mapping):
                compare(old[key], value, (*path, key))
            elif value != old.get(key):
                set_part(found.changed, (*path, key), value)

    compare(standard, pack, ())
    return found


def applied(standard: Mapping[str, Any], differences: Differences) -> dict[str, Any]:
    pack = copy.deepcopy(dict(standard))
    for path in differences.removed:
        if path and part_at(pack, path) is not None:
            set_part(pack, path, None)
    _merge(pack, differences.changed)
    for path, keys in differences.order:
        if path and isinstance(table := part_at(pack, path), dict):
            set_part(pack, path, {key: table[key] for key in (*keys, *table) if key in table})
    return pack | {"complete": True}


def _merge(table: dict[str, Any], changes: Mapping[str, Any]) -> None:
    for typed, value in changes.items():
        key = spelt_as(typed, table)
        if isinstance(value, Mapping) and isinstance(table.get(key), dict):
            _merge(table[key], value)
        else:
            table[key] = value

"""The validators for a position or a pack that comes from outside."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from pbgames.core.errors import Error, unknown, within
from pbgames.core.words import series


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Error(problem)


def known(kind: str, names: Iterable[Any], choices: Collection[Any]) -> None:
    """Each of `names` is one of `choices`, or None."""
    for name in names:
        if name is not None and name not in choices:
            raise Error(unknown(kind, name, choices))


def distinct(names: Collection[Any], problem: str) -> None:
    require(len(set(names)) == len(names), problem)


def each_once(kind: str, names: Collection[Any], wanted: Collection[Any]) -> None:
    known(kind, names, wanted)
    found = Counter(names)
    for name in wanted:
        require(found[name] == 1, f"The {kind} {name} occurs {found[name]} times, not once.")


def has_keys(field: str, found: Collection[Any], wanted: Collection[Any]) -> None:
    with within(f"At {field}"):
        known("key", found, wanted)
    if len(found) != len(wanted):
        raise Error(f"{field} needs one entry each for {series(wanted)}.")

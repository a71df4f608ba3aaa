"""One JSON value as its differences from another, so that a saved step is small."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from pbgames.core.errors import Error, unknown

Path: TypeAlias = tuple[str | int, ...]
Change: TypeAlias = tuple[Path, Any]


def diff(old: Any, new: Any, path: Path = ()) -> list[Change]:
    """The (path, value) pairs that turn `old` into `new`. An index one past the end appends."""
    if old == new and type(old) is type(new):
        return []
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [change for key in new for change in diff(old[key], new[key], (*path, key))]
    if isinstance(old, list) and isinstance(new, list) and 0 < len(old) <= len(new):
        changes = [c for i, item in enumerate(old) for c in diff(item, new[i], (*path, i))]
        return changes + [((*path, i), new[i]) for i in range(len(old), len(new))]
    return [(path, new)]


def patch(old: Any, changes: Sequence[Change]) -> Any:
    """`old` with the changes made. It is left as it was, and shares what did not change."""
    for path, value in changes:
        try:
            old = _with(old, path, value)
        except (LookupError, TypeError, RecursionError):
            raise Error(f"The change at {list(path)} fits nothing in the position.") from None
    return old


def put(old: Any, changes: Mapping[str, Any]) -> Any:
    """`old` with other values at dotted paths, such as "enforcers.0.tech"."""
    if not isinstance(changes, Mapping):
        raise Error(f"Expected a dict from dotted paths to values, not {changes!r}.")
    for dotted, value in changes.items():
        old = _with(old, _path(old, str(dotted)), value)
    return old


def value_at(data: Any, dotted: str) -> Any:
    """What stands at a dotted path, or None if nothing does."""
    try:
        return part_at(data, _path(data, dotted))
    except Error:
        return None


def part_at(data: Any, path: Path) -> Any:
    """None if nothing stands there."""
    for step in path:
        if isinstance(data, Mapping):
            data = data.get(step)
        elif isinstance(data, list | tuple) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def set_part(data: Any, path: Path, value: Any) -> None:
    """In place, making any tables on the way. None takes the part out."""
    *way, last = path
    for step in way:
        data = data.setdefault(step, {}) if isinstance(data, dict) else data[step]
    if value is not None:
        data[last] = value
    elif isinstance(last, int) or last in data:
        del data[last]


def _path(data: Any, dotted: str) -> Path:
    """Only the last key may be new. Keys that hold dots themselves are matched whole."""
    path: list[str | int] = []
    rest = dotted
    while True:
        head, _, tail = rest.partition(".")
        if isinstance(data, list) and head in map(str, range(len(data))):
            key: str | int = int(head)
        elif isinstance(data, dict):
            known = (k for k in data if rest == k or rest.startswith(f"{k}."))
            key = max(known, key=len, default=rest)
            tail = rest[len(key) + 1 :]
            if key not in data and not path:
                raise Error(f"{dotted}: {unknown('key', head, data)}")
        else:
            choices = range(len(data)) if isinstance(data, list) else ()
            raise Error(f"{dotted}: {unknown('entry', head, choices)}")
        path.append(key)
        if not tail:
            return tuple(path)
        data, rest = data[key], tail


def _with(old: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    if not isinstance(old, dict | list):
        raise TypeError
    new: Any = old.copy()
    if isinstance(new, list) and path[0] == len(new):
        new.append(None)
    elif isinstance(new, dict) and not path[1:]:
        new.setdefault(path[0])
    new[path[0]] = _with(new[path[0]], path[1:], value)
    return new

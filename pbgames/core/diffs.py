"""One JSON value as its differences from another, so that a saved step is small."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from pbgames.core.errors import Error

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


def _with(old: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    if not isinstance(old, dict | list):
        raise TypeError
    new: Any = old.copy()
    if isinstance(new, list) and path[0] == len(new):
        new.append(None)
    new[path[0]] = _with(new[path[0]], path[1:], value)
    return new

"""Forgiving the letter case and the stray spaces in names that people type."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pbgames.core.errors import Error

T = TypeVar("T")
_MOST_TRIES = 300
_TOO_MANY = re.compile(r"Expected at most \d+ entries")
_SUGGESTION = re.compile(r"'([^']*)'\. Did you mean '([^']*)'\?")
# What stands under these keys is shown to people, so it is never taken for an id.
_PROSE = frozenset({"name", "names", "title", "text", "note", "source"})


def tidy(text: str) -> str:
    """Without stray spaces, and with one spelling for each accented letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return tidy(unicodedata.normalize("NFKC", name).casefold())


def spelt_as(name: Any, known: Collection[Any]) -> Any:
    """The one known name that `name` is another spelling of, or else `name` itself."""
    return name if not isinstance(name, str) or name in known else Speller(known).word(name)


class Speller:
    def __init__(self, known: Iterable[Any]) -> None:
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name in known:
            if isinstance(name, str):
                self._spellings[fold(name)].add(name)

    def prefer(self, name: str) -> None:
        self._spellings[fold(name)] = {name}

    def word(self, word: Any) -> Any:
        spellings = self._spellings.get(fold(word), ()) if isinstance(word, str) else ()
        return next(iter(spellings)) if len(spellings) == 1 else word


def forgiving(read: Callable[[Any], T], data: Any, known: Callable[[], Iterable[Any]]) -> T:
    """`read(data)`, tried again with names respelt if it fails.

    Keys go first, then the values that an error names, so that text which is right stays as it is.
    """
    try:
        return read(data)
    except Error as error:
        fault = error
    if _TOO_MANY.search(str(fault)):  # No spelling mends that, and the data may be huge.
        raise fault
    check_depth(data)
    speller = Speller(known())
    for _ in range(_MOST_TRIES):
        # The reader may know names that `known` does not.
        if (hint := _SUGGESTION.search(str(fault))) and fold(hint[1]) == fold(hint[2]):
            speller.prefer(hint[2])
        named = functools.partial(_if_named, speller, str(fault))
        ways = (_respelt(data, speller.word, values) for values in (str, named, speller.word))
        plain = _respelt(data, _same, str)
        if (data := next((way for way in ways if way != plain), None)) is None:
            break
        try:
            return read(data)
        except Error as error:
            fault = error
    raise fault


def _same(key: Any) -> Any:
    return key


def _if_named(speller: Speller, message: str, word: str) -> Any:
    return speller.word(word) if word in message else word


def spelt_like(model: Any, data: Any) -> Any:
    """`data` with the lower-case ids of `model` in lower case, wherever they stand.

    This reaches ids that nothing reads until later, so that no error can point to them.
    """
    speller = Speller(ids_in(model))

    def word(typed: Any) -> Any:
        spelt = speller.word(typed)
        return spelt if isinstance(spelt, str) and spelt.islower() else typed

    return _respelt(data, word, word, _PROSE | set(_cased_keys(model)))


def _cased_keys(data: Any, key: str = "") -> Iterator[str]:
    """The keys under which letter case means something."""
    if isinstance(data, Mapping):
        for name, part in data.items():
            yield from _cased_keys(part, name)
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _cased_keys(item, key)
    elif isinstance(data, str) and data != data.lower():
        yield key


def _respelt(
    data: Any, key: Callable[[Any], Any], value: Callable[[str], Any], kept: Container[str] = _PROSE
) -> Any:
    if isinstance(data, Mapping):
        keyed = once((key(name), part) for name, part in data.items())
        return {k: _respelt(v, key, str if k in kept else value, kept) for k, v in keyed.items()}
    if isinstance(data, list | tuple):
        return [_respelt(item, key, value, kept) for item in data]
    return value(data) if type(data) is str else data


def ids_in(data: Any) -> Iterator[str]:
    """The keys in plain data, and the values that could be ids."""
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield key
            if key not in _PROSE:
                yield from ids_in(value)
    elif isinstance(data, list | tuple):
        for item in data:
            yield from ids_in(item)
    elif isinstance(data, str) and data.replace("-", "").isalnum():
        yield data


def tidied(data: Any, prose_only: bool = False, prose: bool = False) -> Any:
    """Plain data without stray spaces in its keys and its text."""
    if isinstance(data, Mapping):
        keyed = once((tidied(key), value) for key, value in data.items())
        return {
            key: tidied(value, prose_only, str(key).lower() in _PROSE)
            for key, value in keyed.items()
        }
    if isinstance(data, list | tuple):
        return [tidied(item, prose_only, prose) for item in data]
    return tidy(data) if isinstance(data, str) and (prose or not prose_only) else data


def once(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """A dict, unless a key comes twice: which was meant would be a guess."""
    found = {}
    for key, value in pairs:
        if key in found:
            raise Error(f"The key {key!r} is given twice. Remove one.")
        found[key] = value
    return found


DEEPEST = 40  # Our own files nest about eight deep.


def check_depth(data: Any) -> None:
    level = [data]
    for _ in range(DEEPEST):
        inner = (
            part.values() if isinstance(part, Mapping) else part for part in level if _nests(part)
        )
        level = list({id(item): item for items in inner for item in items if _nests(item)}.values())
        if not level:
            return
    raise Error(f"It nests more than {DEEPEST} deep.")


def _nests(data: Any) -> bool:
    return isinstance(data, dict | list | tuple)

"""Forgiving the letter case and the stray spaces in names that people type."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from pbgames.core.errors import Error

# What stands under these keys is shown to people, so it is never taken for an id.
PROSE = frozenset({"name", "names", "title", "text", "note", "source", "description", "ruling"})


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
    """Names, in order of preference: of two spellings, one in an earlier group wins."""

    def __init__(self, *groups: Iterable[Any]) -> None:
        self._spellings: dict[str, set[str]] = {}
        for group in groups:
            found = defaultdict(set)
            for name in group:
                if isinstance(name, str):
                    found[fold(name)].add(name)
            self._spellings = {**found, **self._spellings}

    def word(self, word: Any) -> Any:
        spellings = self._spellings.get(fold(word), ()) if isinstance(word, str) else ()
        return next(iter(spellings)) if len(spellings) == 1 else word


class SmallLetters(Speller):
    """For data whose every id is in small letters, so that none need be listed."""

    def word(self, word: Any) -> Any:
        return fold(word) if isinstance(word, str) else word


def ids_in(data: Any) -> Iterator[str]:
    """The keys in plain data, and the values that could be ids."""
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield key
            if key not in PROSE:
                yield from ids_in(value)
    elif isinstance(data, list | tuple):
        for item in data:
            yield from ids_in(item)
    elif isinstance(data, str) and data.replace("-", "").isalnum():
        yield data


def tidied(data: Any) -> Any:
    """Plain data without stray spaces in its keys and its text."""
    if isinstance(data, Mapping):
        return once((tidied(key), tidied(value)) for key, value in data.items())
    if isinstance(data, list | tuple):
        return [tidied(item) for item in data]
    return tidy(data) if isinstance(data, str) else data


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

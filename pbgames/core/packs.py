"""Packs: a game's components, as commented TOML that an owner or a designer can edit."""

import functools
import tomllib
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any, TypeAlias, TypeVar

import msgspec

from pbgames.core.documents import check_version, stray_hint
from pbgames.core.drafts import Draft
from pbgames.core.errors import Error, within
from pbgames.core.files import MEGABYTE, FilePath, read_text
from pbgames.core.records import Record, checked, words_of
from pbgames.core.rules import Basis
from pbgames.core.spelling import (
    Speller,
    check_depth,
    fold,
    forgiving,
    ids_in,
    once,
    spelt_as,
    spelt_like,
    tidied,
)

VERSION = 1
LARGEST = 2 * MEGABYTE  # Fifty times the largest built-in pack.


class Entry(Record, frozen=True, kw_only=True):
    """One component, or one group of numbers, with how far it is the printed game's."""

    basis: Basis


class Pack(Record, frozen=True, kw_only=True):
    """A game subclasses this with its sections, and checks that they fit together."""

    game: str
    version: int
    complete: bool


P = TypeVar("P", bound=Pack)
PackSource: TypeAlias = FilePath | Mapping[str, Any] | Pack | None


def load_pack(source: PackSource, shape: type[P], package: str) -> P:
    """The built-in pack of `package`, or a user's in its place."""
    if source is None:
        return _built_in(shape, package)  # type: ignore[return-value]
    if isinstance(source, shape):
        return source
    if isinstance(source, Mapping):
        with within("The pack"):
            data = source.finished() if isinstance(source, Draft) else source
            return _build(data, shape, package)
    text = read_text(source, LARGEST)  # type: ignore[arg-type]
    with within(str(source)):
        return from_parsed(parse(text), shape, package)


def from_parsed(data: dict[str, Any], shape: type[P], package: str) -> P:
    """The pack that a file holds, from what `parse` made of it."""
    data = spelt_like(_built_in_data(package), tidied(data, prose_only=True))
    return _build(data, shape, package)


def parse(text: str) -> dict[str, Any]:
    if not text.strip():
        raise Error("The file is empty. `pbgames pack GAME` writes a pack to start from.")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise Error("This is not a pack: it nests too deep.") from None
    except ValueError as error:
        raise Error(f"This is not valid TOML. {error}.{stray_hint(text)}") from None
    check_depth(data)
    return data


def built_in_text(package: str) -> str:
    return (resources.files(package) / "pack.toml").read_text("utf-8")


def _build(data: Mapping[str, Any], shape: type[P], package: str) -> P:
    standard = _built_in_data(package)
    data = dict(_keyed_as(standard, data))
    if spelt_as(game := data.get("game", standard["game"]), [standard["game"]]) != standard["game"]:
        raise Error(f"This pack is for {game!r}, not {standard['game']!r}.")
    check_version(data.get("version", VERSION), VERSION, "pack")
    if data.get("complete") is not True:
        if data.get("complete", False) is not False:
            raise Error(f"At complete: Expected true or false, not {data['complete']!r}.")
        data = {**_overlay(standard, data), "complete": True}
    data["game"] = standard["game"]

    def known() -> set[str]:
        """The built-in spellings, then the names that this pack declares."""
        built_in = {*ids_in(standard), *words_of(shape)}
        folded = set(map(fold, built_in))
        return built_in | {key for key in _keys(data) if fold(key) not in folded}

    try:
        return msgspec.convert(data, shape, str_keys=True)
    except (Error, msgspec.ValidationError, RecursionError):
        check_depth(data)
    # All at once, where `forgiving` would mend one id for each try.
    data = spelt_like([standard, sorted(words_of(shape))], data)
    return forgiving(lambda data: checked(data, shape), data, known)


def _keyed_as(standard: Any, data: Any) -> Any:
    """`data` with its keys in the spelling of the built-in entries that they replace."""
    if not (isinstance(standard, Mapping) and isinstance(data, Mapping)):
        return data
    speller = Speller(standard)
    keyed = once((speller.word(key), value) for key, value in data.items())
    return {key: _keyed_as(standard.get(key), value) for key, value in keyed.items()}


def _keys(data: Any) -> Iterator[str]:
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield str(key)
            yield from _keys(value)


def _overlay(standard: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(standard)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _overlay(merged[key], value) if both_tables else value
    return merged


@functools.cache
def _built_in(shape: type[Pack], package: str) -> Pack:
    return checked(_built_in_data(package), shape)


@functools.cache
def _built_in_data(package: str) -> dict[str, Any]:
    return tomllib.loads(built_in_text(package))

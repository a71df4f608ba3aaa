"""Packs: a game's components, as commented TOML that an owner or a designer can edit."""

import functools
import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import Any, TypeAlias, TypeVar

from pbgames.core.drafts import Draft
from pbgames.core.errors import Error, within
from pbgames.core.files import FilePath, Record, checked, read_text
from pbgames.core.rules import Basis

VERSION = 1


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
    text = read_text(source)  # type: ignore[arg-type]
    with within(str(source)):
        try:
            data = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise Error(f"This is not valid TOML. {error}") from None
        return _build(data, shape, package)


def _build(data: Mapping[str, Any], shape: type[P], package: str) -> P:
    standard = _built_in_data(package)
    if data.get("game", standard["game"]) != standard["game"]:
        raise Error(f"This pack is for {data['game']!r}, not {standard['game']!r}.")
    if data.get("version", VERSION) != VERSION:
        raise Error(
            f"This pack has format version {data['version']!r}, and this pbgames reads version "
            f"{VERSION}. Upgrade pbgames."
        )
    if data.get("complete") is not True:
        data = {**_overlay(standard, data), "complete": True}
    return checked(data, shape)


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
    return tomllib.loads((resources.files(package) / "pack.toml").read_text("utf-8"))

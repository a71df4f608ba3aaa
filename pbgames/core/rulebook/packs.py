"""Packs: a game's components, as commented TOML that an owner or a designer can edit."""

import functools
import re
import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import Any, TypeAlias, TypeVar

import msgspec

from pbgames.core.data.documents import check_version, slip_hint
from pbgames.core.data.files import MEGABYTE, FilePath, read_text
from pbgames.core.data.records import Record, converted, words_of
from pbgames.core.data.respelling import declared, respelt
from pbgames.core.data.spelling import Speller, check_depth, ids_in, once, spelt_as
from pbgames.core.errors import Error, within
from pbgames.core.rulebook.drafts import Draft
from pbgames.core.rulebook.rules import Basis

VERSION = 1
LARGEST = 2 * MEGABYTE  # Fifty times the largest built-in pack.
_NO_PACK = "This game has no pack: its numbers are its options."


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
    return _build(data, shape, package, typed=True)


def parse(text: str) -> dict[str, Any]:
    if not text.strip():
        raise Error("The file is empty. `pbgames pack GAME` writes a pack to start from.")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise Error("This is not a pack: it nests too deep.") from None
    except ValueError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(where[1]) - 1 if where else -1]
        raise Error(f"This is not valid TOML. {error}.{slip_hint(line)}") from None
    check_depth(data)
    return data


def empty_pack(source: PackSource, game_id: str) -> Pack:
    """For a game with no components. Its saved files hold this pack."""
    pack = Pack(game=game_id, version=VERSION, complete=True)
    if source not in (None, pack, msgspec.to_builtins(pack)):
        raise Error(_NO_PACK)
    return pack


def built_in_text(package: str) -> str:
    if not package:
        raise Error(_NO_PACK)
    return (resources.files(package) / "pack.toml").read_text("utf-8")


def _build(data: Mapping[str, Any], shape: type[P], package: str, typed: bool = False) -> P:
    """`typed` data comes from a file, where stray spaces in a name mean nothing."""
    standard = _built_in_data(package)
    sections = once((spelt_as(key, standard), value) for key, value in data.items())
    game = sections.pop("game", standard["game"])
    if spelt_as(game, [standard["game"]]) != standard["game"]:
        raise Error(f"This pack is for {game!r}, not {standard['game']!r}.")
    check_version(sections.pop("version", VERSION), VERSION, "pack")
    complete = sections.pop("complete", False)
    if not isinstance(complete, bool):
        raise Error(f"At complete: Expected true or false, not {complete!r}.")
    # The built-in spellings come first, and then the names that this pack brings.
    names = Speller([*ids_in(standard), *words_of(shape)], declared(sections, shape))
    whole = respelt(sections, shape, names, standard, merge=not complete, tidy_prose=typed)
    head = {"game": standard["game"], "version": VERSION, "complete": True}
    return converted({**whole, **head}, shape)


@functools.cache
def _built_in(shape: type[Pack], package: str) -> Pack:
    return converted(_built_in_data(package), shape)


@functools.cache
def _built_in_data(package: str) -> dict[str, Any]:
    return tomllib.loads(built_in_text(package))

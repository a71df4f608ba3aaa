"""What a saved match or position says of the rules that it is played under."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.rulebook.hooks import Override
from pbgames.core.words import series

if TYPE_CHECKING:
    from pbgames.core.play.game import Game
    from pbgames.core.play.state import State


class Header(Record, frozen=True, kw_only=True):
    game: str
    options: dict[str, Any]
    overrides: list[str]
    names: list[str]
    pack: dict[str, Any]


class StoredPack(dict[str, Any]):
    """A pack from a saved file. A check that is newer than the file must not refuse it."""


def header_of(state: State) -> dict[str, Any]:
    game = state.game
    return {
        "game": game.id,
        "options": game.options.to_dict(),
        "overrides": sorted(game.overrides),
        "names": list(state.names),
        "pack": game.pack,
    }


def game_of(
    file: Header, engine: Callable[[str], type[Game]], overrides: Mapping[str, Override] | None
) -> Game:
    if reserved := {"pack", "overrides"} & file.options.keys():
        raise Error(f"There is no option {reserved.pop()!r}.")
    game = engine(file.game)(pack=StoredPack(file.pack), overrides=overrides, **file.options)
    if missing := [rule for rule in file.overrides if rule not in game.overrides]:
        raise Error(
            f"This was played with overrides of {series(missing)}. A file holds no code, "
            f"so open it with overrides={{{missing[0]!r}: your_function}}."
        )
    if extra := [rule for rule in game.overrides if rule not in file.overrides]:
        raise Error(f"This was played without overrides of {series(extra)}. Leave them out.")
    return game

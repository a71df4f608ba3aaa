"""What a saved match or position says of the rules that it is played under."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.mods.in_force import Mods, listed
from pbgames.core.mods.mod import Mod
from pbgames.core.rulebook.hooks import Override
from pbgames.core.words import series

if TYPE_CHECKING:
    from pbgames.core.play.game import Game
    from pbgames.core.play.state import State

NOT_OPTIONS = {"pack", "overrides", "mods"}


class Header(Record, frozen=True, kw_only=True):
    game: str
    options: dict[str, Any]
    overrides: list[str]
    mods: list[str] = []  # noqa: RUF012 (msgspec copies it)
    names: list[str]
    pack: dict[str, Any]


class StoredPack(dict[str, Any]):
    """A pack from a saved file. A check that is newer than the file must not refuse it."""


def header_of(state: State) -> dict[str, Any]:
    game = state.game
    return {
        "game": game.id,
        "options": game.options.to_dict(),
        "overrides": sorted(game._own_overrides),
        **({"mods": [mod.id for mod in game.mods]} if game.mods else {}),
        "names": list(state.names),
        "pack": game._own_pack,
    }


class Code(NamedTuple):
    """What a file names but cannot hold."""

    overrides: Mapping[str, Override] | None = None
    mods: Mods = None

    def joined(self, other: Code) -> Code:
        """Where both have a mod or an override, it is the other's."""
        mods = {mod.id: mod for mod in (*listed(self.mods), *listed(other.mods))}
        return Code({**(self.overrides or {}), **(other.overrides or {})}, list(mods.values()))

    def named(self, overrides: Container[object], mods: Container[object]) -> Code:
        """As much of it as a file names."""
        own = self.overrides or {}
        return Code(
            {rule: override for rule, override in own.items() if rule in overrides},
            [mod for mod in listed(self.mods) if mod.id in mods],
        )


def mods_named(ids: Sequence[str], mods: Mods, call: str = "open it with") -> list[Mod]:
    """The mods that a file names, in its order."""
    given = {mod.id: mod for mod in listed(mods)}
    if missing := [name for name in ids if name not in given]:
        raise Error(
            f"This was played with the {'mod' if len(missing) == 1 else 'mods'} {series(missing)}. "
            f"A file holds no code, so run the mod's cell, and {call} mods=[...]."
        )
    return [given[name] for name in ids]


def game_of(file: Header, engine: Callable[[str], type[Game]], code: Code) -> Game:
    if reserved := NOT_OPTIONS & file.options.keys():
        raise Error(f"There is no option {min(reserved)!r}.")
    mods = mods_named(file.mods, code.mods, "give open_match or open_position")
    if unused := [mod.id for mod in listed(code.mods) if mod.id not in file.mods]:
        raise Error(f"This was played without the mod {series(unused)}. Leave that out.")
    pack = StoredPack(file.pack)
    game = engine(file.game)._made(mods, pack=pack, overrides=code.overrides, **file.options)
    if missing := [rule for rule in file.overrides if rule not in game._own_overrides]:
        raise Error(
            f"This was played with overrides of {series(missing)}. A file holds no code, "
            f"so open it with overrides={{{missing[0]!r}: your_function}}."
        )
    if extra := [rule for rule in game._own_overrides if rule not in file.overrides]:
        raise Error(f"This was played without overrides of {series(extra)}. Leave them out.")
    return game

"""Editing a game's components as plain data, and saving them as a commented pack."""

from __future__ import annotations

import json
from collections.abc import Mapping
from importlib import resources
from typing import TYPE_CHECKING, Any

import msgspec

from pbgames.core.data.files import FilePath, write_text
from pbgames.core.data.sheets import is_workbook
from pbgames.core.errors import Error, Named

if TYPE_CHECKING:
    from pbgames.core.play.game import Game


class _Table(Named[Any]):
    kind = "entry"


class Draft(_Table):
    """A game's whole pack, as dicts and lists to change at will. It is checked when it is used."""

    def __init__(self, game: Game) -> None:
        super().__init__(plain_pack(game._own_pack))
        self._game = game

    def finished(self) -> dict[str, Any]:
        """The data, with each changed entry marked a stand-in unless its basis was changed too."""
        try:
            data: dict[str, Any] = plain_pack(dict(self))
        except TypeError as error:
            raise Error(f"A pack holds only text, numbers, lists and dicts. {error}.") from None
        _own_up(plain_pack(self._game._own_pack), data)
        return data

    def save(self, path: FilePath) -> None:
        """Write the built-in pack with these changes: as commented TOML, or as an .xlsx file."""
        if is_workbook(path):
            from pbgames.core.components import workbooks

            workbooks.write(self._game.variant(pack=self), path)
        else:
            write_text(path, self._as_toml())

    def _as_toml(self) -> str:
        import tomlkit

        game = self._game
        pack = game.variant(pack=self)._own_pack
        document = tomlkit.parse((resources.files(game.package) / "pack.toml").read_text("utf-8"))
        _rewrite(document, plain_pack(type(game)().pack), plain_pack(pack))
        return tomlkit.dumps(document)

    def __repr__(self) -> str:
        return f"<Components of {self._game.title}: {', '.join(self)}>"


def edit_pack(game: Game) -> Draft:
    """A copy of the game's components, to change and then pass as `pack=` or `save`."""
    if not hasattr(game, "pack_type"):
        raise Error(f"Expected a game, as pbgames.load gives, not {game!r}.")
    if not game.package:
        raise Error(f"{game.title} has no pack: its numbers are its options.")
    return Draft(game)


def plain_pack(data: Any) -> Any:
    """TOML has no null, so a key without a value is left out."""
    return json.loads(
        json.dumps(msgspec.to_builtins(data, str_keys=True, enc_hook=_number)),
        object_hook=lambda table: _Table({k: v for k, v in table.items() if v is not None}),
    )


def _number(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"{value!r} is none of these")
    return value.tolist()


def _own_up(old: Any, new: Any) -> bool:
    """Mark the nearest entry round each change. Returns whether a change is still unmarked."""
    if not (isinstance(old, Mapping) and isinstance(new, dict)):
        return bool(old != new)
    changed = [_own_up(old.get(key), new.get(key)) for key in {**old, **new} if key != "basis"]
    if "basis" in new and any(changed) and new["basis"] == old.get("basis"):
        new["basis"] = "stand-in"
    return any(changed) and "basis" not in new


def _rewrite(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """`old` is what `table` means, defaults included. Only what differs is touched."""
    for key in old.keys() - new.keys():
        table.pop(key, None)
    for key, value in new.items():
        if value == old.get(key):
            continue
        if isinstance(value, Mapping) and isinstance(table.get(key), Mapping):
            _rewrite(table[key], old.get(key, {}), value)
        else:
            table[key] = value

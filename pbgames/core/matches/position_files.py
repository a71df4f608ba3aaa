"""The position file: one position, with the rules that it is played under."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec

from pbgames.core.data import documents
from pbgames.core.data.files import MEGABYTE, FilePath, write_text
from pbgames.core.data.records import checked
from pbgames.core.data.spelling import tidy
from pbgames.core.errors import Error, within
from pbgames.core.matches.headers import Code, Header, game_of, header_of
from pbgames.core.matches.names import check_names

if TYPE_CHECKING:
    from pbgames.core.play.game import Game
    from pbgames.core.play.state import State

FORMAT = "pbgames position"
VERSION = 1
LARGEST = 5 * MEGABYTE


class _File(Header, frozen=True, kw_only=True):
    position: dict[str, Any]


def write(state: State, path: FilePath) -> None:
    if state._blanked:
        raise Error("A view's position lacks the secrets. Save view.sample(rng) instead.")
    data = msgspec.to_builtins({**header_of(state), "position": state.to_dict()})
    data["pack"] = data.pop("pack")  # Last, since it is long and seldom edited here.
    write_text(path, documents.lay_out(FORMAT, VERSION, data, opened="position"))


def read(path: FilePath, engine: Callable[[str], type[Game]], code: Code) -> State:
    data = documents.read(path, FORMAT, VERSION, LARGEST)
    with within(str(path)):
        file = checked(data, _File)
        game = game_of(file, engine, code)
        state = game.state_from_dict(file.position)
        state.names = check_names([tidy(name) for name in file.names], game.options.players)
    return state

"""Opening a match or a position under the overrides and mods that a game has."""

from pathlib import Path

from pbgames import catalogue
from pbgames.core.data import documents
from pbgames.core.data.files import read_text
from pbgames.core.matches import position_files
from pbgames.core.matches.headers import Code, Header, game_of
from pbgames.core.matches.match import Match
from pbgames.core.play.game import Game
from pbgames.core.play.state import State


def game_under(header: Header, code: Code) -> Game:
    """The game that a file describes, with as much of `code` as it names."""
    return game_of(header, catalogue._engine, code.named(header.overrides, header.mods))


def open_file(path: Path, like: Game | Code) -> Match | State:
    """A file names its overrides and mods, but holds no code. Those of `like` may be the ones."""
    data = documents.parse(read_text(path), "a saved game")
    code = like if isinstance(like, Code) else Code(like._own_overrides, like.mods)
    is_for_this_game = isinstance(like, Code) or data.get("game") == like.id

    def named(key: str) -> list[object]:
        names = data.get(key)
        return names if isinstance(names, list) and is_for_this_game else []

    overrides, mods = code.named(named("overrides"), named("mods"))
    if documents.kind_of(data) == position_files.FORMAT:
        return catalogue.open_position(path, overrides, mods=mods)
    return catalogue.open_match(path, overrides, mods=mods)

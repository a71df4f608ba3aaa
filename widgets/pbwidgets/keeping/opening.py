"""Opening a match or a position under the overrides that a widget has."""

from pathlib import Path

import pbgames
from pbgames import Game, Match, State
from pbgames.core.data import documents
from pbgames.core.data.files import read_text
from pbgames.core.matches import position_files


def open_file(path: Path, like: Game) -> Match | State:
    """A file names its overrides, but holds no code. Those of `like` may be the ones it needs."""
    data = documents.parse(read_text(path), "a saved game")
    named = data.get("overrides")
    needed = named if isinstance(named, list) and data.get("game") == like.id else []
    overrides = {rule: code for rule, code in like.overrides.items() if rule in needed}
    if documents.kind_of(data) == position_files.FORMAT:
        return pbgames.open_position(path, overrides)
    return pbgames.open_match(path, overrides)

"""One board for each game."""

import importlib
from typing import Any

from pbgames import Error, Game
from pbwidgets.boards.base import Board

BOARDS = {
    "planet-unknown": "pbwidgets.boards.planet_unknown.board:PlanetUnknownBoard",
    "living-planet": "pbwidgets.boards.living_planet.sags.board:SagsBoard",
    "escape-velocity": "pbwidgets.boards.escape_velocity.board:EscapeVelocityBoard",
    "meepleship": "pbwidgets.boards.meepleship.board:MeepleshipBoard",
}


def board_for(game: Game) -> Board[Any]:
    if game.id not in BOARDS:
        raise Error(f"{game.title} has no board.")
    module, name = BOARDS[game.id].split(":")
    board: Board[Any] = getattr(importlib.import_module(module), name)()
    return board

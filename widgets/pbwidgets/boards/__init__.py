"""One board for each game."""

import pkgutil
from typing import Any

from pbgames import Game
from pbwidgets.boards.base import Board
from pbwidgets.boards.mods.board import ModdedBoard

BOARDS = {
    "planet-unknown": "pbwidgets.boards.planet_unknown.board:PlanetUnknownBoard",
    "living-planet": "pbwidgets.boards.living_planet.sags.board:SagsBoard",
    "escape-velocity": "pbwidgets.boards.escape_velocity.board:EscapeVelocityBoard",
    "meepleship": "pbwidgets.boards.meepleship.board:MeepleshipBoard",
}
_PLAIN = "pbwidgets.boards.plain.board:PlainBoard"


def board_for(game: Game) -> Board[Any]:
    return ModdedBoard(own_board_for(game)) if game.mods else own_board_for(game)


def own_board_for(game: Game) -> Board[Any]:
    """A game with no board of its own gets the plain one."""
    board: Board[Any] = pkgutil.resolve_name(BOARDS.get(game.id, _PLAIN))()
    return board

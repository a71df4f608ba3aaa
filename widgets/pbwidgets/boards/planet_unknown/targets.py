"""What can be clicked on the board, besides actions themselves."""

from typing import Literal, NamedTuple

from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.tiles import Tile


class Target(NamedTuple):
    kind: Literal["seat", "tile", "square", "track", "tech", "task", "rotate", "flip", "swap"]
    which: int | str | Square | Tile = ""
    own: bool = True  # False on the board of anyone who is not acting at this screen.

    def __str__(self) -> str:
        return f"{self.kind} {self.which}".strip()

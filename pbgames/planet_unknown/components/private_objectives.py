"""The private side of an objective card: a condition to meet by the end of the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from pbgames.core.data.records import Record
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Small
from pbgames.planet_unknown.components.terrain import TERRAINS, TRACKS

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.player import Player

_Side = Annotated[int, msgspec.Meta(ge=1, le=grid.SIZE)]
_WORDING = {
    "block": "Have a solid {size[0]} by {size[1]} block of {terrain}.",
    "area-icons": "Have {amount} or more icons in one {terrain} area.",
    "top-track": "Reach the top of the {terrain} track.",
    "few-icons": "Have at most {amount} {terrain} icons.",
    "meteorites": "Collect {amount} or more meteorites.",
    "more-lifepods": "Collect more lifepods than meteorites.",
    "cover-ice": "Cover all the ice.",
    "cover-land": "Cover every square that is not ice.",
}


class PrivateObjective(Record, frozen=True, omit_defaults=True):
    name: str
    test: Literal[
        "block",
        "area-icons",
        "top-track",
        "few-icons",
        "meteorites",
        "more-lifepods",
        "cover-ice",
        "cover-land",
    ]
    terrain: str = ""
    amount: Small = 0
    size: tuple[_Side, _Side] = (1, 1)

    def __post_init__(self) -> None:
        allowed = TRACKS if self.test == "top-track" else TERRAINS
        if "{terrain}" in _WORDING[self.test] and self.terrain not in allowed:
            raise ValueError(f"The test {self.test} needs a terrain: {', '.join(allowed)}")

    @property
    def text(self) -> str:
        return _WORDING[self.test].format(**msgspec.structs.asdict(self))

    def met(self, player: Player) -> bool:
        planet = player.planet.counted()
        board = planet.board
        squares = planet.squares_with(self.terrain) if self.terrain in TERRAINS else 0
        match self.test:
            case "block":
                return _has_block(squares, *self.size) or _has_block(squares, *self.size[::-1])
            case "area-icons":
                return any(
                    (a & planet.icons).bit_count() >= self.amount for a in grid.areas(squares)
                )
            case "top-track":
                return player.at_top(self.terrain)
            case "few-icons":
                return (squares & planet.icons).bit_count() <= self.amount
            case "meteorites":
                return player.meteorites >= self.amount
            case "more-lifepods":
                return player.lifepods > player.meteorites
            case "cover-ice":
                return not board.ice & ~planet.covered
            case "cover-land":
                return not board.squares & ~board.ice & ~planet.covered


def _has_block(squares: int, rows: int, columns: int) -> bool:
    corners = squares
    for row in range(rows):
        for column in range(columns):
            corners &= squares >> (row * grid.STRIDE + column)
    return bool(corners)

"""Objective cards: what the neighbour side compares, and what the private side asks for."""

from typing import Annotated, Literal

import msgspec

from pbgames.authoring import Record
from pbgames.core.rulebook.packs import Entry
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Small
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.terrain import TERRAINS, TRACKS

_WORDING = {
    "edge-icons": "{terrain} icons on edge squares",
    "largest-area": "squares in your largest {terrain} area",
    "areas": "separate {terrain} areas",
    "icons": "{terrain} icons",
    "top-tracks": "trackers at the top of their tracks",
    "meteorites": "meteorites collected",
    "lifepods": "lifepods collected",
}
_Side = Annotated[int, msgspec.Meta(ge=1, le=grid.SIZE)]
_PRIVATE_WORDING = {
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
        if "{terrain}" in _PRIVATE_WORDING[self.test] and self.terrain not in allowed:
            raise ValueError(f"The test {self.test} needs a terrain: {', '.join(allowed)}")

    @property
    def text(self) -> str:
        return _PRIVATE_WORDING[self.test].format(**msgspec.structs.asdict(self))

    def met(self, player: PlayerBoards) -> bool:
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


class Objective(Entry, frozen=True, kw_only=True, omit_defaults=True):
    """An objective card: its neighbour side, and the `private` one on its back."""

    name: str
    better: Literal["more", "fewer"]
    measure: Literal[
        "edge-icons", "largest-area", "areas", "icons", "top-tracks", "meteorites", "lifepods"
    ]
    terrain: str = ""
    private: PrivateObjective

    def __post_init__(self) -> None:
        if "{terrain}" in _WORDING[self.measure] and self.terrain not in TERRAINS:
            raise ValueError(f"The measure {self.measure} needs a terrain: {', '.join(TERRAINS)}")

    @property
    def rule(self) -> str:
        return f"objective.{self.measure}"

    @property
    def text(self) -> str:
        return f"Have {self.better} {_WORDING[self.measure].format(terrain=self.terrain)}."

    def amount(self, player: PlayerBoards) -> int:
        planet = player.planet.counted()
        squares = planet.squares_with(self.terrain) if self.terrain in TERRAINS else 0
        match self.measure:
            case "edge-icons":
                return (squares & planet.icons & planet.board.edge).bit_count()
            case "largest-area":
                return max((area.bit_count() for area in grid.areas(squares)), default=0)
            case "areas":
                return len(grid.areas(squares))
            case "icons":
                return (squares & planet.icons).bit_count()
            case "top-tracks":
                return sum(map(player.at_top, TRACKS))
            case "meteorites":
                return player.meteorites
            case "lifepods":
                return player.lifepods

    def lead(self, player: PlayerBoards, rival: PlayerBoards) -> int:
        """How far `player` is ahead of `rival`: negative when behind."""
        difference = self.amount(player) - self.amount(rival)
        return difference if self.better == "more" else -difference

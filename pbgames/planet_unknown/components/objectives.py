"""Neighbour objectives: what each card compares, and who wins it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pbgames.core.rulebook.packs import Entry
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.private_objectives import PrivateObjective
from pbgames.planet_unknown.components.terrain import TERRAINS, TRACKS

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.player import Player

_WORDING = {
    "edge-icons": "{terrain} icons on edge squares",
    "largest-area": "squares in your largest {terrain} area",
    "areas": "separate {terrain} areas",
    "icons": "{terrain} icons",
    "top-tracks": "trackers at the top of their tracks",
    "meteorites": "meteorites collected",
    "lifepods": "lifepods collected",
}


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

    def amount(self, player: Player) -> int:
        planet = player.planet.counted()
        squares = planet.squares_with(self.terrain) if self.terrain in TERRAINS else 0
        match self.measure:
            case "edge-icons":
                return (squares & planet.icons & planet.board.edge).bit_count()
            case "largest-area":
                return max((area.bit_count() for area in grid.areas(squares)), default=0)
            case "areas":
                return sum(1 for _ in grid.areas(squares))
            case "icons":
                return (squares & planet.icons).bit_count()
            case "top-tracks":
                return sum(map(player.at_top, TRACKS))
            case "meteorites":
                return player.meteorites
            case "lifepods":
                return player.lifepods

    def lead(self, player: Player, rival: Player) -> int:
        """How far `player` is ahead of `rival`: negative when behind."""
        difference = self.amount(player) - self.amount(rival)
        return difference if self.better == "more" else -difference

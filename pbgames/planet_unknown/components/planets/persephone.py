"""Persephone: each quadrant bans one resource icon."""

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import AvoidWith, Limits
from pbgames.planet_unknown.components.planet import Planet, PlanetBoard
from pbgames.planet_unknown.components.terrain import TerrainName
from pbgames.planet_unknown.components.tiles import Tile


class Quadrants(Ability, frozen=True, tag="quadrants"):
    """`bans` runs top left, top right, bottom left, bottom right."""

    rule = "planet.quadrants"
    bans: tuple[TerrainName, TerrainName, TerrainName, TerrainName] = (
        "civ",
        "energy",
        "tech",
        "water",
    )

    def quadrants(self, board: PlanetBoard) -> list[tuple[str, int]]:
        row, column, far = len(board.rows) // 2, len(board.columns) // 2, grid.SIZE - 1
        boxes = [
            grid.box(top, left, bottom, right)
            for top, bottom in ((0, row - 1), (row, far))
            for left, right in ((0, column - 1), (column, far))
        ]
        return [(ban, box & board.squares) for ban, box in zip(self.bans, boxes, strict=True)]

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        for ban, squares in self.quadrants(planet.board):
            if tile and ban in tile.resources:
                reason = f"No {ban} icon may lie in that quadrant."
                limits += (AvoidWith(self.rule, squares, reason, ban, icon_only=True),)
        return limits

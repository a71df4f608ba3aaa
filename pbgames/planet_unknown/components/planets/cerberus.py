"""Cerberus: three worlds, each with a bonus for being covered."""

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Small
from pbgames.planet_unknown.components.planet import Planet, PlanetBoard


class Worlds(Ability, frozen=True, tag="worlds"):
    """Each box is top, left, bottom, right. A square in two belongs to the first."""

    rule = "planet.worlds"
    scores = True
    boxes: tuple[tuple[Small, Small, Small, Small], ...] = ()
    medals: Small = 2

    def worlds(self, board: PlanetBoard) -> list[int]:
        worlds, rest = [], board.squares
        for box in self.boxes:
            worlds.append(rest & grid.box(*box))
            rest &= ~worlds[-1]
        return worlds

    def planet_medals(self, planet: Planet) -> int:
        return self.medals * sum(not world & ~planet.covered for world in self.worlds(planet.board))

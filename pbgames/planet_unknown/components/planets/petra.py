"""Petra: currents that count as energy until they are built on."""

from msgspec.structs import replace

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.terrain import INDEX


class Currents(Ability, frozen=True, tag="currents"):
    rule = "planet.currents"
    scores = True

    def counted(self, planet: Planet) -> Planet:
        open_currents = planet.board.marked("+@") & ~planet.covered
        terrain = list(planet.terrain)
        terrain[INDEX["energy"]] |= open_currents
        return replace(planet, covered=planet.covered | open_currents, terrain=tuple(terrain))

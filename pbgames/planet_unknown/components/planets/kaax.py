"""K'Aax: toxic ground, closed to rovers until it is built on."""

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.planet import Planet


class Toxic(Ability, frozen=True, tag="toxic"):
    rule = "planet.toxic"

    def barred(self, planet: Planet) -> int:
        return planet.board.marked("!") & ~planet.covered

"""Gaia: cities that score for being left alone."""

from pbgames.planet_unknown.components.abilities import Ability, Small
from pbgames.planet_unknown.components.planet import Planet


class Cities(Ability, frozen=True, tag="cities"):
    rule = "planet.cities"
    scores = True
    medals: Small = 2

    def planet_medals(self, planet: Planet) -> int:
        return self.medals * (planet.board.marked("G") & ~planet.covered).bit_count()

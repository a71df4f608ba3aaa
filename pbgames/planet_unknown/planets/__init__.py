"""The planets' own rules, one to a module. A pack names them in a planet's `abilities`."""

from pbgames.planet_unknown.planets.arashi import Ring
from pbgames.planet_unknown.planets.cerberus import Worlds
from pbgames.planet_unknown.planets.charybdis import Core
from pbgames.planet_unknown.planets.gaia import Cities
from pbgames.planet_unknown.planets.k273 import IceOrLand
from pbgames.planet_unknown.planets.kaax import Toxic
from pbgames.planet_unknown.planets.pajitnov import Sliding
from pbgames.planet_unknown.planets.persephone import Quadrants
from pbgames.planet_unknown.planets.petra import Currents
from pbgames.planet_unknown.planets.tartarus import Chasm

PlanetRule = (
    Ring | Worlds | Core | Cities | IceOrLand | Toxic | Sliding | Quadrants | Currents | Chasm
)
# The rule that gives each special letter of a planet's rows its meaning.
BY_LETTER = {"=": Ring, "x": Core, "G": Cities, "!": Toxic, "+": Currents, "@": Currents}

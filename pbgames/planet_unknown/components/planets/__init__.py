"""The planets' own rules, one to a module. A pack names them in a planet's `abilities`."""

from pbgames.planet_unknown.components.planets.arashi import Ring
from pbgames.planet_unknown.components.planets.cerberus import Worlds
from pbgames.planet_unknown.components.planets.charybdis import Core
from pbgames.planet_unknown.components.planets.gaia import Cities
from pbgames.planet_unknown.components.planets.k273 import IceOrLand
from pbgames.planet_unknown.components.planets.kaax import Toxic
from pbgames.planet_unknown.components.planets.pajitnov import Sliding
from pbgames.planet_unknown.components.planets.persephone import Quadrants
from pbgames.planet_unknown.components.planets.petra import Currents
from pbgames.planet_unknown.components.planets.tartarus import Chasm

PlanetRule = (
    Ring | Worlds | Core | Cities | IceOrLand | Toxic | Sliding | Quadrants | Currents | Chasm
)
# The rule that gives each special letter of a planet's rows its meaning.
BY_LETTER = {"=": Ring, "x": Core, "G": Cities, "!": Toxic, "+": Currents, "@": Currents}

"""Planet Unknown. `pbgames.load("planet-unknown")` plays it; these read and make planets."""

from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.planet_boards import new_planet
from pbgames.planet_unknown.components.tiles import Tile

__all__ = ["Planet", "Tile", "new_planet"]

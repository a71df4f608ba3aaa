"""Planet Unknown. `pbgames.load("planet-unknown")` plays it; these read a real table's planet."""

from pbgames.planet_unknown.planet import Planet
from pbgames.planet_unknown.tiles import Tile

__all__ = ["Planet", "Tile"]

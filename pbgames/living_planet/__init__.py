"""Living Planet. `pbgames.load("living-planet")` plays it; a `Scenario` sets up a planet."""

from pbgames.living_planet.scenario import Scenario

__all__ = ["Scenario"]

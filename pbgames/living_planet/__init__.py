"""Living Planet. `pbgames.load("living-planet")` plays it; a `Scenario` sets up a planet."""

from pbgames.living_planet.campaign.campaign import Campaign
from pbgames.living_planet.campaign.ranking import handicaps, trophies
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.components.scenario import Scenario

__all__ = ["Blueprint", "Campaign", "Scenario", "handicaps", "trophies"]

"""Escape Velocity. `pbgames.load("escape-velocity")` plays it; a `Planner` finds routes in it."""

from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.planner import Leg, Period, Planner, Route

__all__ = ["Leg", "Period", "Planner", "Route", "Space"]

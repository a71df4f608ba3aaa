"""The board of Escape Velocity, and an orrery for exploring its orbits."""

from pbwidgets.boards.escape_velocity.orrery import Orrery
from pbwidgets.boards.escape_velocity.periods import PeriodChart

__all__ = ["Orrery", "PeriodChart"]

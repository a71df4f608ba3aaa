"""The screen of SAGS: the four charts, and the set-up sheet for a real table."""

from pbwidgets.boards.living_planet.sags.explorer import SagsCharts
from pbwidgets.boards.living_planet.sags.sheet import setup_sheet

__all__ = ["SagsCharts", "setup_sheet"]

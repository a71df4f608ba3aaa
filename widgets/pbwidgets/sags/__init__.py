"""The screen of SAGS: the four charts, and the set-up sheet for a real table."""

from pbwidgets.sags.explorer import SagsCharts
from pbwidgets.sags.sheet import setup_sheet

__all__ = ["SagsCharts", "setup_sheet"]

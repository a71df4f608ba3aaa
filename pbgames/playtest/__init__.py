"""Evidence about a rule change: bots play many games, and the figures come with intervals."""

from pbgames.playtest.experiments import compare, simulate, sweep
from pbgames.playtest.replaying import Replay, replay
from pbgames.playtest.reports import Comparison, Report, Sweep, open_report
from pbgames.playtest.statistics import Difference, Estimate

__all__ = [
    "Comparison",
    "Difference",
    "Estimate",
    "Replay",
    "Report",
    "Sweep",
    "compare",
    "open_report",
    "replay",
    "simulate",
    "sweep",
]

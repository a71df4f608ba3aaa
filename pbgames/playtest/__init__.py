"""Evidence about a rule change: bots play many games, and the figures come with intervals."""

from pbgames.playtest.duels import Duel, duel
from pbgames.playtest.experiments import compare, simulate, sweep
from pbgames.playtest.questions import each_round
from pbgames.playtest.replaying import Replay, replay
from pbgames.playtest.reports import Comparison, Report, Sweep, open_report
from pbgames.playtest.statistics import Difference, Estimate

__all__ = [
    "Comparison",
    "Difference",
    "Duel",
    "Estimate",
    "Replay",
    "Report",
    "Sweep",
    "compare",
    "duel",
    "each_round",
    "open_report",
    "replay",
    "simulate",
    "sweep",
]

"""Evidence about a rule change: bots play many games, and the figures come with intervals."""

from pbgames.playtest.duels import Duel, duel
from pbgames.playtest.experiments import compare, simulate, sweep
from pbgames.playtest.people import compare_people
from pbgames.playtest.questions import each_round
from pbgames.playtest.replaying import Replay, replay
from pbgames.playtest.reports import Comparison, Report, Sweep, open_report
from pbgames.playtest.reviewing.conduct import review
from pbgames.playtest.reviewing.reviews import Finding, Review, open_review
from pbgames.playtest.statistics import Difference, Estimate
from pbgames.playtest.tuning.planets import find_planets
from pbgames.playtest.tuning.tunings import Tuning, tune

__all__ = [
    "Comparison",
    "Difference",
    "Duel",
    "Estimate",
    "Finding",
    "Replay",
    "Report",
    "Review",
    "Sweep",
    "Tuning",
    "compare",
    "compare_people",
    "duel",
    "each_round",
    "find_planets",
    "open_report",
    "open_review",
    "replay",
    "review",
    "simulate",
    "sweep",
    "tune",
]

"""Living Planet for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.living_planet.lessons import industria, sags, survival, turn
from pbgames.living_planet.lessons.page import reference

__all__ = ["EXERCISES", "STATED", "reference"]

EXERCISES = (
    *(turn.points, turn.cards, turn.order, turn.move, turn.explore, turn.construct, turn.trade),
    *(survival.cataclysm, survival.recover, survival.fate, survival.leader),
    *(industria.pipeline, industria.refinery, industria.deal, industria.salt),
    *(sags.draft, sags.frames, sags.condition),
)

# For each overridable rule, how the lines of the page that state it begin.
STATED = {
    "production.factory": ("3. Production",),
    "move.step": ("Move",),
    "explore.landscape": ("Explore",),
    "construct.square": ("Construct",),
    "construct.cost": ("Construct",),
    "trade.price": ("Trade",),
    "action.subvention": ("Subvention",),
    "pipeline.ends": ("Pipeline", "Connect"),
    "end.turns": ("The end",),
    "score.money": ("Most VP wins",),
    "score.buildings": ("Most VP wins",),
    "score.motorized": ("Most VP wins",),
}

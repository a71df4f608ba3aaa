"""Living Planet for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.living_planet.lessons import industria, sags, survival, turn
from pbgames.living_planet.lessons.page import reference

__all__ = ["EXERCISES", "reference"]

EXERCISES = (
    *(turn.points, turn.cards, turn.order, turn.move, turn.explore, turn.construct, turn.trade),
    *(survival.cataclysm, survival.recover, survival.fate, survival.leader),
    *(industria.pipeline, industria.refinery, industria.deal, industria.salt),
    *(sags.draft, sags.frames, sags.condition),
)

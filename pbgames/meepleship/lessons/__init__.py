"""Meepleship from Mars for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.meepleship.lessons import exercises as each
from pbgames.meepleship.lessons.page import reference

__all__ = ["EXERCISES", "reference"]

EXERCISES = (
    each.move,
    each.meeple_roll,
    each.fight_first,
    each.invasion,
    each.locks,
    each.search,
    each.luck,
    each.laser,
    each.timer,
    each.earth,
)

"""Meepleship from Mars for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.meepleship.lessons import exercises as each
from pbgames.meepleship.lessons.page import reference

__all__ = ["EXERCISES", "STATED", "reference"]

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

# For each overridable rule, how the lines of the page that state it begin.
STATED = {
    "move.adjacent": ("Move",),
    "search.area": ("Search",),
    "activate.room": ("Activate",),
    "board.saucer": ("Board", "Win"),
    "turn.cost": (
        "Move",
        "Fight (",
        "Search",
        "Activate",
        "Board",
        "Discard a Set-Back",
        "Teleport Tech",
    ),
    "move.lock": ("Move",),
    "roll.meeples": ("Meeple Roll",),
    "fight.destroyed": ("Fight:", "00 in a Fight", "10 in a Fight"),
    "fight.probed": ("10 in a Fight",),
    "fight.tech": ("Fight:", "00 in a Fight"),
    "penalty.area": ("A turn ends among",),
    "invasion.alert": ("Mars reaches",),
    "invasion.clock": ("The invasion clock",),
    "end.aliens": ("Lose",),
    "score.tech": ("Points",),
    "score.cards": ("Points",),
    "score.set-backs": ("Points",),
}

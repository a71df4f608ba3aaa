"""Escape Velocity for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.escape_velocity.lessons import business, flying, industry
from pbgames.escape_velocity.lessons.page import reference

__all__ = ["EXERCISES", "STATED", "reference"]

EXERCISES = (
    business.fare,
    business.two_cards,
    business.subsidy,
    business.mine,
    business.fuel,
    business.market,
    flying.intercept,
    flying.drive,
    flying.assist,
    industry.build,
    industry.orbital,
    industry.claim,
    business.shares,
    industry.last_round,
)

# For each overridable rule, how the lines of the page that state it begin.
STATED = {
    "equipment.ability": (),
    "mine.cost": ("2 Survey",),
    "build.development": ("4 Build",),
    "build.site": ("4 Build",),
    "launch.ticket": ("5 Launch",),
    "launch.fuel": ("5 Launch",),
    "launch.cargo": ("5 Launch",),
    "shuttle.buy": ("Rebuild",),
    "market.sell": ("Sell:",),
    "colonist.deliver": ("Deliver",),
    "move.drive": ("Shuttles",),
    "production.equipment": ("Production",),
    "end.trigger": ("The end",),
    "score.stock": ("Win",),
    "score.mortgages": ("Win",),
}

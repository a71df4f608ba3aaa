"""Escape Velocity for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.escape_velocity.lessons import business, flying, industry
from pbgames.escape_velocity.lessons.page import reference

__all__ = ["EXERCISES", "reference"]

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

"""Escape Velocity's novice, heuristic and expert."""

from pbgames.core.judging.strategy import Strategy
from pbgames.escape_velocity.bot.heuristic import decide
from pbgames.escape_velocity.bot.prospects import prospects
from pbgames.escape_velocity.bot.weights import EscapeVelocityWeights

_GUESS = EscapeVelocityWeights(
    plans=1,
    packs=1,
    offers=0.4,
    envy=0.25,
    order_bid=4,
    shuttle_round=1.2,
    lost_fares=4,
    refit=2,
    first_pick=0.6,
    front=2,
    survey=1.1,
    launch=0.7,
    fresh_cubes=0.1,
    research=1,
    build=1,
    spare_card=5,
    spare_cube=11,
)
# It sees this turn's cash: not what equipment will earn, a shuttle's time, or who launches first.
_CARELESS = EscapeVelocityWeights(foresight=0, shuttle_round=0, lost_fares=0, first_pick=0)

STRATEGY = Strategy(decide, guess=_GUESS, careless=_CARELESS, prospects=prospects)

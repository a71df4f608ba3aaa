"""Living Planet's novice, heuristic and expert."""

import math

from pbgames.core.judging.strategy import Strategy
from pbgames.living_planet.bot.heuristic import decide
from pbgames.living_planet.bot.judge import Judge
from pbgames.living_planet.bot.standing import HIT
from pbgames.living_planet.bot.values import GOAL
from pbgames.living_planet.bot.weights import HEURISTIC, LivingPlanetWeights
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import scoring
from pbgames.living_planet.rules.action_phase import acting

_ACTION = 5.0  # In MC.
_IN_HAND = 0.7  # The share of its price that a cube is worth while it can still be sold.


def _prospects(state: Position, seat: int) -> float:
    """Cubes, income, units, chips, a token and actions, and the money that is short of a point."""
    judge = Judge(state, seat, HEURISTIC)
    turns, per_point = judge.turns, state.game.pack.points.money_per_point
    unscored = state.money(seat) % per_point if judge.point else state.money(seat)
    worth: float = judge.coin * unscored
    if not state.ending and (turns or judge.may_trade):
        cubes = sum(judge.screen[r] * judge.sale_price(r) for r in state.prices)
        worth += _IN_HAND * judge.solvency * cubes
    for site, (_, number, entry) in judge.own.items():
        hits = judge.hits(judge.hexagon_of(site), "", judge.ground(site))
        worth += judge.income(entry, number) / (1 + hits / 3)
        worth += judge.unless_last_turn(HIT) * (site in state.chips)
    crew = sum(1 if unit.active else 0.4 for unit in state.units[seat].values())
    worth += HEURISTIC.crew * turns * math.sqrt(crew) + min(turns, HIT) * (seat in state.fate)
    if state.phase in ("production", "actions") and state.colour == seat:
        worth += _ACTION * max(0, acting.actions_left(state))
    worth -= GOAL * len(scoring.missing(state, seat))
    return worth / (judge.point or per_point)


# A weight that counts only for a planner has its guess as its default.
GUESS = LivingPlanetWeights(
    plans=1,
    haggles=1,
    spite=0.4,
    stakes=0.25,
    alert=1,
    frailty=1.8,
    upkeep=5.3,
    shield_later=0.5,
    shield_hope=0.4,
    wary=0.5,
    guard=0.15,
    base=0.3,
    forecast=0.8,
    waste=0.3,
    errand=0.6,
    labour=3,
    plot=0.2,
    explore=0.7,
    sated=0.5,
    travel=0.95,
    dread=0.55,
    recruit=2.6,
    die=3,
    shift=0.5,
    die_kept=1,
    token=2,
    token_kept=5.7,
    hunger=0.5,
    thrift=1.3,
)

STRATEGY = Strategy(
    decide,
    guess=GUESS,
    # It minds neither cataclysms nor rivals, sells at once, and underrates a Factory's income.
    careless=LivingPlanetWeights(fear=0, spite=-0.5, patience=0, income=0.5, token=0),
    prospects=_prospects,
    point=0.01,
)

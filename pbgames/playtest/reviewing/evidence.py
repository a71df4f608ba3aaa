"""How a review weighs what it sees: tests, sizes, and whether a second bot agrees."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import TypeVar

from pbgames.playtest.statistics import ALPHA, Estimate, holm, mean_of

K = TypeVar("K")

# Six chapters test something, and share the chance of a false alarm.
CHAPTER_ALPHA = ALPHA / 6
_NEARLY_NEVER = 0.002


def clear(tests: Mapping[K, float]) -> list[K]:
    """Those of one chapter's tests that stand, given each one's p."""
    keys = list(tests)
    return [keys[at] for at in sorted(holm(list(tests.values()), CHAPTER_ALPHA))]


def p_of_share(values: Sequence[float], even: float) -> float:
    """The exact binomial test. A part of a win is rounded towards the even share."""
    from scipy.special import bdtr, bdtrc

    wins, games = round(math.fsum(values), 6), len(values)
    fewer, more = bdtr(math.ceil(wins), games, even), bdtrc(math.floor(wins) - 1, games, even)
    return min(1.0, 2 * float(min(fewer, more))) if games else 1.0


def p_beyond(wins: Sequence[float], even: Estimate, sign: int) -> float:
    """The same, one-sided: above the even share's interval, or with a `sign` of -1 below it."""
    level = even.high if sign > 0 else even.low
    is_beyond = sign * (math.fsum(wins) - level * len(wins)) > 0
    return p_of_share(wins, level) / 2 if is_beyond else 1.0


def p_above(values: Sequence[float], level: float) -> float:
    """Student's test, one-sided. However alike, a few values may all fall one way by chance."""
    from scipy.special import stdtr

    least, mean = 0.5 ** sum(value != level for value in values), mean_of(values)
    if len(values) < 2 or mean.estimate <= level:
        return 1.0
    error = error_of(values)
    p = float(stdtr(len(values) - 1, (level - mean.estimate) / error)) if error else 0.0
    return max(p, least)


def error_of(values: Sequence[float]) -> float:
    return spread_of(values) / math.sqrt(len(values))


def spread_of(values: Sequence[float]) -> float:
    mean = math.fsum(values) / max(len(values), 1)
    return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1))


def nearest(found: Estimate, level: float) -> float:
    """The point of an interval that is nearest a level. Sizes rest on it, so luck adds little."""
    return min(max(level, found.low), found.high)


def size_of_lead(spreads: float) -> float:
    """From 0 to 1, for an edge of so many standard deviations. At two players it is the winning
    share less the losing share."""
    return 2 * NormalDist().cdf(abs(spreads)) - 1


def size_of_wins(wins: float, even: float) -> float:
    """That of the lead which would bring such a share of wins."""
    low, high = _NEARLY_NEVER, 1 - _NEARLY_NEVER
    own, usual = (NormalDist().inv_cdf(min(max(share, low), high)) for share in (wins, even))
    return size_of_lead(own - usual)


def agreement(
    first: Estimate, second: Estimate | None, level: float, second_level: float | None = None
) -> bool | None:
    """True if the second is clearly on the same side of its level. False if it is not, and clearly
    falls short of the first. None if its games cannot tell."""
    if second is None or second.games < 2:
        return None
    sign = 1 if first.estimate > level else -1
    own = level if second_level is None else second_level
    least, most = sorted(sign * (end - own) for end in (second.low, second.high))
    if least > 0:
        return True
    return False if most < min(sign * (end - level) for end in (first.low, first.high)) else None


def is_alike(first: Estimate, second: Estimate) -> bool:
    """Whether the 95% interval of their difference holds 0."""
    lower, upper = sorted((first, second), key=lambda each: each.estimate)
    reach = math.hypot(lower.high - lower.estimate, upper.estimate - upper.low)
    return upper.estimate - lower.estimate <= reach


def said(found: Estimate) -> str:
    """A review also speaks of points of score, so it spells out which these are."""
    return str(found).replace("points", "percentage points")

"""95% intervals, paired tests, and allowing for many tests at once.

Means have Student's interval. Shares have Agresti and Coull's, and their paired differences Bonett
and Price's: both add a few imagined games, and so keep their coverage near 0 and 1.
"""

import dataclasses
import math
import numbers
from collections.abc import Sequence
from statistics import NormalDist, fmean

from pbgames.core.errors import Error

ALPHA = 0.05
FEW_GAMES = 30  # With fewer, only a large effect can show.


@dataclasses.dataclass(frozen=True)
class Estimate:
    """A mean over `games` games, with its 95% interval. A `share` runs from 0 to 1."""

    estimate: float
    low: float
    high: float
    games: int
    share: bool = False

    def __post_init__(self) -> None:
        for name in ("estimate", "low", "high", "games"):
            _check_number(name, getattr(self, name))

    def figure(self, value: float) -> str:
        """A value on this estimate's scale, as text."""
        _check_number("value", value)
        return f"{value:z.{self._places}{'%' if self.share else 'f'}}"

    @property
    def _places(self) -> int:
        """Enough decimals to tell the ends of the interval apart."""
        width = (self.high - self.low) * (100 if self.share else 1)
        return 2 if 0 < width < 0.5 else 0 if width >= (5 if self.share else 10) else 1

    def __str__(self) -> str:
        if not self.games:
            return "no games"
        if not math.isfinite(self.low):
            return f"{self.figure(self.estimate)} (one game)"
        return f"{self.figure(self.estimate)} ({self.figure(self.low)} to {self.figure(self.high)})"


@dataclasses.dataclass(frozen=True)
class Difference(Estimate):
    """The variant less the base, over pairs of games with the same seed.

    `p` is for this measure alone. `clear` allows for all the measures that were tested.
    `too_few` says that it is not clear for want of games, however large it may be.
    """

    p: float = 1.0
    clear: bool = False
    too_few: bool = False

    def figure(self, value: float) -> str:
        _check_number("value", value)
        return f"{value * (100 if self.share else 1):+z.{self._places}f}"

    def __str__(self) -> str:
        text = super().__str__()
        return text.replace(" (", " points (") if self.share else text


def mean_of(values: Sequence[float]) -> Estimate:
    if not values:
        return Estimate(math.nan, math.nan, math.nan, 0)
    mean, games = fmean(values), len(values)
    reach = _student(games) * _spread(values) / math.sqrt(games - 1) if games > 1 else math.inf
    return Estimate(mean, mean - reach, mean + reach, games)


def share_of(values: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """Each value is from 0 to 1: a win shared by two counts a half."""
    if not values:
        return Estimate(math.nan, math.nan, math.nan, 0, share=True)
    z = NormalDist().inv_cdf(1 - alpha / 2)
    centre, error = _padded(values, (0, 1), z * z / 2)
    low, high = max(0.0, centre - z * error), min(1.0, centre + z * error)
    return Estimate(fmean(values), low, high, len(values), share=True)


def difference_of(changes: Sequence[float], share: bool) -> Difference:
    """From each pair's variant less its base."""
    games, moved = len(changes), sum(change != 0 for change in changes)
    if not games:
        return Difference(math.nan, math.nan, math.nan, 0, share, too_few=True)
    mean = fmean(changes)
    if share:
        centre, error = _padded(changes, (-1, 1), 1)
        reach = NormalDist().inv_cdf(1 - ALPHA / 2) * error
        low, high = max(-1.0, centre - reach), min(1.0, centre + reach)
        p = 2 * NormalDist().cdf(-abs(centre) / error)
    else:
        from scipy.special import stdtr

        interval, spread = mean_of(changes), _spread(changes)
        low, high = interval.low, interval.high
        t = abs(mean) * math.sqrt(games - 1) / spread if spread else math.inf
        p = 2 * float(stdtr(games - 1, -t)) if spread else 0.0
    # However alike they are, so few pairs could all fall one way by chance this often.
    least = min(1.0, 2.0 ** (1 - moved))
    too_few = moved > 0 and (games < FEW_GAMES or p < min(least, ALPHA))
    return Difference(mean, low, high, games, share, max(p, least), too_few=too_few)


def judged(differences: Sequence[Difference]) -> list[Difference]:
    """The same, with `clear` set by Holm's method. One that never moved was never a test."""
    tested = [at for at, d in enumerate(differences) if d.p < 1 or d.estimate]
    verdicts = list(differences)
    for at in (tested[test] for test in holm([differences[at].p for at in tested], ALPHA)):
        verdicts[at] = dataclasses.replace(differences[at], clear=True, too_few=False)
    return verdicts


def holm(tests: Sequence[float], alpha: float) -> list[int]:
    """Which of these p-values stand, if the chance that any does so by luck is to be `alpha`."""
    standing: list[int] = []
    for at in sorted(range(len(tests)), key=tests.__getitem__):
        if tests[at] > alpha / (len(tests) - len(standing)):
            break
        standing.append(at)
    return standing


def _check_number(name: str, value: object) -> None:
    if not isinstance(value, numbers.Real):
        raise Error(f"{name} must be a number, not {value!r}.")


def _padded(values: Sequence[float], ends: tuple[int, int], each: float) -> tuple[float, float]:
    """The mean and its standard error, with `each` imagined games at both ends of the scale."""
    games = len(values) + 2 * each
    mean = (math.fsum(values) + each * sum(ends)) / games
    square = (math.fsum(v * v for v in values) + each * sum(end * end for end in ends)) / games
    return mean, math.sqrt((square - mean * mean) / games)


def _spread(values: Sequence[float]) -> float:
    mean = fmean(values)
    return math.sqrt(fmean([(value - mean) ** 2 for value in values]))


def _student(games: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(games - 1, 1 - ALPHA / 2))

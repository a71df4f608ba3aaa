"""Intervals cover known answers about 95% of the time, and false alarms stay rare."""

import itertools
import math
from random import Random

import pytest

from pbgames.playtest import compare
from pbgames.playtest.statistics import Difference, difference_of, judged, mean_of, share_of


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def chance_of_reaching(target, rounds):
    """In a round of the toy, two fair bids give 0 or 1 each, and the die gives 2 once in four."""
    one = [(a + b + pips, odds / 4) for a in (0, 1) for b in (0, 1) for pips, odds in DIE]
    games = itertools.product(one, repeat=rounds)
    return sum(math.prod(p for _, p in g) for g in games if sum(c for c, _ in g) >= target)


DIE = ((1, 0.75), (2, 0.25))


def test_intervals_cover_the_toys_known_answers(toy):
    base = toy.variant(rounds=1, pack={"target": 4})
    runs = [
        compare(base, base.variant(rounds=2), games=30, bots="random", seed=s) for s in range(200)
    ]
    each_round, wins = (1 + 1.25) / 2, [chance_of_reaching(4, rounds) for rounds in (1, 2)]
    known = [
        ([run.variant.measures["score"] for run in runs], 2 * each_round),
        ([run.differences["score"] for run in runs], each_round),
        ([run.variant.measures["team wins"] for run in runs], wins[1]),
        ([run.differences["team wins"] for run in runs], wins[1] - wins[0]),
    ]
    for estimates, truth in known:
        # Three standard errors round 95%, for 200 runs.
        assert 0.90 <= sum(covers(e, truth) for e in estimates) / len(runs) <= 0.995


@pytest.mark.parametrize("games", [10, 50, 400])
def test_a_share_is_covered_even_near_none_or_all(games):
    intervals = [share_of([1] * hits + [0] * (games - hits)) for hits in range(games + 1)]
    for rate in (0.0004, 0.003, 0.017, 0.05, 0.2, 0.5, 0.9, 0.99, 0.9996):
        coverage = sum(
            math.comb(games, hits) * rate**hits * (1 - rate) ** (games - hits)
            for hits, interval in enumerate(intervals)
            if covers(interval, rate)
        )
        assert coverage >= 0.92, rate  # No interval for counts is exactly 95% at every rate.


@pytest.mark.parametrize(
    ("up", "down"), [(0.002, 0), (0.03, 0), (0.05, 0.01), (0.3, 0.2), (0.9, 0)]
)
def test_a_paired_share_is_covered_even_when_few_pairs_differ(up, down):
    games, coverage = 40, 0
    for ups, downs in itertools.product(range(games + 1), repeat=2):
        if (same := games - ups - downs) >= 0:
            ways = math.comb(games, ups) * math.comb(games - ups, downs)
            interval = difference_of([1] * ups + [-1] * downs + [0] * same, share=True)
            coverage += covers(interval, up - down) * (
                ways * up**ups * down**downs * (1 - up - down) ** same
            )
    assert coverage >= 0.93


def test_a_mean_has_students_interval():
    mean = mean_of([1, 2, 3, 4, 5])  # The standard error is √0.5, and t is 2.776 for 4 degrees.
    assert (mean.low, mean.high) == pytest.approx((3 - 1.963, 3 + 1.963), abs=1e-3)
    assert str(mean_of([2])) == "2 (one game)" and str(mean_of([])) == "no games"


def test_twenty_idle_measures_seldom_raise_an_alarm():
    rng, alarms = Random(1), 0
    for _ in range(200):
        noise = [difference_of([rng.gauss() for _ in range(15)], False) for _ in range(20)]
        alarms += any(difference.clear for difference in judged(noise))
    assert alarms <= 20  # Tested one by one, about 128 would.


def test_a_few_pairs_that_all_move_one_way_are_too_few_and_noise_in_many_is_not():
    few, noise = judged([difference_of(c, False) for c in ([9] * 5 + [0] * 35, [1, -1] * 20)])
    assert (few.clear, few.too_few, noise.clear, noise.too_few) == (False, True, False, False)


def test_holm_steps_down_and_three_pairs_prove_nothing():
    found = judged([Difference(1, 0, 2, 99, p=p) for p in (0.03, 0.012, 0.016, 0.04)])
    assert [difference.clear for difference in found] == [False, True, True, False]
    assert not judged([difference_of([5, 5, 5], False)])[0].clear

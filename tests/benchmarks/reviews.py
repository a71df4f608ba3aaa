"""How well and how fast a review works.

python -m tests.benchmarks.reviews alarms [--reviews 400]   false alarms on a fair toy game
python -m tests.benchmarks.reviews planted [NAME ...]       the real games, each with a fault
python -m tests.benchmarks.reviews time [GAME:PLAYERS ...]  with the defaults
"""

import argparse
import time
from collections import Counter

import joblib

import pbgames
from pbgames.playtest import review
from pbgames.playtest.statistics import share_of
from tests.playtest import planted
from tests.playtest.bazaar import Bazaar, dawdler

TIMED = (
    *("planet-unknown:2", "planet-unknown:4", "living-planet:2", "living-planet:4"),
    *("escape-velocity:3", "escape-velocity:5", "meepleship:2"),
)


def _alarms(seed):
    game = Bazaar(players=2 + seed % 3)
    found = review(game, games=300, seed=seed, second=dawdler, workers=1, progress=False)
    return [finding.kind for finding in found.findings]


def alarms(arguments):
    seeds = range(arguments.seed, arguments.seed + arguments.reviews)
    raised = joblib.Parallel(-1)(map(joblib.delayed(_alarms), seeds))
    print(f"{share_of(list(map(bool, raised)))} of {len(raised)} reviews raised an alarm.")
    print(dict(Counter(kind for kinds in raised for kind in kinds)))


def faults(arguments):
    for plant in planted.EVERY:
        if plant.__name__ in (arguments.names or [plant.__name__]):
            game, *expected = plant()
            findings = _timed(plant.__name__, game, arguments.seed).findings
            ranks = [at for at, f in enumerate(findings, 1) if [f.kind, f.subject] == expected]
            print(f"  It is finding {ranks[0] if ranks else 'none'} of {len(findings)}.")
            for finding in findings[:3]:
                print(f"  {finding.size:.2f} {finding}", flush=True)


def times(arguments):
    for name in arguments.names or TIMED:
        game, players = name.split(":")
        print(_timed(name, pbgames.load(game, players=int(players)), arguments.seed), flush=True)


def _timed(name, game, seed):
    began = time.monotonic()
    found = review(game, seed=seed, progress=False)
    print(f"{name}: {time.monotonic() - began:.0f} s, {found._reviewed.played} games")
    return found


if __name__ == "__main__":
    runs = {"alarms": alarms, "planted": faults, "time": times}
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=runs)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--reviews", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    runs[arguments.what](arguments)

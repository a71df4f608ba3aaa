"""How a playtest scales: two workers against one, and ten times the games.

Both are ratios of wall time, so run it on a quiet machine with two cores or more. The time that a
run takes to start its workers is left out, and shown by itself. Each figure is a median of three.

    python -m tests.benchmarks.scaling [GAME ...]
"""

import statistics
import sys
import time

import pbgames
from pbgames.playtest import simulate

SECONDS, REPEATS = 6.0, 3  # The large run takes about this long on one worker.


def timed(game, games, workers, seed):
    began = time.perf_counter()
    report = simulate(game, games=games, workers=workers, seed=seed, progress=False)
    assert report.summary and not report.cancelled
    return time.perf_counter() - began


def main(game_ids):
    print(f"{'':18}{'games':>7}{'2 workers / 1':>15}{'10x games / 1x':>16}{'start, s':>10}")
    for game in map(pbgames.load, game_ids):
        timed(game, 10, 1, seed=0)
        start = min(timed(game.variant(max_rounds=1), 2, 2, seed=0) for _ in range(REPEATS))
        small = max(5, round(SECONDS / timed(game, 10, 1, seed=-1)))
        speedups, growths = [], []
        for repeat in range(1, REPEATS + 1):
            # Each run on one worker has its own seed, or the bots' caches would flatter the second.
            few = timed(game, small, 1, seed=-1 - repeat)
            many = timed(game, 10 * small, 1, seed=repeat)
            speedups.append(many / (timed(game, 10 * small, 2, seed=repeat) - start))
            growths.append(many / few)
        speedup, growth = map(statistics.median, (speedups, growths))
        print(f"{game.id:18}{10 * small:7}{speedup:15.2f}{growth:16.2f}{start:10.2f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or pbgames.games())

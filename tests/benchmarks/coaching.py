"""How long "Review my game" takes, and what it finds in a novice's game against the heuristic.

python -m tests.benchmarks.coaching [GAME ...]
"""

import sys
import time
from random import Random

import pbgames
from pbgames.bots import play_out
from pbgames.lessons.coaching import coach


def main(games):
    for game in games:
        match = pbgames.load(game).new_match(Random().randrange(1000))
        play_out(match, ["novice", "heuristic"])
        began = time.monotonic()
        found = coach(match.line(), 0, workers=-1, progress=False)
        clear = sum(slip.cost.clear for slip in found.slips)
        print(
            f"{game}, seed {match.seed}: {time.monotonic() - began:.0f} s; {found.differed} of "
            f"{found.decisions} decisions differ; {len(found.slips)} listed, {clear} clear",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or pbgames.games())

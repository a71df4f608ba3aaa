"""The novice and the expert beside the heuristic: strength, and CPU as a ratio in the same run.

python -m tests.benchmarks.ladder [GAME ...] [--games 400] [--seed 2027] [--bots novice expert]
"""

import argparse
import time

import pbgames
from pbgames.bots import play_on
from pbgames.playtest import duel, simulate
from pbgames.playtest.statistics import share_of

CONTESTS = [
    ("planet-unknown", {"players": 2}),
    ("planet-unknown", {"players": 1}),
    ("living-planet", {"players": 2}),
    ("escape-velocity", {"players": 2}),
    ("meepleship", {"players": 2, "invasion_clock": True}),
]
TIMED_SECONDS = 1.5


def cost(game, bot):
    """Whole games on the same seeds, in turn with the heuristic's, after a few to fill caches."""
    spent, seed = {bot: 0.0, "heuristic": 0.0}, -3
    while spent["heuristic"] < TIMED_SECONDS:
        for each in spent:
            began = time.process_time()
            play_on(game.initial_state(), each, seed=seed)
            spent[each] += (time.process_time() - began) * (seed >= 0)
        seed += 1
    return spent[bot] / spent["heuristic"]


def wins(game, bot, how):
    if game.options.players > 1 and not game.initial_state().cooperative:
        found = duel(game, bot, "heuristic", **how)
        assert not found.problems, found
        return f"{found.wins} against the heuristic"
    own, usual = (simulate(game, bots=each, **how) for each in (bot, "heuristic"))
    assert not own.problems, own
    won = [share_of([bool(row.winners) for row in each._rows]) for each in (own, usual)]
    return f"{won[0]}, and the heuristic {won[1]}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", default=pbgames.games(), metavar="GAME")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--bots", nargs="+", default=["novice", "expert"])
    asked = parser.parse_args()
    how = {"games": asked.games, "seed": asked.seed, "workers": asked.workers, "progress": False}
    print("| Game | Bot | Wins | CPU |")
    for game_id, options in CONTESTS:
        for bot in asked.bots if game_id in asked.ids else ():
            game = pbgames.load(game_id, **options)
            print(
                f"| {game!r} | {bot} | {wins(game, bot, how)} | {cost(game, bot):.1f} |", flush=True
            )


if __name__ == "__main__":
    main()

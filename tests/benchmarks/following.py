"""How much of each source of points a bot gathers: by the book, as a loss and as a prize.

python -m tests.benchmarks.following [GAME ...] [--games 30] [--seed 1000] [--bot heuristic]
"""

import argparse

import pbgames
from tests.bots.sources import gathered, sources_of


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", default=pbgames.games(), metavar="GAME")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--bot", default="heuristic")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    print("| Game | Source | Book | As a loss | As a prize |")
    for game_id in asked.ids:
        for source in sources_of(game_id):
            book, loss, prize = (
                gathered(game_id, source, times, seeds, asked.bot)
                for times in (None, source.loss, source.prize)
            )
            print(
                f"| {pbgames.load(game_id).title} | `{source.rule}` | {book:.1f} "
                f"| {loss:.1f} (times {source.loss}) | {prize:.1f} (times {source.prize}) |",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""How often `compare_people` names the right bot, when the group is one of the bots.

    python -m tests.benchmarks.people [GAME ...]

Each bot plays 100 two-player games as itself, and 100 more on a fresh seed as "people". Groups of
a few games are drawn from those, 100 times for each bot.
"""

import secrets
import sys
from random import Random

import pbgames
from pbgames.playtest import people

BOTS = ("random", "novice", "heuristic", "expert")
SIZES = (3, 10, 30)
DRAWS = 100


def measure(game):
    seed = secrets.randbelow(10**9)

    def games(seed):
        how = {"games": people.GAMES, "seed": seed, "workers": -1, "progress": False}
        found = {bot: people._played_by(game, [2], {**how, "bots": bot}) for bot in BOTS}
        return {bot: own for bot, own in found.items() if len(own) >= max(SIZES)}

    bots, groups, rng = games(seed), games(seed + 1), Random(seed)
    for size in SIZES:
        reports = [
            (bot, people.People(game, rng.sample(groups[bot], size), bots, [], seed))
            for bot in bots.keys() & groups.keys()
            for _ in range(DRAWS)
        ]
        named = sum(report.closest == bot for bot, report in reports) / len(reports)
        kept = sum(bot in report.possible for bot, report in reports) / len(reports)
        print(f"{game.title}, {size} games: closest {named:.0%}, possible {kept:.0%}", flush=True)


if __name__ == "__main__":
    for game_id in sys.argv[1:] or pbgames.games():
        measure(pbgames.load(game_id, players=2))

"""How often Industria's bank runs short, and whether the game is still worth playing.

python -m tests.benchmarks.bank [--games 200] [--seed 10000] [--pack FILE]
"""

import argparse
from statistics import mean

import pbgames
from tests.benchmarks.intervals import share
from tests.benchmarks.living_planet import play


def industria_buildings(state):
    """Those that were built, and still stand."""
    entries = [building.entry for building in state.buildings.values()]
    return sum(entry.set == "industria" and entry.copies > 0 for entry in entries)


def measure(bot, players, seeds, pack=None):
    game = pbgames.load("living-planet", scenario="industria", players=players, pack=pack)
    ends, rules = zip(*(play(game, [bot] * players, seed) for seed in seeds), strict=True)
    return (
        f"{bot}, {players} players:"
        f" the bank short in {share(sum(bool(used['bank.empty']) for used in rules), len(ends))},"
        f" {mean(score for state in ends for score in state.scores()):.1f} VP,"
        f" {mean(used['construct.cost'] for used in rules):.1f} buildings,"
        f" {mean(map(industria_buildings, ends)):.1f} of Industria's at the end,"
        f" {mean(used['pipeline.lay'] for used in rules):.1f} Pipelines"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=10_000, help="The first game's.")
    parser.add_argument("--pack", help="A file of other numbers to measure.")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.games)
    for bot in ("heuristic", "expert"):
        for players in (2, 3, 4):
            print(measure(bot, players, seeds, args.pack), flush=True)


if __name__ == "__main__":
    main()

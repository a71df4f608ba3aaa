"""Whether Escape Velocity's stand-in companies are even, and its equipment gets built.

python -m tests.benchmarks.companies [--games 1800] [--bot heuristic] [--seed N] [--pack FILE]
"""

import argparse

import pbgames
from pbgames.playtest import simulate

SEED = 2027  # The stand-in numbers were chosen on other seeds.


def built(design):
    return lambda state: any(card.design == design for p in state.players for card in p.equipment)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=1800)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--pack")
    asked = parser.parse_args()
    game = pbgames.load("escape-velocity", players=3, pack=asked.pack)
    designs = {entry.name: built(design) for design, entry in game.pack.equipment.items()}
    how = {"games": asked.games, "seed": asked.seed, "bots": asked.bot, "workers": -1}
    report = simulate(game, measures=designs, progress=False, **how)
    for name, estimate in report.measures.items():
        if name in designs or name.startswith("wins by company"):
            print(f"{name:45}{estimate}")


if __name__ == "__main__":
    main()

"""Whether Escape Velocity's stand-in companies are even, and its equipment is worth building.

python -m tests.benchmarks.companies [--games 1800] [--bot heuristic] [--trials 100] [--pack FILE]

A design's gain is what building it adds to its builder's final worth. Each trial goes back to the
start of a round in which a bot built it, and plays on twice with the same new luck: once as usual,
and once with that seat forbidden to build it. So it is net of the cards, cubes and turn spent.
Only the earliest builds are tried, a third of them at most: the question is whether it ever pays.
"""

import argparse
from collections import Counter, defaultdict
from statistics import fmean

import pbgames
from pbgames.authoring import Refusal
from pbgames.bots import play_on
from pbgames.playtest.statistics import mean_of, share_of

FIRST_SEED = 5_000_000  # The stand-in numbers were tuned on seeds below this one.


def play(game, bot, seed):
    """The last position, and for each design built its first builder and the round's start."""
    state, builds = game.initial_state(), {}
    play_on(state, bot, seed=seed, rounds=0)
    while state.to_act is not None:
        before = state.copy()
        play_on(state, bot, seed=seed * 100 + state.round, rounds=1)
        for seat, (old, new) in enumerate(zip(before.players, state.players, strict=True)):
            for design, _ in Counter(new.equipment) - Counter(old.equipment):
                builds.setdefault(design, (seat, before))
    return state, builds


def gain(start, builder, banned, bot, seed):
    def site(standard, state, seat, design, location):
        if (seat, design) == (builder, banned):
            return Refusal("build.site", "This trial is played without it.")
        return standard(state, seat, design, location)

    usual = start.copy()
    without = start.game.variant(overrides={"build.site": site}).state_from_dict(start.to_dict())
    for state in (usual, without):
        play_on(state, bot, seed=seed)
    return usual.scores()[builder] - without.scores()[builder]


def early_gains(design, builds, bot, seed, trials):
    """One figure for each of the earliest builds. If they are few, each is tried several times."""
    early = sorted(builds, key=lambda build: build[1].round)[: min(trials, -(-len(builds) // 3))]
    repeats = trials // max(len(early), 1)
    return [
        fmean(gain(start, seat, design, bot, seed + at * repeats + n) for n in range(repeats))
        for at, (seat, start) in enumerate(early)
    ]


def measure(game, bot, seeds):
    """Each company's share of the win in each of its games, and each design's builds."""
    wins, builds = defaultdict(list), defaultdict(list)
    for seed in seeds:
        state, built = play(game, bot, seed)
        winners = state.result().winners
        for seat, player in enumerate(state.players):
            wins[player.company].append((seat in winners) / len(winners))
        for design, build in built.items():
            builds[design].append(build)
    return wins, builds


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=1800)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--trials", type=int, default=100, help="for each design")
    parser.add_argument("--pack")
    asked = parser.parse_args()
    game = pbgames.load("escape-velocity", players=3, pack=asked.pack)
    wins, builds = measure(game, asked.bot, range(asked.seed, asked.seed + asked.games))
    print("| Company | Games | Wins |")
    for key, company in game.pack.companies.items():
        print(f"| {company.name} | {len(wins[key])} | {share_of(wins[key])} |")
    print("| Design | Built in | Gain when built early |")
    for key, design in game.pack.equipment.items():
        gains = early_gains(key, builds[key], asked.bot, asked.seed, asked.trials)
        share = len(builds[key]) / asked.games
        print(f"| {design.name} | {share:.1%} | {mean_of(gains) if gains else ''} |", flush=True)


if __name__ == "__main__":
    main()

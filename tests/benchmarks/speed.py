"""Random play beside Catanatron, as a ratio of decisions per CPU second in the same run.

A decision is one choice by a player, forced ones included: list the legal actions, pick one
uniformly, apply it, and see whether the game is over. Chance's steps and each game's set-up take
time but are not counted. Only whole games are timed.

    python -m tests.benchmarks.speed [GAME ...]
"""

import itertools
import platform
import statistics
import sys
import time
from random import Random

import catanatron

import pbgames

SECONDS, REPEATS = 2.0, 5


def catan(seed):
    game = catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed)
    game.play()
    return len(game.state.actions)


def ours(game):
    def play(seed):
        state, rng, decisions = game.initial_state(), Random(seed), 0
        while (actor := state.to_act) is not None:
            if actor == pbgames.CHANCE:
                outcomes, odds = zip(*state.chance_outcomes(), strict=True)
                state.apply(rng.choices(outcomes, odds)[0], trusted=True)
            else:
                state.apply(rng.choice(state.legal_actions()), trusted=True)
                decisions += 1
        return decisions

    return play


def rates(play):
    """Decisions, and games, per CPU second."""
    began, decisions = time.process_time(), 0
    for games in itertools.count(1):
        decisions += play(games)
        if (spent := time.process_time() - began) >= SECONDS:
            return decisions / spent, games / spent
    raise AssertionError


def main(game_ids):
    print(f"Python {platform.python_version()}, {platform.machine()}; medians of {REPEATS} pairs")
    print(f"{'':28}{'decisions/s':>12}{'games/s':>9}{'Catanatron':>12}{'ratio':>7}  range")
    catan(1)
    for game_id, players in itertools.product(game_ids, (2, 4)):
        play = ours(pbgames.load(game_id, players=players))
        play(0)
        pairs = [(*rates(play), rates(catan)[0]) for _ in range(REPEATS)]
        decisions, games, peer = map(statistics.median, zip(*pairs, strict=True))
        ratios = sorted(own / other for own, _, other in pairs)
        print(
            f"{f'{game_id}, {players} players':28}{decisions:12,.0f}{games:9.1f}{peer:12,.0f}"
            f"{statistics.median(ratios):7.2f}  {ratios[0]:.2f}-{ratios[-1]:.2f}"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or pbgames.games())

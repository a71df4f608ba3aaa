"""Every game beside Catanatron, as ratios of CPU time in the same run.

    python -m tests.benchmarks.speed [GAME ...] [--seconds 2] [--repeats 5]

docs/performance.md gives the method and the figures.
"""

import argparse
import itertools
import platform
import statistics
import time
from random import Random

import catanatron

import pbgames
from pbgames.bots import play_on

MID_GAMES = 9


def new_catan(seed):
    return catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed)


def catan(seed):
    game = new_catan(seed)
    game.play()
    return len(game.state.actions)


def mid_catan(seed):
    game = new_catan(seed)
    while len(game.state.actions) < 500 and game.winning_color() is None:
        game.play_tick()
    return game


def at_random(game, seed, most=None):
    state, rng, decisions = game.initial_state(), Random(seed), 0
    while (actor := state.to_act) is not None and decisions != most:
        if actor == pbgames.CHANCE:
            state.apply(state.random_outcome(rng), trusted=True)
        else:
            state.apply(rng.choice(state.legal_actions()), trusted=True)
            decisions += 1
    return state, decisions


def by_the_bot(game, seed):
    play_on(game.initial_state(), "heuristic", seed=seed)
    return 0


def rates(play, seconds):
    """Decisions, and games, per CPU second."""
    began, decisions = time.process_time(), 0
    for games in itertools.count(1):
        decisions += play(games)
        if (spent := time.process_time() - began) >= seconds:
            return decisions / spent, games / spent
    raise AssertionError


def copy_time(positions):
    """Microseconds: the median over the positions."""
    costs = []
    for position in positions:
        began = time.process_time()
        for _ in range(500):
            position.copy()
        costs.append((time.process_time() - began) / 500 * 1e6)
    return statistics.median(costs)


def ratio(pairs):
    ratios = sorted(own / peer for own, peer in pairs)
    return f"{statistics.median(ratios):.2f} ({ratios[0]:.2f}-{ratios[-1]:.2f})"


def measure(game, seconds, repeats):
    """A row of the table. The peer is timed again beside each of our runs."""
    seeds = range(1, MID_GAMES + 1)
    ours = [at_random(game, seed, at_random(game, seed)[1] // 2)[0] for seed in seeds]
    theirs = [mid_catan(seed) for seed in seeds]
    by_the_bot(game, 0)
    runs, copies, bots = [], [], []
    for _ in range(repeats):
        runs.append((rates(lambda seed: at_random(game, seed)[1], seconds), rates(catan, seconds)))
        copies.append((copy_time(ours), copy_time(theirs)))
        if game.options.players == 2:
            per_second = rates(lambda seed: by_the_bot(game, seed), seconds)[1]
            bots.append((1000 / per_second, 1000 / runs[-1][1][1]))

    def own(pairs):
        return statistics.median(pair[0] for pair in pairs)

    decisions, games = ([(mine[i], peer[i]) for mine, peer in runs] for i in (0, 1))
    peer = [statistics.median(pair[1] for pair in pairs) for pairs in (decisions, games, copies)]
    return peer, [
        *(game.title, game.options.players, f"{own(decisions):,.0f}", f"{own(games):,.0f}"),
        ratio(decisions),
        f"{own(copies):.1f} µs, {ratio(copies)}",
        f"{own(bots):.0f} ms, {ratio(bots)}" if bots else "",
    ]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", default=pbgames.games(), metavar="GAME")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--repeats", type=int, default=5)
    asked, peers = parser.parse_args(), []
    print(f"Python {platform.python_version()}, {platform.machine()}; medians of {asked.repeats}")
    print("| Game | Players | Decisions/s | Games/s | Times its decisions | copy() | Bot game |")
    for game_id, players in itertools.product(asked.ids, (2, 4)):
        peer, row = measure(pbgames.load(game_id, players=players), asked.seconds, asked.repeats)
        peers.append(peer)
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    decisions, games, copy = map(statistics.median, zip(*peers, strict=True))
    print(f"Catanatron: {decisions:,.0f} decisions/s, {games:.0f} games/s, copy() {copy:.1f} µs")


if __name__ == "__main__":
    main()

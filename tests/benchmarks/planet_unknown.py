"""How well the heuristic bot plays Planet Unknown.

python -m tests.benchmarks.planet_unknown [GAMES]
"""

import statistics
import sys

import pbgames
from pbgames.bots import play_out


def results(game, bots, seeds):
    for seed in seeds:
        match = game.new_match(seed)
        play_out(match, bots)
        yield match.state.result()


def main(games):
    game = pbgames.load("planet-unknown")
    wins, scores = 0, ([], [])
    for seat in (0, 1):
        for result in results(
            game, ["heuristic", "random"][:: 1 - 2 * seat], range(seat, games, 2)
        ):
            wins += result.winners == (seat,)
            scores[0].append(result.scores[seat])
            scores[1].append(result.scores[1 - seat])
    own, other = map(statistics.mean, scores)
    print(f"Against random play: {wins} wins in {games}, mean scores {own:.0f} and {other:.0f}.")
    solo = list(results(game.variant(players=1), "heuristic", range(games)))
    reached, mean = sum(bool(r.winners) for r in solo), statistics.mean(r.scores[0] for r in solo)
    print(f"Solo: the target reached in {reached} of {games}, mean score {mean:.0f}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)

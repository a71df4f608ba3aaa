"""How often teams of bots save Earth, with 95% Wilson intervals. Game n has seed n.

python -m tests.benchmarks.meepleship [GAMES]
"""

import sys
import time
from collections import Counter
from random import Random

import pbgames
from pbgames.bots import get_bot
from tests.benchmarks.intervals import share


def play(game, bot, seed):
    """One game with no history kept, which is many times quicker than a match."""
    state, luck, rng, bot = (
        game.initial_state(),
        Random(seed),
        Random(-1 - seed),
        get_bot(game, bot),
    )
    while (seat := state.to_act) is not None:
        if seat == pbgames.CHANCE:
            action = luck.choices(*zip(*state.chance_outcomes(), strict=True))[0]
        else:
            action = bot(state.view(seat), state.legal_actions(), rng)
        state.apply(action, trusted=True)
    return state


def main(games=500):
    for bot, clock in (("heuristic", False), ("random", False), ("heuristic", True)):
        for players in range(1, 5):
            game = pbgames.load("meepleship", players=players, invasion_clock=clock)
            began = time.process_time()
            finals = [play(game, bot, seed) for seed in range(games)]
            each = (time.process_time() - began) / games
            endings = Counter(state.ending for state in finals)
            print(
                f"{bot:10}{'clock' if clock else 'book':6}{players} players: "
                f"won {share(endings['end.team'], games)}, "
                f"unfinished {endings['end.cap']}, "
                f"{sum(state.round for state in finals) / games:.1f} rounds, {each * 1000:.1f} ms"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

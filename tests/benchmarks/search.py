"""The search bot's strength in each game, with two players.

Each seed is played from both seats, and the two games count as one observation of the lead.
In Meepleship both seats are the same bot.

    python -m tests.benchmarks.search [SEEDS [GAME ...]]
"""

import sys
import time

import pbgames
from pbgames.bots import get_bot, search_bot
from pbgames.playtest import simulate
from pbgames.playtest.statistics import mean_of, share_of


def duel(game, rival, seeds):
    wins, leads = [], []
    for seat, bots in enumerate((["search", rival], [rival, "search"])):
        rows = simulate(game, games=seeds, bots=bots, progress=False).rows()
        own, other = ("Red", "Blue") if seat == 0 else ("Blue", "Red")
        wins += list(rows[f"wins by seat: {own}"])
        leads.append(rows[f"score by seat: {own}"] - rows[f"score by seat: {other}"])
    return f"wins {share_of(wins)}, lead {mean_of(list(sum(leads) / 2))}"


def team(game, bot, seeds):
    measures = simulate(game, games=2 * seeds, bots=bot, progress=False).measures
    return f"team wins {measures['team wins']}, score {measures['score']}"


def main(seeds, game_ids):
    for game in map(pbgames.load, game_ids):
        if game.initial_state().cooperative:
            guided = search_bot(lines=20, horizon=200, guide=get_bot(game, "heuristic"))
            trials = {name: (team, name) for name in ("random", "heuristic", "search")}
            trials["guided search"] = (team, guided)
        else:
            trials = {f"against {rival}": (duel, rival) for rival in ("random", "heuristic")}
        for name, (trial, bot) in trials.items():
            began = time.process_time()
            found = trial(game, bot, seeds)
            each = (time.process_time() - began) / (2 * seeds)
            print(f"{game.id}, {name}: {found}; {each:.1f} CPU seconds a game", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10, sys.argv[2:] or pbgames.games())

"""The strength of Escape Velocity's bot, and whether the stand-in economy holds up.

python -m tests.benchmarks.escape_velocity [GAMES]
"""

import functools
import statistics
import sys
import time
from collections import Counter
from random import Random

import pbgames
from pbgames.bots import get_bot
from pbgames.escape_velocity.bot.heuristic import decide, heuristic_bot
from pbgames.escape_velocity.bot.weights import EscapeVelocityWeights
from pbgames.escape_velocity.position import actions as do

# The bot's weights and the stand-in numbers were tuned on seeds below this one.
FIRST_SEED = 3_000_000


def play(game, bots, seed):
    state, rng, rules = game.initial_state(), Random(FIRST_SEED + seed), Counter()
    while (seat := state.to_act) is not None:
        if seat == pbgames.CHANCE:
            action = rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
        else:
            action = bots[seat](state.view(seat), state.legal_actions(), rng)
        rules.update(event.rule for event in state.apply(action))
        assert rules.total() < 50_000, f"Seed {seed} has stalled at {action}."
    return state, rules


def influence_only(view, actions, rng):
    """Takes Influence every round, and lets its other card go unused."""
    if view.position.task.step == "choose":
        return do.Choose("influence", "build")
    return do.DONE if do.DONE in actions else actions[0]


def without(business):
    return functools.partial(decide, weights=EscapeVelocityWeights(**{business: 0}))


def duel(game, rival, games):
    """The full bot's wins and its mean lead, with a 95% interval, when it has every other seat.

    Each seed is played from both sides, which evens out the companies and the turn order.
    """
    leads, pairs = [], game.options.players // 2
    for index in range(games):
        seed, side = divmod(index, 2)
        bots = [heuristic_bot, rival][:: -1 if side else 1] * pairs
        scores = play(game, bots, seed)[0].scores()
        leads.append((sum(scores[side::2]) - sum(scores[1 - side :: 2])) / pairs)
    by_seed = [statistics.mean(leads[i : i + 2]) for i in range(0, games, 2)]
    error = 1.96 * statistics.stdev(by_seed) / len(by_seed) ** 0.5
    return sum(lead > 0 for lead in leads) / games, statistics.mean(leads), error


def report(game, name, rival, games):
    wins, lead, error = duel(game, rival, games)
    who = f"{game.options.players} players, {games} games against {name}"
    print(f"{who}: wins {wins:.0%}, by ${lead:.0f} ± {error:.0f}")


def close_contests(game, games):
    for name in ("equipment", "cubes"):
        for players in (2, 4):
            report(game.variant(players=players), f"itself without {name}", without(name), games)


def wide_contests(game, games):
    report(game, "random play", get_bot(game, "random"), games)
    report(game, "only Influence", influence_only, games)
    report(game, "itself without colonists", without("colonists"), games)


def self_play(game, games):
    for players in range(2, 6):
        table, began = game.variant(players=players, juno=players == 5), time.process_time()
        played = [play(table, [heuristic_bot] * players, seed) for seed in range(games)]
        rules = sum((fired for _, fired in played), Counter())
        print(
            f"{players} bots: {dict(Counter(state.ending for state, _ in played))}, "
            f"{statistics.mean(state.round for state, _ in played):.1f} rounds, "
            f"mean worth ${statistics.mean(s for state, _ in played for s in state.scores()):.0f}, "
            f"{(time.process_time() - began) / len(played) * 1000:.0f} ms a game; per game:",
            *(
                f"{rule} {rules[rule] / len(played):.1f}"
                for rule in ("colonist.deliver", "market.sell", "build.place", "research.drive")
            ),
        )


if __name__ == "__main__":
    standard, most = pbgames.load("escape-velocity"), int(sys.argv[1]) if sys.argv[1:] else 200
    close_contests(standard, most)
    wide_contests(standard, most // 8 * 2)
    self_play(standard, most // 8)

"""How strong the Living Planet bot is, whether the stand-in economy makes a game, and speed.

python -m tests.benchmarks.living_planet [GAMES]
"""

import statistics
import sys
from collections import Counter
from random import Random

import pbgames
from pbgames.bots import get_bot
from pbgames.living_planet import Blueprint
from pbgames.living_planet.options import PRINTED
from pbgames.living_planet.position import actions as do
from tests.benchmarks.intervals import share


def subventions_only(view, actions, rng):
    """Takes the money, and otherwise passes whenever it may."""
    return next((a for a in (do.Subvention(), do.Done()) if a in actions), rng.choice(actions))


def play(game, bots, seed):
    """The finished position, and how often each rule was applied."""
    state, rng, rules = game.initial_state(), Random(seed), Counter()
    bots = [get_bot(game, bot) for bot in bots]
    while (seat := state.to_act) is not None:
        actions = state.legal_actions()
        chance = seat == pbgames.CHANCE
        action = rng.choice(actions) if chance else bots[seat](state.view(seat), actions, rng)
        rules.update(event.rule for event in state.apply(action, trusted=True))
    return state, rules


def duel(scenario, rival, games):
    game, wins, scores = pbgames.load("living-planet", scenario=scenario), 0, []
    for seed in range(games):
        seat = seed % 2
        bots = ["heuristic", rival][:: -1 if seat else 1]
        result = play(game, bots, seed)[0].result()
        wins += result.winners == (seat,)
        scores.append((result.scores[seat], result.scores[1 - seat]))
    own, other = map(statistics.mean, zip(*scores, strict=True))
    name = getattr(rival, "__name__", rival)
    print(f"{scenario} v {name}: wins {share(wins, games)}, {own:.1f} VP to {other:.1f}")


def generated(games):
    """A new planet for each game, drawn from all the expansions."""
    wins, scores = 0, []
    for seed in range(games):
        game, seat = (
            pbgames.load("living-planet", scenario=Blueprint.generate(2, seed=seed)),
            seed % 2,
        )
        state, _ = play(game, ["heuristic", "random"][:: -1 if seat else 1], seed)
        wins += state.result().winners == (seat,)
        scores.append((state.scores()[seat], state.scores()[1 - seat]))
    own, other = map(statistics.mean, zip(*scores, strict=True))
    print(f"generated v random: wins {share(wins, games)}, {own:.1f} VP to {other:.1f}")


def economy(scenario, players, games):
    game = pbgames.load("living-planet", scenario=scenario, players=players)
    ends, rules = zip(*(play(game, ["heuristic"] * players, s) for s in range(games)), strict=True)
    total = sum(rules, Counter())
    crashed = sum(bool(state.crashes) for state in ends)
    points = statistics.mean(score for state in ends for score in state.scores())
    print(
        f"{scenario}, {players} bots: {points:.1f} VP,"
        f" {statistics.mean(state.round for state in ends):.1f} turns,"
        f" {total['explore.landscape'] / games:.1f} hexagons,"
        f" {total['construct.cost'] / games:.1f} buildings,"
        f" {total['pipeline.lay'] / games:.1f} Pipelines,"
        f" {total['cataclysm.protection'] / games:.1f} hits shielded,"
        f" a crash in {share(crashed, games)},"
        f" the bank short in {share(sum(bool(used['bank.empty']) for used in rules), games)}"
    )
    if sizes := Counter(end.planet.route(*pipe).size for end in ends for pipe in end.pipelines):
        print(
            "  Pipelines at the end:", *(f"{n / sizes.total():.0%} {s}" for s, n in sizes.items())
        )
    if players == 1:
        print(f"  won: {share(sum(bool(state.result().winners) for state in ends), games)}")


def random_play(scenario, players):
    """Decisions per second, as a multiple of Catanatron's in the same run."""
    from tests.benchmarks import speed  # The unit tests import this file without Catanatron.

    game = pbgames.load("living-planet", scenario=scenario, players=players)
    plays = (lambda seed: speed.at_random(game, seed)[1], speed.catan)
    ratios = [speed.rates(plays[0], 2)[0] / speed.rates(plays[1], 2)[0] for _ in range(3)]
    low, middle, high = sorted(ratios)
    print(f"{scenario}, {players} at random: {middle:.1f} x Catanatron ({low:.1f}-{high:.1f})")


def main(games):
    for scenario in ("base", "industria"):
        duel(scenario, "random", games)
    duel("base", subventions_only, games)
    generated(games)
    for scenario in PRINTED:
        economy(scenario, 1 if scenario in ("sol-e-ter", "maelstrom-zero") else 3, games)
    for scenario in ("base", "industria"):
        for players in (2, 4):
            random_play(scenario, players)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)

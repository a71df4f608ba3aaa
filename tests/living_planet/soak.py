"""Plays generated scenarios to their end: `python -m tests.living_planet.soak [COUNT [FIRST]]`.

The seed picks the player count, the expansions and the scenario. Every third game has heuristic
bots, which reach positions that random play does not. Sampled positions get the conformance checks.
"""

import itertools
import sys
import time
import traceback
from collections import Counter
from random import Random

import pbgames
from pbgames.bots import get_bot
from pbgames.living_planet import Blueprint
from pbgames.living_planet.options import EXPANSIONS
from tests.conformance.kits import living_planet as kit

BOXES = [boxes for n in range(4) for boxes in itertools.combinations(EXPANSIONS, n)]
TABLES = list(itertools.product(BOXES, (1, 2, 3, 4)))
CHECKED = 0.01


def check(state, census, rng):
    assert kit.census(state) == census
    assert state.game.state_from_dict(state.to_dict()) == state
    legal = set(state.legal_actions())
    for action in (*legal, *kit.stray_actions(state, rng)):
        if not any(type(action) is kind.kind for kind in state.open_actions()):
            assert (state.why_not(action) is None) == (action in legal), action


def play(seed):
    boxes, players = TABLES[seed % len(TABLES)]
    made, rng = Blueprint.generate(players, boxes, seed=seed), Random(seed)
    game = pbgames.load("living-planet", scenario=made)
    state, bot = game.initial_state(), get_bot(game, "random" if seed % 3 else "heuristic")
    census = kit.census(state)
    while state.to_act is not None:
        if rng.random() < CHECKED:
            check(state, census, rng)
        actions = state.legal_actions()
        if state.to_act == pbgames.CHANCE:
            action = rng.choice(actions)
        else:
            action = bot(state.view(state.to_act), actions, rng)
        for event in state.apply(action):
            assert event.rule in game.rules, event
    check(state, census, rng)
    assert state.result().finished
    return state


def main(count=2000, first=0):
    began, endings, conditions, failed = time.process_time(), Counter(), set(), []
    for seed in range(first, first + count):
        try:
            state = play(seed)
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}:", traceback.format_exc(), flush=True)
            continue
        endings[state.ending] += 1
        conditions |= set(state.setup.scenario.conditions)
    print(f"{count} scenarios in {time.process_time() - began:.0f} s; failed: {failed or 'none'}")
    print(f"{len(conditions)} conditions and locations met. Endings: {dict(endings)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

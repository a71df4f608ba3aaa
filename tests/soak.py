"""Random games with random options under the conformance checks: more than the suite has time for.

    python -m tests.soak [GAME ...] [--games 10000] [--first 0] [--workers N]

A game's number is its seed, so `--first N --games 1` repeats a failure. Components are counted
after every round and at the end, and about one position a game gets the full checks.
"""

import argparse
import sys
import traceback
from random import Random

from joblib import Parallel, delayed

import pbgames
from pbgames.conformance.games import MOST_STEPS, check_result
from pbgames.conformance.positions import check_position
from pbgames.core.rulebook.options import Reader
from tests.conformance.checks import checks_kit, kit_of, random_action, some

CHANGED = 0.3  # The chance that an option is taken at random.
LONGEST = 40  # Rounds. Random play seldom ends some games by itself.
BATCH = 100


def random_game(game_id, number):
    rng, kit = Random(number), kit_of(game_id)
    described = pbgames.load(game_id).options.describe()
    while True:
        settings = dict(rng.choice(kit.SETTINGS))
        if hasattr(kit, "soak_settings") and rng.random() < 0.7:
            settings = kit.soak_settings(rng, number)
        for name, option in described.items():
            if not isinstance(option.choices, Reader) and rng.random() < CHANGED:
                settings.setdefault(name, rng.choice(option.choices))
        if "max_rounds" in described:
            settings["max_rounds"] = min(settings.get("max_rounds", LONGEST), LONGEST)
        try:
            return pbgames.load(game_id, **settings)
        except pbgames.Error:
            continue  # These options do not go together, and the game has said so.


def play(game, number):
    kit, rng = kit_of(game.id), Random(number)
    state, played = game.initial_state(), []
    census, sampled = kit.census(state), state.copy()
    while state.to_act is not None:
        assert len(played) < MOST_STEPS, "The game does not end."
        if rng.random() * (len(played) + 1) < 1:  # In the end, each position is as likely.
            sampled = state.copy()
        before = state.round
        played.append(random_action(state, rng))
        for event in state.apply(played[-1]):
            assert event.rule in game.rules and event.text
        if state.round != before or state.to_act is None:
            assert kit.census(state) == census
    strays = [*some(played, rng), *kit.stray_actions(sampled, rng)]
    check_position(sampled, rng, strays, checks_kit(game.id))
    check_result(state)


def failures(game_id, numbers):
    found = []
    for number in numbers:
        game = None
        try:
            play(game := random_game(game_id, number), number)
        except Exception:
            found.append(f"Game {number}, {game!r}\n{traceback.format_exc(-3)}")
    return len(numbers), found


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", default=pbgames.games(), metavar="GAME")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--workers", type=int, default=-1)
    asked, status = parser.parse_args(), 0
    numbers = range(asked.first, asked.first + asked.games)
    for game_id in asked.ids:
        jobs = (
            delayed(failures)(game_id, numbers[i : i + BATCH]) for i in range(0, asked.games, BATCH)
        )
        done = failed = 0
        for games, found in Parallel(asked.workers, return_as="generator")(jobs):
            done, failed, status = done + games, failed + len(found), status or bool(found)
            print(*found, sep="\n", end="", flush=True)
            if done % 1000 == 0 or done == asked.games:
                print(f"{game_id}: {done} games, {failed} failed.", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())

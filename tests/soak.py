"""Many random games under the conformance checks: far more than the test suite has time for.

    python -m tests.soak GAME [GAMES]

Each game takes its settings from its kit's `soak_settings`, or else from `SETTINGS` in turn.
"""

import sys
from random import Random

import pbgames
from tests.conformance.checks import kit_of, play_checked

SHARE_CHECKED = 0.1


def main(game_id, games):
    kit = kit_of(game_id)
    for number in range(games):
        settings = kit.SETTINGS[number % len(kit.SETTINGS)]
        if hasattr(kit, "soak_settings"):
            settings = kit.soak_settings(Random(number), number)
        try:
            play_checked(pbgames.load(game_id, **settings), number, share=SHARE_CHECKED)
        except Exception as error:
            error.add_note(f"In game {number}, with {settings}")
            raise
    print(f"{games} games of {game_id} passed.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 234)

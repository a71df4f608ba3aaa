"""The moments that all games share.

A game puts a moment on its agenda like any other task, so it is announced between steps and never
inside one. The loop itself announces the end. A game that ends at once skips the moments between.
"""

from typing import Any, Final

from pbgames.core.machine.steps import Automatic

GAME_START: Final = "game start"
ROUND_START: Final = "round start"
TURN_START: Final = "turn start"
TURN_END: Final = "turn end"
ROUND_END: Final = "round end"
GAME_END: Final = "game end"

EVERY: Final = (GAME_START, ROUND_START, TURN_START, TURN_END, ROUND_END, GAME_END)
OF_A_TURN: Final = (TURN_START, TURN_END)  # These have a seat.


def _announce(state: Any, task: Any) -> None:
    for twist in state.twists:
        twist.at(state, task.step, task.seat if task.step in OF_A_TURN else None)


STEPS = dict.fromkeys(EVERY[:-1], Automatic(_announce))

"""Scenes for rules that a few games may not reach, for tests/find_examples.py and the kit.

The scenes here use the built-in companies, so that an example needs no pack of its own.
"""

import pbgames
from pbgames.escape_velocity.lessons.scenes import PLACES, last_turn, ready, red
from tests.escape_velocity.scenes import play


def scenes():
    game = pbgames.load("escape-velocity")
    state = last_turn(game, "launch")
    red(state).warehouses = {"earth": ("mars",) * 4}
    state = ready(state)
    play(state, *["load mars on 1"] * 3)
    yield state.why_not("load mars on 1")

    state = last_turn(game, "launch")
    state.markets.update({name: len(PLACES[name].market) for name in ("venus", "mars")})
    state.markets["moon"] = len(PLACES["moon"].market) - 1
    red(state).warehouses = {"moon": ("moon",)}
    yield from play(ready(state), "sell at moon", "done")

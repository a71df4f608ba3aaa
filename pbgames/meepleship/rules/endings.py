"""The endings that no one action brings about."""

from pbgames.authoring import Task, known, require
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import invasion, scoring


def goes_on(state: Position, task: Task) -> bool:
    """Look for them, just before a step waits for a decision or for chance."""
    game = state.game
    setting_up = state.to_act is None
    # The standard rule can come true only with a wave, and is asked there.
    if game.overrides and not setting_up and invasion.aliens_win(state):
        state.ending = "end.aliens"
    elif state.actions is None and task.step == "turn" and state.taken >= game.solo_cap:
        state.ending = "end.cap"
    return not state.ending


def check(state: Position) -> None:
    known("ending", [state.ending], [*scoring.ENDINGS, *state.game._mod_rules])
    problem = "Enough invaders have reached Earth that the game is already lost."
    require(state.ending or not invasion.aliens_win(state), problem)

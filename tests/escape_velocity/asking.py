"""Asking a bot what it would play."""

from random import Random

from pbgames.bots import get_bot
from tests.escape_velocity.scenes import (
    scene,
)


def choice(state, bot="expert", seed=0):
    view = state.view(state.to_act)
    return str(get_bot(state.game, bot)(view, state.legal_actions(), Random(seed)))


def choices(state, bot="expert"):
    return {choice(state, bot, seed) for seed in range(12)}


def turn(state, bot="expert"):
    """What it plays before `done`."""
    played = []
    while (action := choice(state, bot)) != "done":
        state.apply(action)
        played.append(action)
        assert len(played) < 30
    return played


def building(hand, **settings):
    state = scene("build", hand=hand, **settings)
    state.players[0].cards = ("influence", "build")
    return state

"""The answers that the rules keep, for speed, are those that they would work out afresh."""

from random import Random

import pytest

import pbgames


@pytest.mark.parametrize("seed", range(3))
def test_a_game_plays_the_same_with_no_answer_kept(seed):
    game = pbgames.load("escape-velocity", players=3, max_rounds=20)
    # With any override in force, nothing is remembered.
    afresh = game.variant(overrides={"score.stock": lambda standard, *args: standard(*args)})
    state, twin, rng = game.initial_state(), afresh.initial_state(), Random(seed)
    while state.to_act is not None:
        assert list(state.legal_actions()) == list(twin.legal_actions())
        action = rng.choice(state.legal_actions())
        assert state.apply(action) == twin.apply(action)
    assert game.answers and not afresh.answers

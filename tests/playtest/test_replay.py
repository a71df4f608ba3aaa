"""A recorded match under other rules."""

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.playtest import replay

GAME = pbgames.load("meepleship")


def recorded(*steps):
    match = GAME.new_match(1, chance="manual")
    for step in steps:
        match.play(step)
    return match


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_same_rules_play_the_same(game_id):
    game = pbgames.load(game_id)
    match = game.new_match(3, names=["A", "B"])
    play_out(match, "random", rounds=3)
    again = replay(match, game.variant())
    assert again.step is None and again.match.events == match.events
    onward = game.new_match(4, start=match.state)
    play_out(onward, "random", rounds=1)
    assert replay(onward, game.variant()).step is None


def test_the_first_step_that_tells_another_story():
    match = recorded("move m1", "move m3", "roll 50", "fight", "roll 30")
    found = replay(match, GAME.variant(fight_bonus=0))
    assert found.step.depth == found.match.node.depth == 5 and "and is now" in found.reason
    assert match.node.depth == 5 and found.match.game.options.fight_bonus == 0


def test_a_step_that_the_variant_forbids():
    def shut(standard, state, area):
        return pbgames.Refusal("move.adjacent", "Shut.") if area == "r1" else standard(state, area)

    found = replay(recorded("move m1", "move r1"), GAME.variant(overrides={"move.adjacent": shut}))
    assert found.match.node.depth == 1
    assert repr(found).startswith("Step 2 (move r1), in round 1: the variant forbids it. Shut.")


def test_a_difference_that_never_shows_is_still_found():
    found = replay(recorded("move m1"), GAME.variant(actions_per_turn=5))
    assert found.step.depth == 0 and "differs at" in found.reason
    with pytest.raises(pbgames.Error, match="for 2"):
        replay(recorded(), GAME.variant(players=3))

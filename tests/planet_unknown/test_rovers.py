import pytest

import pbgames
from tests.planet_unknown.scenes import named, play, rules, scene, texts


def driving(rovers, **setting):
    """Seat 0 has two movement, and nothing else to do."""
    state = scene("I2-rt", rover=3, pieces={"rovers": rovers}, **setting)
    play(state, "place I2-rt at F1", "advance rover")
    return state


def test_a_new_rover_goes_on_the_last_tile_and_collects_its_meteorite():
    state = scene("I2-rt*", laid=["I2-bc at G1"])
    play(state, "place I2-rt* at F1", "advance rover")
    assert state.why_not("deploy G1").rule == "rover.deploy"
    play(state, "deploy F2")
    own = state.players[0]
    assert (own.meteorites, own.reserve_rovers, named(own.planet.rovers)) == (1, 1, {"F2"})


def test_with_no_reserve_a_milestone_gives_no_rover():
    state = scene("I2-rt", reserve_rovers=0)
    play(state, "place I2-rt at F1", "advance rover")
    assert not state.players[0].planet.rovers and state.to_act == 1


def test_movement_is_shared_between_rovers_and_collects():
    state = driving("H4 C7")
    play(state, "move H4 H3", "move C7 C8")
    assert state.players[0].lifepods == 2 and state.to_act == 1


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("move B4 C5", "rover.move"),
        ("move B4 A4", "rover.move"),
        ("move F6 F7", "rover.move"),
        ("move B4 C4", "rover.share"),
    ],
)
def test_moves_that_are_refused(move, rule):
    assert driving("B4 C4").why_not(move).rule == rule


def test_unspent_movement_is_lost():
    state = driving("F6")
    play(state, "move F6 F7", "done")
    assert (state.to_act, state.movement) == (1, 0)


def test_movement_may_be_spent_before_the_other_resource():
    state = scene("I2-ew", laid=["I2-rt at E2 turned 270"], rover=1, pieces={"rovers": "F6"})
    play(state, "place I2-ew at D2", "energy rover")
    assert "move F6 F7" in texts(state)


def test_the_top_of_the_rover_track_pays_its_movement_every_time():
    state = scene("I2-rt", rover=15, tech=1, pieces={"rovers": "F6"})
    events = play(state, "place I2-rt at F1", "advance rover", "boost rover")
    assert state.movement == 8 and rules(events).count("rover.top") == 2


def test_an_override_lets_rovers_drive_diagonally():
    def king(standard, state, seat, origin, target):
        if max(abs(origin.row - target.row), abs(origin.column - target.column)) == 1:
            return None
        return standard(state, seat, origin, target)

    state = driving("F6", game=pbgames.load("planet-unknown", overrides={"rover.move": king}))
    assert len([text for text in texts(state) if text.startswith("move")]) == 8

"""Meeple Rolls, Fights and what they put on Mars. The first tests are the book's examples."""

import pytest

from tests.meepleship.scenes import listed, load, play, refused, scene, with_roll

ALERTS = ("m2", "m3", "m4", "s1", "s2")


def test_fifty_and_the_bonus_destroy_six():
    state = scene("bridge", 8)
    play(state, "fight", "roll 50")
    assert (state.foes, state.enforcer.tech, state.actions) == (2, 1, 2)
    assert {refused(state, a) for a in ("move m3", "search", "activate")} == {"fight.first"}
    assert listed(state) == {"fight", "end"}


def test_fifty_a_symbol_of_twenty_and_five_set_backs_bring_twelve():
    state = scene("m1", set_backs=5)
    play(state, "move m2", "roll 50")
    assert state.foes == 12


def test_a_roll_adds_to_the_meeples_there_whoever_is_there():
    state = scene("m1", set_backs=3, game=with_roll("m2", 0))
    state.meeples["m2"], state.enforcers[1].area = 2, "m2"
    play(state, "move m2", "roll 90")
    assert state.foes == 14


def test_a_roll_is_told_with_its_sum():
    state = scene("m3", set_backs=3, game=with_roll("bridge", 20))
    told = play(state, "move bridge", "roll 50")[-1].text
    assert "50 + 20 room + 30 Set-Backs: 10 Meeples" in told


@pytest.mark.parametrize(("roll", "meeples"), [("10", 0), ("20", 0), ("30", 1), ("00", 8)])
def test_a_meeple_roll_has_no_special_faces_and_never_goes_below_nothing(roll, meeples):
    state = scene("m1")
    play(state, "move anti-gravity", f"roll {roll}")
    assert (state.foes, state.mars, state.enforcer.tech) == (meeples, 0, 2)  # 1 from the cache.


@pytest.mark.parametrize(("foes", "roll", "tech"), [(15, 100, 5), (6, 50, 4), (1, 90, 4)])
def test_clearing_earns_one_tech_or_two_for_a_slaughter(foes, roll, tech):
    state = scene("r1", foes, tech=3)
    play(state, "fight", f"roll {roll}")
    assert (state.foes, state.enforcer.tech, state.to_act) == (0, tech, 0)


def test_meeples_in_saucers_cannot_be_fought():
    assert "Saucers" in scene("invasion-bay", saucers=2).why_not("fight").reason


def test_anti_gravity_takes_the_bonus():
    state = scene("anti-gravity", 8, set_backs=1)
    assert refused(state, "fight discarding") == "set-back.fight"
    play(state, "fight", "roll 50")
    assert state.foes == 3


@pytest.mark.parametrize(
    ("area", "mars"), [("r1", 1), ("m2", 1), ("engine-room", 2), ("cooler", 2), ("invasion-bay", 2)]
)
def test_meeples_left_standing_go_to_mars(area, mars):
    state = scene(area, 3)
    play(state, "end")
    assert (state.mars, state.to_act) == (mars, 1)


def test_entering_with_the_last_action_is_penalised_too():
    state = scene("m3", actions=1)
    play(state, "move bridge", "roll 10")
    assert (state.mars, state.to_act) == (2, 1)


def test_a_probe_destroys_nothing_ends_the_turn_and_brings_another_roll():
    state = scene("m2", 1, cards=["laser", "hyper-action"])
    play(state, "laser", "fight", "roll 10")
    assert (state.meeples["m2"], state.mars, state.to_act) == (1, 2, 1)
    assert state.enforcers[0].probed
    play(state, "end", "roll 30")
    assert (state.foes, state.actions, state.enforcer.probed) == (1 + 3 + 2, 3, False)


def test_standing_up_rolls_even_in_a_cleared_area_with_no_symbol():
    state = scene("r1", 1)
    play(state, "fight", "roll 10")
    state.meeples["r1"] = 0
    play(state, "end", "roll 40")
    assert state.foes == 4


@pytest.mark.parametrize(
    ("area", "before", "steps", "mars", "earth"),
    [
        ("r1", 5, ["end"], 0, 0),
        ("bridge", 4, ["end"], 0, 0),
        ("bridge", 5, ["end"], 0, 1),
        ("bridge", 5, ["fight", "roll 10"], 2, 0),
        ("bridge", 4, ["fight", "roll 10"], 0, 1),
    ],
)
def test_red_alert_and_its_overflow(area, before, steps, mars, earth):
    state = scene(area, 3, mars=before)
    play(state, *steps)
    assert [state.meeples[symbol] for symbol in ALERTS] == [1] * 5
    assert (state.mars, state.saucers, state.meeples["earth"]) == (mars, 1, earth)
    assert state.invaders == 0


def test_alert_meeples_land_on_an_enforcer_with_no_roll_and_no_second_penalty():
    state = scene("m2", 2, mars=5)
    state.enforcers[1].area = "m3"
    play(state, "end")
    assert (state.meeples["m2"], state.mars, state.to_act) == (3, 0, 1)
    assert listed(state) == {"fight", "end"}


def test_an_alert_that_fills_the_third_saucer_sends_a_wave():
    state = scene("bridge", 1, mars=5, saucers=2)
    play(state, "end")
    assert (state.saucers, state.meeples["earth"], state.invaders) == (0, 7, 6)


def test_alone_actions_are_unlimited_until_a_probe():
    state = scene("bridge", 30, game=load(players=1), cards=["hyper-action"])
    play(state, *["fight", "roll 20"] * 7)
    assert (state.foes, state.round, state.mars) == (9, 1, 0)
    assert refused(state, "hyper-action") == "solo.actions"
    play(state, "fight", "roll 10", "roll 10")
    assert (state.foes, state.round, state.mars) == (9 + 6, 2, 3)


@pytest.mark.parametrize(("players", "saucers"), [(1, 0), (2, 2), (3, 2), (4, 1)])
def test_the_clock_adds_a_meeple_each_round(players, saucers):
    state = load(players=players, invasion_clock=True).initial_state()
    assert (state.saucers, state.actions) == (saucers, 3)
    play(state, *["end"] * (3 * players - 1))
    assert state.mars == 2


def test_the_book_has_no_clock():
    state = scene()
    play(state, *["end"] * 200)
    result = state.result()
    assert (state.mars, state.round, result.finished, result.winners) == (0, 100, False, ())

"""Walking the ship, setting timers, leaving, and how the game ends."""

import pytest

from tests.meepleship.scenes import listed, load, play, refused, scene


def test_the_start():
    state = load(players=4).initial_state()
    assert [(e.area, e.tech) for e in state.enforcers] == [("cooler", 1)] * 4
    assert listed(state) == {"move m1", "end"}
    assert refused(state, "move bridge") == "move.adjacent"
    assert "Did you mean 'bridge'" in state.why_not("move brige").reason


@pytest.mark.parametrize("actions", [1, 3, 4])
def test_a_turn_ends_with_its_last_action(actions):
    state = load(actions_per_turn=actions).initial_state()
    for step in range(actions):
        assert state.to_act == 0
        play(state, "move cooler" if step % 2 else "move m1")
    assert state.to_act == 1


@pytest.mark.parametrize(
    ("origin", "target", "price"),
    [("m4", "invasion-bay", 1), ("invasion-bay", "m4", 1), ("s3", "e3", 1), ("e3", "s3", 0)],
)
def test_locks_cost_tech(origin, target, price):
    state = scene(origin, tech=4)
    play(state, f"move {target}")
    assert (state.enforcer.tech, state.actions) == (4 - price, 2)


def test_a_lock_is_forced_only_by_someone_shut_in():
    assert refused(scene("s3", tech=0), "move r2") == "move.lock"
    assert refused(scene("anti-gravity", tech=0), "move m4") == "move.lock"
    state = scene("m4", tech=0)
    play(state, "move e3")
    assert (state.enforcer.area, state.enforcer.tech) == ("e3", 0)


def test_a_cache_goes_to_the_first_to_enter_before_the_roll():
    state = scene("s3")
    state.enforcers[1].area = "s3"
    play(state, "move r2")
    assert state.enforcer.tech == 1 - 1 + 3
    play(state, "roll 10", "end", "move r2")
    assert state.enforcer.tech == 0


def test_an_elevator_holds_one():
    state = scene("m2", cards=["teleport"])
    state.enforcers[1].area = "e1"
    assert refused(state, "move e1") == refused(state, "teleport e1") == "move.elevator"


def test_leaving_anti_gravity_takes_three_actions_and_hyper_action_counts():
    state = scene("anti-gravity", cards=["hyper-action"], actions=2)
    assert refused(state, "move m1") == "move.anti-gravity"
    play(state, "hyper-action", "move m1")
    assert state.to_act == 1


def test_short_turns_trap_nobody():
    state = scene("anti-gravity", game=load(actions_per_turn=2))
    play(state, "move m1")
    assert state.to_act == 1


def test_timers():
    assert refused(scene("cooler"), "activate") == "activate.room"
    assert refused(scene("r1"), "activate") == "activate.room"
    assert refused(scene("bridge", actions=1), "activate") == "turn.cost"
    state = scene("invasion-bay")
    state.enforcers[1].area = "invasion-bay"
    play(state, "activate")
    assert (state.enforcer.timers, state.actions) == (("invasion-bay",), 1)
    play(state, "end")
    assert refused(state, "activate") == "activate.room"
    assert refused(scene("engine-room", timers=True), "activate") == "activate.own"


def test_boarding_needs_a_clear_bay_ten_tech_and_every_timer():
    assert refused(scene("m4", tech=10, timers=True), "board") == "board.saucer"
    assert refused(scene("invasion-bay", 1, tech=10, timers=True), "board") == "fight.first"
    assert refused(scene("invasion-bay", tech=9, timers=True), "board") == "board.tech"
    state = scene("invasion-bay", tech=10, timers=True, saucers=1)
    state.meeples["earth"] = 6
    late = state.copy()
    late.enforcers[1].timers = ()
    assert refused(late, "board") == "board.timers"
    play(state, "board")
    assert (state.enforcer.area, state.enforcer.tech, state.actions) == ("earth", 10, 1)
    assert state.saucers == 1 and listed(state) == {"fight", "end"}
    play(state, "fight", "roll 50")
    assert (state.result().ending, state.result().scores) == ("end.team", (11, 1))


def test_alone_four_timers_are_needed():
    state = scene("invasion-bay", tech=10, game=load(players=1))
    state.enforcer.timers = ("bridge", "martian-bay", "probe-lab")
    assert refused(state, "board") == "solo.timers"
    play(state, "activate", "board")
    assert state.result().winners == (0,)


@pytest.mark.parametrize(
    ("tech", "steps", "left", "mars"), [(10, ["end"], 7, 1), (2, ["fight", "roll 10"], 0, 2)]
)
def test_failing_on_earth(tech, steps, left, mars):
    state = scene("earth", 6, tech=tech, timers=True)
    play(state, *steps)
    assert (state.enforcers[0].tech, state.meeples["earth"], state.mars) == (left, 16, mars)
    play(state, "end")
    assert state.to_act == 0  # No Meeple Roll, even on standing up.


def test_the_second_wave_loses_unless_someone_has_landed():
    state = scene("m1", saucers=2, mars=3)
    play(state, "search", "draw spaceship")
    assert (state.saucers, state.mars, state.meeples["earth"], state.to_act) == (0, 3, 6, 0)
    assert not state.meeples["m2"]
    state.saucers = 2
    defended = state.copy()
    play(state, "search", "draw spaceship")
    result = state.result()
    assert (result.ending, result.winners, result.finished) == ("end.aliens", (), True)
    defended.enforcers[1].area = "earth"
    play(defended, "search", "draw spaceship")
    assert (defended.meeples["earth"], defended.to_act) == (12, 0)


@pytest.mark.parametrize(("rival", "winners"), [(12, (0,)), (13, (0, 1)), (14, (1,))])
def test_the_hero_has_most_points_wherever_they_are(rival, winners):
    cards = ["luck", "laser", "teleport"]
    state = scene("invasion-bay", tech=11, cards=cards, set_backs=3, timers=True)
    state.enforcers[1].tech = rival
    play(state, "board")
    assert state.result().breakdown[0] == {"tech": 11, "cards": 5, "set-backs": -3}
    assert state.result().winners == winners


def test_an_endless_solo_turn_is_stopped():
    state = scene(game=load(players=1))
    play(state, *["move m1", "move cooler"] * 500)
    assert not state.result().finished

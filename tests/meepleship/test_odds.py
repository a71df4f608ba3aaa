"""The chance of clearing an area: worked by hand, and against the engine's own play."""

import math
from random import Random

import pytest

import pbgames
from pbgames.meepleship import clearing_chance
from pbgames.meepleship.rules import odds
from tests.meepleship.scenes import load, play, scene


def weak(standard, state, roll):
    return 0 if roll < 50 else standard(state, roll) // 2


@pytest.mark.parametrize(
    ("state", "action", "chance"),
    [
        (scene("r1", 1), "fight", 0.9),  # Only a Probe fails.
        (scene("r1", 8, actions=1), "fight", 0.4),  # 70 and up.
        (scene("r1", 8, actions=1, set_backs=1), "fight discarding", 0.3),
        (scene("r1", 8, actions=1, lasers=1), "fight", 0.7),
        (scene("r1", 99), "fight", 0.1 + 0.8 * 0.1 + 0.8**2 * 0.1),  # Only a Slaughter will do.
        (scene("m1", actions=1), "move anti-gravity", 0.2),  # Only if none appear.
        # 3 to 12 appear, and one Fight clears them on 9, 8 ... 2, 1, 1 faces.
        (scene("m1", actions=2), "move m2", (44 + 1 + 1) / 100),
        (scene(), "move m1", 1),
    ],
)
def test_odds_worked_by_hand(state, action, chance):
    before = state.to_dict()
    assert clearing_chance(state, action) == pytest.approx(chance)
    assert state.to_dict() == before


@pytest.mark.parametrize(
    ("settings", "area", "foes", "action"),
    [
        ({}, "m3", 0, "move bridge"),
        ({"actions_per_turn": 4, "fight_bonus": 0}, "m2", 0, "move martian-bay"),
        ({"players": 1}, "r1", 25, "fight"),
        ({"players": 1, "overrides": {"fight.destroyed": weak}}, "r1", 9, "fight"),
        ({}, "anti-gravity", 14, "fight"),
        ({"actions_per_turn": 5}, "anti-gravity", 0, "move m4"),
        ({"fight_bonus": 30}, "r1", 14, "fight discarding"),
        ({"actions_per_turn": 5, "pack": {"costs": {"fight": 2}}}, "m2", 4, "teleport martian-bay"),
        ({"players": 1, "invasion_clock": True}, "earth", 16, "fight"),
    ],
)
def test_odds_agree_with_simulation(settings, area, foes, action):
    start = scene(area, foes, set_backs=2, cards=["teleport"], game=load(**settings))
    rng, tries, cleared = Random(1), 4000, 0
    for _ in range(tries):
        state = start.copy()
        state.apply(action)
        target = state.enforcer.area
        while (state.seat, state.round) == (0, 1) and (state.due or not state.why_not("fight")):
            state.apply(rng.choice(state.legal_actions()) if state.due else "fight", trusted=True)
        cleared += not state.meeples[target]
    exact = clearing_chance(start, action)
    assert abs(cleared / tries - exact) < 4 * math.sqrt(exact * (1 - exact) / tries)


def test_odds_on_a_later_turn_and_after_a_roll():
    far, near = scene("cooler", actions=1, lasers=2), scene("m3")
    assert odds.chance_on_a_fresh_turn(far, "bridge") == clearing_chance(near, "move bridge")
    state = scene("r1", 8, actions=2)
    play(state, "fight")
    assert [odds.chance_after(state, roll) for roll in (10, 20, 70)] == pytest.approx([0, 0.7, 1])


@pytest.mark.parametrize(
    ("state", "action", "message"),
    [(scene(), "fight", "no Meeples"), (scene(), "end", "not 'end'"), (None, "fight", "position")],
)
def test_odds_of_nothing_are_refused(state, action, message):
    with pytest.raises(pbgames.Error, match=message):
        clearing_chance(state, action)

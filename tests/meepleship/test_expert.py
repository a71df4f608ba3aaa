from random import Random

import pytest

from pbgames.bots import get_bot
from pbgames.meepleship.bot.plans import Goal
from pbgames.meepleship.bot.races import race_for
from tests.meepleship.scenes import load, play, scene

CLOCK = load(invasion_clock=True)
TO_BOARD = Goal(frozenset(), True, 0)


def choice(state):
    return str(get_bot(state.game, "expert")(state.view(0), state.legal_actions(), Random(0)))


@pytest.mark.parametrize(
    ("room", "foes", "actions", "tech", "chance"),
    [
        (1, 0, 2, 10, 1),
        (1, 0, 1, 10, 0),  # Boarding takes 2 actions, and the clock takes the last space.
        (2, 0, 1, 10, 1),
        (1, 1, 3, 9, 0.9),  # Any face but 10 clears one Meeple, for the tenth Tech.
        (1, 8, 3, 10, 0.4),  # With the bonus, 70 to 00 clear eight.
        (1, 8, 3, 8, 0.1),  # Only a Slaughter earns 2 Tech.
    ],
)
def test_the_race_knows_the_odds_in_the_bay(room, foes, actions, tech, chance):
    race = race_for(CLOCK, TO_BOARD, 1)
    assert race.chance(room, "invasion-bay", foes, actions, tech) == pytest.approx(chance)


def test_it_rerolls_a_probe_and_keeps_a_slaughter():
    for roll, wanted in (("roll 10", "reroll"), ("roll 00", "keep")):
        state = scene("m4", 5, game=CLOCK, tech=8, timers=True, cards=["luck"])
        play(state, "fight", roll)
        assert choice(state) == wanted


def test_it_searches_with_a_spare_action_only_when_it_is_behind():
    def at_s3(tech, saucers):
        given = {"actions": 1, "invaders": 6, "saucers": saucers, "caches": {}}
        return scene("s3", game=CLOCK, tech=tech, timers=True, **given)

    assert choice(at_s3(tech=3, saucers=1)) == "search"
    assert choice(at_s3(tech=10, saucers=1)) != "search"


def test_it_does_not_wait_for_meeples_to_leave():
    state = scene("e3", game=load(), tech=10, timers=True, invaders=6, caches={})
    state.meeples["m4"] = state.meeples["s3"] = 3
    assert choice(state).startswith("move")

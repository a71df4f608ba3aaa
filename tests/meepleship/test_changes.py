"""Packs, overrides and edited positions."""

from random import Random

import msgspec
import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.meepleship.components.pack import COLLECTED
from tests.meepleship.scenes import listed, load, play, refused, scene


def room(x, name="", **more):
    return {"kind": "room", "name": name, "x": x, "y": 10, "basis": "stand-in", **more}


def small_ship(roll=0):
    areas = {"cell": room(2, "Cell"), "lab": room(8, "Lab", roll=roll), "dock": room(14, "Dock")}
    ship = {"start": "cell", "bay": "dock", "basis": "stand-in"}
    ship |= {"links": [["cell", "lab"]], "locked_doors": [["lab", "dock"]]}
    return msgspec.to_builtins(load().pack) | {"areas": areas, "ship": ship}


def lean_ship(**lab):
    """No Meeple Roll anywhere, and one lock before the Bay."""
    pack = small_ship(roll="none")
    pack["areas"]["lab"] |= lab
    return pack


def all_locked(price):
    pack = small_ship()
    pack["ship"] |= {"links": [], "locked_doors": [["cell", "lab"], ["lab", "dock"]]}
    return pack | {"tech": pack["tech"] | {"lock": price}}


def test_bots_can_win_on_a_designers_ship():
    match = load(pack=small_ship()).new_match(seed=1)
    play_out(match)
    assert match.state.result().ending == "end.team"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"pack": {"areas": {"attic": room(1)}}}, "No way leads from cooler to attic"),
        ({"pack": small_ship(), "players": 3}, "needs 3 Named Rooms.* has 2"),
        ({"pack": small_ship(), "players": 1}, "needs 4 Named Rooms"),
        ({"pack": lean_ship()}, "Boarding needs 10 Tech.* at most 0 to the Dock"),
        ({"pack": lean_ship(tech=9)}, "at most 9"),  # 1 + 9, less the lock.
        ({"pack": lean_ship(alert=True)}, "at most 0"),  # Nothing can set off an alert.
        ({"pack": all_locked(1)}, "at most 1"),  # Even a Slaughter only pays for a round trip.
        ({"pack": {"ship": {"bay": "dock"}}}, "ship.bay: There is no area 'dock'"),
        ({"pack": {"ship": {"start": "e1"}}}, "must be a room"),
        ({"pack": {"ship": {"locked_doors": [["m1", "m9"]]}}}, "no area 'm9'"),
        ({"pack": {"ship": {"locked_doors": [["m1", "cooler"]]}}}, "joined twice"),
        ({"pack": {"ship": {"locked_doors": [["m1", "m1"]]}}}, "linked to itself"),
        ({"pack": {"areas": {"earth": room(1)}}}, "'earth'"),
        ({"pack": {"areas": {"m1": {"name": "Hall"}}}}, "only a room"),
        ({"pack": {"areas": {"r1": {"name": " "}}}}, "name is blank"),
        ({"pack": {"areas": {"r1": {"locked": True}}}}, "only an elevator"),
        ({"pack": {"areas": {"r1": {"x": 10, "y": 18.8}}}}, "same x and y"),
        ({"pack": {"areas": {"r1": {"roll": 25}}}}, "multiple of 10"),
        ({"pack": {"deck": {"copies": {"joker": 1}}}}, "joker"),
        ({"pack": {"cards": {"points": {"spaceship": 1}}}}, "cards.points"),
        ({"pack": {"invasion": {"saucers": 2}}, "invasion_clock": True}, "filled_saucers"),
    ],
)
def test_a_bad_pack_is_refused_with_the_reason(settings, message):
    with pytest.raises(pbgames.Error, match=message):
        load(**settings)


@pytest.mark.parametrize(
    "settings",
    [
        {"pack": lean_ship(tech=10)},
        {"pack": lean_ship(tech=9), "tech_to_board": 9},
        {"pack": lean_ship(tech=9, search=True)},  # Teleport Tech passes the lock.
        {"pack": lean_ship(tech=5, alert=True), "invasion_clock": True},  # 6 + 3 x 2 - 1
        {"pack": lean_ship(tech=9), "overrides": {"move.lock": lambda standard, state, area: 0}},
        {"pack": all_locked(0)},
    ],
)
def test_a_ship_with_just_enough_tech_is_accepted(settings):
    assert listed(load(**settings).initial_state()) == {"move lab", "end"}


def test_a_lock_is_forced_where_fights_earn_nothing():
    game = load(tech_to_board=0, pack={"tech": {"clear": 0, "slaughter": 0}})
    assert "move e3" in listed(scene("s3", tech=0, game=game, caches={}))


def test_a_name_may_bring_its_own_article():
    state = scene(game=load(pack={"areas": {"cooler": {"name": "The Brig"}}}))
    assert state.prompt.startswith("You are in the Brig,")


def test_rule_text_follows_the_options_and_the_pack():
    rules = load(actions_per_turn=4, pack={"invasion": {"reinforcements": 5}}).rules
    assert "up to 4 actions" in rules["turn.actions"].text
    assert "taking 8 Meeples" in rules["invasion.wave"].text


def test_an_override_changes_a_fight_and_says_so():
    game = load(overrides={"fight.destroyed": lambda standard, state, roll: 2})
    state = scene("r1", 8, game=game)
    assert "by an override" in play(state, "fight", "roll 90")[-1].text
    assert state.foes == 6


def test_overrides_may_permit_and_forbid():
    def anywhere_but_m1(standard, state, area):
        return pbgames.Refusal("move.adjacent", "Flooded.") if area == "m1" else None

    state = scene(game=load(overrides={"move.adjacent": anywhere_but_m1}))
    assert "move bridge" in listed(state) and refused(state, "move m1") == "move.adjacent"
    play(state, "move bridge", "roll 10")
    assert state.foes == 6


def test_overrides_of_a_cost_the_score_and_the_ending():
    overrides = {
        "turn.cost": lambda standard, state, action: 0 if str(action) == "search" else 3,
        "score.tech": lambda standard, state, seat: 5 * standard(state, seat),
        "end.aliens": lambda standard, state: state.round == 2,
    }
    state = scene(game=load(overrides=overrides))
    play(state, "move m1")
    assert listed(state) == {"search", "end"}
    play(state, "end", "end")
    assert (state.result().ending, state.scores()) == ("end.aliens", (5, 5))


@pytest.mark.parametrize(
    ("table", "red", "message"),
    [
        ({"mars": 6}, {}, "Mars holds at most 5"),
        ({"saucers": 3}, {}, "At most 2 Saucers"),
        ({"seat": 2}, {}, "no seat 2"),
        ({"enforcers": []}, {}, "0 Enforcers"),
        ({"meeples": {"attic": 1}}, {}, "no area 'attic'"),
        ({"due": "fight"}, {}, "no Meeples"),
        ({"due": "meeples", "seen": 50}, {}, "holds Luck"),
        ({"due": "meeples", "seen": 55}, {}, "face of the die"),
        ({"invaders": 12}, {}, "already lost"),
        ({}, {"area": "earth"}, "already won"),
        ({}, {"tech": -1}, "tech"),
        ({}, {"cards": ["luck"]}, "7 luck cards"),
        ({}, {"timers": ["cooler"]}, "No timer can go in cooler"),
        ({}, {"timers": ["bridge", "probe-lab"]}, "more timers"),
        ({}, {"probed": True}, "stands up"),
    ],
)
def test_an_impossible_position_is_refused(table, red, message):
    data = scene().to_dict()
    data["enforcers"][0] |= red
    with pytest.raises(pbgames.Error, match=message):
        load().state_from_dict(data | table)


@pytest.mark.parametrize("settings", [{"players": 1}, {"players": 4, "actions_per_turn": 2}, {}])
def test_the_quick_listing_is_what_the_refusals_leave(settings):
    quick = load(**settings)
    slow = quick.variant(overrides={"score.tech": lambda standard, *args: standard(*args)})
    rng, places = Random(1), [*quick.ship.areas, "earth"]
    for _ in range(1500):
        state = scene(
            area := rng.choice(places),
            3 if area == "earth" else rng.choice((0, 0, 3)),
            game=quick,
            tech=rng.choice((0, 1, 10)),
            cards=rng.sample(COLLECTED, rng.randrange(4)),
            set_backs=rng.randrange(2),
            timers=rng.random() < 0.5,
            actions=quick.actions_per_turn and rng.randrange(5),
            gave_up_bonus=rng.random() < 0.2,
        )
        for other in state.enforcers[1:]:
            other.area = rng.choice(places)
        twin = state.copy()
        twin.game = slow
        assert listed(twin) == listed(state)

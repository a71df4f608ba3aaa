"""Each corporation's own rule and techs. Levels 1 to 5 lie on steps 3, 5, 7, 10 and 14."""

from functools import partial
from random import Random

import pytest

import pbgames
from pbgames.planet_unknown.position.effects import ChooseCard
from pbgames.planet_unknown.rules import rounds
from tests.planet_unknown.scenes import (
    choosing,
    end_game,
    finish_round,
    kept,
    named,
    play,
    play_until,
    refused,
    rules,
    scene,
    starting,
    steps,
    texts,
)

cosmos, flux, horizon, jump, makeshift, oasis, republic, wormhole = (
    partial(scene, corporation=name)
    for name in (
        "cosmos",
        "flux",
        "horizon",
        "jump-drive",
        "makeshift",
        "oasis",
        "republic",
        "wormhole",
    )
)


def next_rounds_movement(state):
    state.phase, state.before, state.pool, state.engaged = "civ", None, [], False
    rounds.take_up(state)
    play(state, "done")
    return state.players[0].movement_due


def test_rovers_and_complexity():
    firms = pbgames.load("planet-unknown").components.corporations.values()
    assert [(firm.complexity, firm.rovers) for firm in firms] == [
        *[(1, 2), (2, 1), (3, 2), (2, 4), (3, 1), (4, 2), (3, 2), (2, 1), (2, 2)]
    ]


# Cosmos Inc.


def test_cosmos_trackers_jump_lifepods_which_then_give_nothing():
    state = cosmos(
        "I2-bc", pieces={"rovers": "H4"}, movement_due=1, lifepods=1, memo={"lifepod civ2": 1}
    )
    play(state, "move H4 H3")
    assert {"choose civ2", "choose civ15"}.isdisjoint(texts(state))
    play(state, "choose civ1", "place I2-bc at F1", "advance civ")
    assert steps(state)["civ"] == 3
    assert (state.breakdown()[0]["tracks"], state.breakdown()[0]["lifepods"]) == (0, 0)
    assert state.game.pack.objectives[26].amount(state.players[0]) == 2


def test_cosmos_regresses_over_lifepods_and_a_covered_level_is_off():
    state = cosmos(event=22, tech=4, lifepods=1, memo={"lifepod tech3": 1}, pieces={"rovers": "F6"})
    assert len(state.player.techs) == 1  # The corporation's own rule alone.
    play(state, "regress tech")
    assert steps(state) == {"tech": 2}


def test_cosmos_1_steps_diagonally():
    for tech, moves in ((2, 4), (3, 8)):
        state = cosmos(tech=tech, pieces={"rovers": "F6"}, movement_due=1)
        assert len(starting("move", state)) == moves


def test_cosmos_2_repositions_three_once():
    state = cosmos(tech=5, lifepods=2, memo={"lifepod civ1": 1})
    play(state, "use reshuffle", "choose civ1", "choose water1", "choose score", "choose water2")
    play(state, "choose water1", "choose score")
    assert state.player.memo.keys() == {"lifepod water2", "used reshuffle"}
    assert refused(state, "use reshuffle") == "tech.reshuffle"


@pytest.mark.parametrize(("tile", "offered"), [("I2-ce", True), ("I2-bc", False)])
def test_cosmos_3_repositions_for_an_energy_tile(tile, offered):
    state = cosmos(tile, tech=7, lifepods=1)
    play(state, f"place {tile} at F1")
    assert ("use powered-lift" in texts(state)) == offered


def test_cosmos_4_steps_onto_energy_for_nothing_but_not_for_ever():
    state = cosmos(tech=10, laid=["I4-ew at E2"], pieces={"rovers": "E2"}, movement_due=1)
    play(state, *["move E2 F2", "move F2 E2"] * 15)
    assert state.movement == 1
    play(state, "move E2 F2")
    assert state.movement == 0 and refused(state, "move F2 E2") == "rover.movement"


def test_cosmos_4_steps_onto_petras_open_currents_for_nothing():
    state = cosmos(planet="petra", tech=10, pieces={"rovers": "D2"}, movement_due=1)
    play(state, "move D2 E2")
    assert state.movement == 1


def test_cosmos_5_repositions_once_a_round():
    state = cosmos(tech=14, lifepods=1)
    play(state, "use dispatch", "choose score", "choose civ1")
    assert refused(state, "use dispatch") == "tech.dispatch"
    finish_round(state)
    play_until(state, lambda s: s.phase == "tiles" and s.to_act == 0)
    assert "use dispatch" in texts(state)


# Flux Industries


def test_flux_places_its_token_at_the_start_and_at_each_unlock():
    state = pbgames.load("planet-unknown", corporations="flux").new_match(seed=1).state
    assert len(starting("choose", state)) == 5
    state = flux("I2-tb", tech=4)
    play(state, "place I2-tb at F1", "advance tech", "choose rover")
    assert [tech.tag for tech in state.player.techs] == ["flux", "flux-leap"]
    assert "use flux-leap" in texts(state)


def test_flux_1_moves_rovers_that_stand_on_its_terrain():
    state = flux(tech=3, laid=["I2-bc at F1"], pieces={"rovers": "F1 F2"}, memo={"flux": "civ"})
    assert next_rounds_movement(state) == 2


@pytest.mark.parametrize(("token", "movement"), [("biomass", 2), ("civ", 0)])
def test_flux_1_pays_as_it_is_unlocked_for_where_the_token_then_is(token, movement):
    rover = {"laid": ["I2-bc at F1"], "pieces": {"rovers": "F1"}, "memo": {"flux": "water"}}
    state = flux("I2-tb", tech=2, biomass=2, **rover)
    play(state, "place I2-tb at G1", "advance tech", f"choose {token}")
    assert (state.to_act, state.movement) == (0, movement)


def test_flux_1_pays_when_one_card_climbs_past_it():
    rover = {"laid": ["I2-bc at F1"], "pieces": {"rovers": "F1"}}
    state = choosing(21, corporation="flux", civ=5, water=5, biomass=5, rover=5, tech=2, **rover)
    play(state, "keep 21", "choose biomass", "choose civ")
    assert state.movement == 2


def test_flux_2_climbs_to_the_next_milestone_claiming_all():
    state = flux(tech=5, civ=6, memo={"flux": "civ"})
    play(state, "use flux-leap")
    assert steps(state)["civ"] == 10 and "boost civ" in texts(state)
    assert refused(flux(tech=5, memo={"flux": "water"}), "use flux-leap") == "tech.flux-leap"
    assert refused(flux(tech=7), "use flux-leap") == "corporation.flux"


def test_flux_2_is_lost_once_level_3_has_come_even_after_a_regress():
    for step, kept_for_later in ((7, False), (6, True)):
        state = flux(tech=step, event=32, memo={"flux": "civ"})
        play(state, "regress tech")
        play_until(state, lambda s: s.phase == "tiles")
        assert [tech.tag for tech in state.player.techs] == ["flux", "flux-leap"]
        assert ("use flux-leap" in texts(state)) == kept_for_later


def test_flux_3_improves_its_track():
    def after(track, tile, step, where="F1"):
        state = flux(tile, tech=7, memo={"flux": track}, pieces={"rovers": "F6"}, **{track: step})
        events = play(state, f"place {tile} at {where}", f"advance {track}")
        return state, rules(events)

    assert after("civ", "I2-bc", 2)[0].players[0].later == (ChooseCard(2),)
    assert after("water", "I2-wr", 2, "D2")[1].count("track.synergy") == 2
    assert after("biomass", "I2-bc", 2)[1].count("patch.gain") == 2
    assert after("rover", "I2-rt", 1)[0].movement == 2


def test_flux_4_collects_a_meteorite_for_its_resource():
    state = flux("I2-bc*", tech=10, memo={"flux": "civ"})
    play(state, "place I2-bc* at F1", "collect F2")
    assert state.player.meteorites == 1


def test_flux_5_advances_once_a_round():
    state = flux(tech=14, memo={"flux": "water"})
    play(state, "use flux-engine")
    assert steps(state)["water"] == 1 and refused(state, "use flux-engine")


# Horizon Group


def hauling(**setting):
    """A rover on G1 beside meteorites on F1 and F2. E2 is a rover icon, and F3 water."""
    laid = ["I2-bc at F1", "I2-rt at E2", "I2-ew at F4 turned 180"]
    pieces = {"rovers": "G1", "meteorites": "F1 F2"}
    return horizon(laid=laid, pieces=pieces, movement_due=5, **setting)


def test_horizon_carries_one_meteorite_to_a_rover_icon():
    state = hauling()
    play(state, "move G1 F1", "move F1 F2")
    planet = state.player.planet
    assert (state.player.meteorites, planet.count_meteorites(), named(planet.loaded)) == (
        0,
        2,
        {"F2"},
    )
    play(state, "move F2 E2")
    assert state.player.meteorites == 1 and named(state.player.planet.meteorites) == {"F2"}


def test_a_horizon_rover_that_jumps_by_card_must_still_haul():
    pieces = {"rovers": "G1", "meteorites": "F1"}
    state = choosing(14, corporation="horizon", laid=["I2-bc at F1"], pieces=pieces)
    play(state, "keep 14", "jump G1 F1")
    assert (state.players[0].meteorites, named(state.players[0].planet.loaded)) == (0, {"F1"})


def test_a_carried_meteorite_spoils_the_rovers_lines():
    state = horizon(fill="", pieces={"rovers": "F6", "loaded": "F6"})
    assert state.breakdown()[0]["planet"] == 34


@pytest.mark.parametrize(("tile", "rule"), [("I2-rt", None), ("I2-bc", "placement.adjacent")])
def test_horizon_1_frees_rover_tiles_only(tile, rule):
    assert refused(horizon(tile, tech=3, laid=["I2-ce at F1"]), f"place {tile} at F8") == rule


def test_horizon_2_moves_loaded_rovers():
    assert next_rounds_movement(horizon(tech=5, pieces={"rovers": "F6 F8", "loaded": "F6"})) == 1


def test_horizon_3_gives_a_patch_for_a_meteorite():
    assert "patch.gain" in rules(play(hauling(tech=7), "move G1 F1", "move F1 F2", "move F2 E2"))


def test_horizon_4_dumps_a_meteorite_in_water():
    state = hauling(tech=10)
    play(state, "move G1 F1", "move F1 F2")
    assert not starting("use", state)
    play(state, "move F2 F3", "use dumping on F3")
    assert (state.player.planet.count_meteorites(), state.player.meteorites) == (1, 0)


def test_horizon_5_advances_the_rover_track():
    state = horizon(tech=14, rover=1)
    play(state, "use convoy")
    assert state.movement == 2 and refused(state, "use convoy")


# Jump Drive


def with_techs(letters, tile=None, **setting):
    return jump(tile, lifepods=len(letters), memo={"techs": letters}, **setting)


@pytest.mark.parametrize(("step", "medals"), [(0, 0), (1, 5), (5, 5), (7, 3), (10, 2), (15, 1)])
def test_jump_drives_tech_track_scores_the_last_medal(step, medals):
    state = jump(tech=step)
    assert state.breakdown()[0]["tracks"] == medals and len(state.player.techs) == 1


def test_a_lifepod_on_a_tech_unlocks_it_and_does_not_score():
    state = jump(pieces={"rovers": "H4"}, movement_due=1, lifepods=1)
    play(state, "move H4 H3", "choose e")
    assert "use echo" in texts(state) and state.breakdown()[0]["lifepods"] == 1


def test_jump_a_trades_a_patch_for_a_boost():
    state = with_techs("a", "I2-bc", biomass=2)
    play(state, "place I2-bc at F1", "advance biomass", "use conversion")
    assert starting("boost", state) and not starting("patch", state)


def test_jump_b_teleports_within_a_terrain_once_a_round():
    laid = ["I2-bc at F1", "I2-ce at F11"]
    state = with_techs("b", laid=laid, pieces={"rovers": "F2"}, movement_due=3)
    assert starting("teleport", state) == {"teleport F2 F11"}
    play(state, "teleport F2 F11")
    assert state.movement == 2 and refused(state, "teleport F11 F2") == "tech.terrain-jump"


@pytest.mark.parametrize(("origin", "target"), [("F1", "F11"), ("F11", "F1")])
def test_jump_b_teleports_to_and_from_a_patch(origin, target):
    pieces = {"rovers": origin, "patches": "F11"}
    state = with_techs("b", laid=["I2-bc at F1"], fill="", pieces=pieces, movement_due=1)
    assert refused(state, f"teleport {origin} {target}") is None


def test_jump_c_doubles_a_boost():
    state = with_techs("c", "I2-bc", biomass=1)
    play(state, "place I2-bc at F1", "advance biomass", "use double-boost", "boost water")
    assert steps(state)["water"] == 2


def test_jump_d_resolves_tech_as_energy():
    state = with_techs("d", "I2-tb", laid=["I2-ce at E3 turned 180"])
    play(state, "place I2-tb at F2 turned 180", "use tech-as-energy")
    assert starting("energy", state) == {"energy civ", "energy biomass"}


def test_jump_e_claims_a_step_on_every_track():
    state = with_techs("e", water=3)
    events = rules(play(state, "use echo", "choose water"))
    assert {"civ.milestone", "track.synergy", "patch.gain", "rover.movement"} <= set(events)
    assert steps(state) == {"water": 3} and refused(state, "use echo")


def test_jump_f_sets_an_objective_for_everyone():
    state = with_techs("f")
    play(state, "use new-objective")
    play_until(state, lambda s: s.private_decision)
    assert len(state.legal_actions()) == 3 and not state.view(1).position.drawn_objectives[0].card
    card = state.legal_actions()[0].card
    play(state, f"keep objective {card}")
    assert (card, [0]) in state.view(1).position.contests(1)


# Makeshift


def test_makeshift_trackers_change_track_and_score_there():
    state = makeshift("I2-bc", civ=1, water=2)
    play(state, "place I2-bc at F1", "advance biomass")
    assert texts(state) == {"choose biomass1", "choose water1", "choose rover1"}
    play(state, "choose water1")  # Civ follows by itself: water2 is taken, so it goes straight up.
    assert state.players[0].memo == {"biomass on": "water"} and steps(state)["civ"] == 2
    state = makeshift(civ=11, memo={"civ on": "water"})
    assert state.breakdown()[0]["tracks"] == 4


def test_makeshift_techs_follow_the_highest_tracker_on_the_tech_track():
    assert len(makeshift(rover=5, memo={"rover on": "tech"}).player.techs) == 1 + 2
    assert len(makeshift(tech=14, memo={"tech on": "rover"}).player.techs) == 1


def test_makeshift_regresses_only_into_a_free_space():
    state = makeshift(event=26, civ=2, water=1, memo={"water on": "civ"})
    assert texts(state) == {"regress water"}


@pytest.mark.parametrize(
    ("tech", "spots"),
    [(0, "civ2 water2"), (3, "civ2 water2 tech2"), (7, "civ2 water2 tech2 water1 tech1")],
)
def test_makeshift_1_wraps_round_and_3_steps_sideways(tech, spots):
    state = makeshift("I2-bc", civ=1, tech=tech)
    play(state, "place I2-bc at F1", "advance civ")
    assert texts(state) == {f"choose {spot}" for spot in spots.split()}


@pytest.mark.parametrize(("memo", "movement"), [({}, 1), ({"civ on": "rover"}, 2)])
def test_makeshift_2_pays_for_sharing_the_rover_track(memo, movement):
    state = makeshift("I2-rt", tech=5, rover=1, civ=9, memo=memo)
    play(state, "place I2-rt at F1", "advance rover", "choose rover2")
    assert state.movement == movement


def test_makeshift_4_regresses_by_choice():
    state = makeshift(tech=10, civ=3)
    play(state, "use backtrack", "regress civ")
    assert steps(state)["civ"] == 2


@pytest.mark.parametrize(("tech", "medals"), [(13, 2 + 5 + 1), (14, 2 + 5 + 5)])
def test_makeshift_5_scores_the_best_on_each_track(tech, medals):
    state = makeshift(tech=tech, civ=15, water=2, memo={"water on": "civ"})
    assert state.breakdown()[0]["tracks"] == medals


# Oasis Ultd.


def test_oasis_water_advances_for_each_square_on_ice():
    state = oasis("I3-wr", rover=1)
    play(state, "place I3-wr at D3 turned 180", "advance water")
    assert steps(state)["water"] == 2 and starting("boost", state)


@pytest.mark.parametrize(("tech", "water"), [(0, 1), (3, 3)])
def test_oasis_is_blocked_on_a_shared_space_until_level_1(tech, water):
    state = oasis("I2-wr", water=1, biomass=2, tech=tech, rover=8)
    play(state, "place I2-wr at D2", "advance water")
    assert steps(state)["water"] == water


def test_oasis_water_blocks_the_others_both_ways_and_scores_its_own_medals():
    state = oasis("I2-bc", water=2, biomass=1)
    assert "corporation.oasis" in rules(play(state, "place I2-bc at F1", "advance biomass"))
    assert texts(oasis(event=30, water=2, biomass=3)) == {"regress water"}
    assert oasis(water=14).breakdown()[0]["tracks"] == 6


def test_oasis_2_moves_rovers_on_water():
    state = oasis(tech=5, laid=["I2-wr at F1"], pieces={"rovers": "F1 F2"})
    assert next_rounds_movement(state) == 1


@pytest.mark.parametrize(("where", "water"), [("F1", True), ("D2", False)])
def test_oasis_3_waters_a_tile_off_the_ice_but_not_a_patch(where, water):
    state = oasis("I2-bc", tech=7, biomass=2)
    play(state, f"place I2-bc at {where}", "advance biomass", "patch E2")
    play_until(state, lambda s: s.to_act == 1)
    assert state.players[0].tracks["water"] == water


@pytest.mark.parametrize(("tech", "gains"), [(10, {"patch"}), (14, {"patch", "boost"})])
def test_oasis_4_and_5_reward_any_water_tile(tech, gains):
    state = oasis("I2-wr", tech=tech)
    play(state, "place I2-wr at E2")
    assert {text.split()[0] for text in texts(state)} == {"advance", *gains}


# Republic


def test_republic_pays_for_a_civ_milestone_with_a_regress():
    state = republic("I2-bc", civ=1, water=4)
    play(state, "place I2-bc at F1", "advance civ")
    assert starting("regress", state) == {"regress water"}


def test_republic_1_drives_before_placing_the_named_tile():
    state = republic("I2-bc", tech=3, rover=4, pieces={"rovers": "F6"})
    play(state, "use head-start on I2-bc", "move F6 F7")
    assert {text.split()[1] for text in starting("place", state)} == {"I2-bc"}
    play(state, "place I2-bc at F1")
    assert state.movement == 1
    state = republic("I2-bc", tech=3, rover=4, pieces={"rovers": "F6"})
    play(state, "place I2-bc at F1")
    assert state.movement == 2


def test_republic_1_pays_for_a_civ_tile_that_fits_nowhere():
    state = republic("I2-bc", fill="", tech=3, rover=4, pieces={"rovers": "F6"})
    play(state, "take I2-bc")
    assert state.movement == 2


def test_republic_2_adds_a_card_of_the_next_rank():
    state = republic("I2-bc", tech=5, civ=1)
    play(state, "place I2-bc at F1", "advance civ", "advance biomass", "regress biomass")
    play_until(state, lambda s: s.private_decision)
    cards = state.game.pack.civ_cards
    assert [cards[action.card].rank for action in state.legal_actions()] == [1, 1, 1, 2]
    borrowed = state.legal_actions()[-1].card
    assert all(borrowed in state.view(0).sample(Random(i)).civ_decks[1] for i in range(10))
    play(state, f"keep {borrowed}")
    assert [len(deck) for deck in state.civ_decks] == [3, 2, 3, 3]


def test_republic_3_teleports_between_civ_icons():
    laid = ["I2-ce at F1", "I3-ce at F11"]
    state = republic(tech=7, laid=laid, pieces={"rovers": "F1"}, movement_due=2)
    assert starting("teleport", state) == {"teleport F1 F11"}


def test_republic_4_adds_a_boost():
    state = republic("I2-bc", tech=10, civ=1)
    play(state, "place I2-bc at F1", "advance civ")
    assert starting("boost", state)


def test_republic_5_keeps_two_cards_at_the_end():
    state = republic(tech=14)
    assert refused(state, "use legacy") == "tech.legacy"
    state.civ_decks = ((6, 7), (8,), (20,), (27,))
    end_game(state)
    play(state, "use legacy", "keep 27", "keep 7")
    assert kept(state) == [27, 7] and state.result().breakdown[0]["civ cards"] == 6


# Wormhole Corp.


@pytest.mark.parametrize(("where", "advances"), [("G1", True), ("G2", False)])
def test_wormhole_biomass_must_touch_biomass(where, advances):
    state = wormhole("I2-bc", laid=["I2-tb at F2 turned 180"])
    play(state, f"place I2-bc at {where}")
    assert ("advance biomass" in texts(state) and state.to_act == 0) == advances


def test_wormhole_energy_never_advances_biomass():
    state = wormhole("I2-ce", laid=["I2-tb at G1"])
    play(state, "place I2-ce at F1")
    assert refused(state, "energy biomass") == "corporation.wormhole"


def test_wormhole_biomass_steps_give_a_choice():
    state = wormhole(event=8, biomass=1)
    play(state, "advance biomass")
    assert texts(state) == {"choose patch", "choose civ"}
    play(state, "choose civ")
    assert steps(state) == {"biomass": 2, "civ": 1} and state.breakdown()[0]["tracks"] == 1


def test_unionization_takes_wormhole_biomass_to_step_2():
    state = choosing(21, corporation="wormhole", civ=10, water=5, rover=5, tech=5)
    play(state, "keep 21")
    assert steps(state)["biomass"] == 2


def test_wormhole_1_starts_the_biomass_track_again():
    state = wormhole(tech=3, biomass=5)
    play(state, "use regrowth")
    assert state.breakdown()[0]["tracks"] == 0


@pytest.mark.parametrize(("tech", "squares"), [(3, ""), (5, "F1"), (14, "F1 F2")])
def test_wormhole_2_patches_tiles_and_5_meteorites(tech, squares):
    state = wormhole(event=16, tech=tech, laid=["I2-ce* at F1"], pieces={"meteorites": "F2"})
    assert [s for s in ("F1", "F2") if not refused(state, f"patch {s}")] == squares.split()
    if squares:
        play(state, f"patch {squares[-2:]}")
        planet = state.players[0].planet
        assert planet.icons.bit_count() == 1 and planet.count_meteorites() == (tech == 5)


def test_wormhole_3_doubles_a_patch_and_4_stores_it():
    state = wormhole(event=16, tech=10)
    play(state, "use seeding", "store patch", "store patch")
    assert state.players[0].stored_patches == 2


def test_a_tech_that_needs_no_using_says_so():
    refusal = scene(tech=3).why_not("use free-placement")
    assert refusal.rule == "tech.free-placement" and "works by itself" in refusal.reason


# Movement at the start of a round: Horizon's level 2, and Oasis's.

ON_WATER = {"laid": ["I2-wr at F1"], "pieces": {"rovers": "F1", "loaded": "F1"}}
paying = pytest.mark.parametrize("firm", [horizon, oasis])


@paying
def test_level_2_pays_in_the_turn_that_unlocks_it(firm):
    state = firm("I2-tb", tech=4, **ON_WATER)
    play(state, "place I2-tb at G1", "advance tech")
    assert (state.to_act, state.movement) == (0, 1)


@paying
def test_level_2_pays_once_in_a_round_that_takes_it_away_and_gives_it_back(firm):
    state = firm("I2-tb", event=25, tech=5, movement_due=1, **ON_WATER)
    play(state, "regress tech")
    play_until(state, lambda s: s.phase == "tiles")
    play(state, "place I2-tb at G1", "advance tech")
    assert (steps(state)["tech"], state.movement) == (5, 1)


@paying
def test_level_2_does_not_pay_while_an_event_makes_it_wait(firm):
    state = firm("I2-tb", event=45, tech=4, **ON_WATER)
    assert not {"tech.haulage", "tech.ferries"} & {
        *rules(play(state, "place I2-tb at G1", "advance tech"))
    }


def test_a_rover_may_drive_before_the_last_resource_unlocks_level_2():
    state = oasis("I2-rt", tech=4, rover=1, laid=["I2-wr at F1"], pieces={"rovers": "F2"})
    play(state, "place I2-rt at G1", "advance rover", "move F2 F1")
    assert (state.to_act, steps(state)["tech"], state.movement) == (0, 5, 1)


# A refusal cites the rule that forbids.

DRIVING = {"pieces": {"rovers": "F6"}, "movement_due": 1}
COVERED = {"lifepods": 1, "memo": {"lifepod tech5": 1}, "pieces": {"lifepods": ""}}


@pytest.mark.parametrize(
    ("firm", "setting", "played", "action", "rule"),
    [
        (cosmos, {"tech": 6, **COVERED}, [], "use reshuffle", "corporation.cosmos"),
        (cosmos, {"tech": 4}, [], "use reshuffle", "tech.unlock"),
        (jump, {"tech": 14}, [], "use echo", "corporation.jump-drive"),
        (republic, DRIVING, [], "teleport F6 F8", "tech.unlock"),
        (wormhole, DRIVING, ["place I2-tb at F1"], "advance biomass", "corporation.wormhole"),
        (
            horizon,
            {"tech": 13, "event": 45, **DRIVING},
            ["place I2-tb at F1", "advance tech"],
            "use convoy",
            "event.no-milestones",
        ),
        (
            scene,
            {"event": 40, **DRIVING},
            ["place I2-tb at F1", "advance tech"],
            "advance biomass",
            "event.one-resource",
        ),
        (scene, {"event": 58}, [], "boost civ", "event.no-boosts"),
    ],
)
def test_a_refusal_cites_the_ability_that_stands_in_the_way(firm, setting, played, action, rule):
    state = firm("I2-tb", **setting)
    play(state, *played)
    assert state.to_act == 0 and refused(state, action) == rule

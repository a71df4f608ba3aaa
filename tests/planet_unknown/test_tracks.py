import pytest

from tests.planet_unknown.scenes import end_game, named, play, rules, scene, steps, texts


def test_two_resources_advance_in_the_order_chosen():
    state = scene("I2-bc")
    play(state, "place I2-bc at F1")
    assert texts(state) == {"advance biomass", "advance civ"}
    play(state, "advance civ")
    assert steps(state) == {"civ": 1, "biomass": 1} and state.to_act == 1


@pytest.mark.parametrize(("where", "water"), [("D2", 1), ("D3 turned 180", 1), ("E2", 0)])
def test_water_advances_only_if_water_itself_is_on_ice(where, water):
    state = scene("I2-wr", rover=1)  # At E2 the rover half lies on ice, and the water on land.
    play(state, f"place I2-wr at {where}", *["advance water"] * water)
    assert state.players[0].tracks["water"] == water


def test_clicking_dry_water_names_the_ice_rule():
    state = scene("I2-ew")
    play(state, "place I2-ew at F1")
    assert state.why_not("advance water").rule == "water.ice"
    play(state, "energy water")
    assert steps(state) == {"water": 1}


def test_energy_reaches_whatever_touches_its_whole_area():
    # Energy at F2 and F3 is one area. Tech touches only the old half, and biomass neither.
    state = scene("I2-ew", laid=["I2-ce at F1", "I2-tb at E2 turned 90"])
    play(state, "place I2-ew at F3")
    assert {t for t in texts(state) if "energy" in t} == {
        "energy civ",
        "energy tech",
        "energy water",
    }
    assert state.why_not("energy biomass").rule == "energy.area"


def test_a_patch_beside_energy_offers_biomass():
    state = scene("I2-ce", civ=7, biomass=2)
    play(state, "place I2-ce at F1", "advance civ", "boost biomass", "patch G2")
    assert texts(state) == {"energy civ", "energy biomass"}


def test_synergy_boosts_chain_and_cannot_be_skipped():
    state = scene("I2-tb", tech=1, biomass=1, water=2)
    play(state, "place I2-tb at F1", "advance tech")
    assert state.why_not("done").rule == "round.effects"
    play(state, "boost water", "boost civ", "boost civ")
    assert steps(state) == {"tech": 2, "water": 3, "biomass": 2, "civ": 2}


def test_a_step_past_the_top_is_lost_and_a_boost_cannot_be_wasted():
    state = scene("I2-bc", civ=15, biomass=1)
    play(state, "place I2-bc at F1", "advance biomass")
    assert state.why_not("boost civ").rule == "track.top"
    assert "track.top" in rules(play(state, "boost water"))
    assert steps(state) == {"civ": 15, "biomass": 2, "water": 1}


def test_a_patch_follows_the_placement_rules_and_advances_nothing():
    state = scene("I2-bc", biomass=2)
    play(state, "place I2-bc at F1", "advance biomass", "advance civ")
    assert texts(state) == {"patch G1", "patch E2", "patch G2", "patch F3"}
    assert state.why_not("store patch").rule == "patch.place"
    play(state, "patch F3")
    assert state.players[0].planet.terrain_at((2, 5)) == "biomass"
    assert steps(state) == {"biomass": 3, "civ": 1}


def test_a_patch_with_nowhere_to_go_is_lost():
    state = scene("I2-bc", biomass=2, fill="F1 F2")
    events = play(state, "place I2-bc at F1", "advance biomass")
    assert "patch.place" in rules(events) and state.to_act == 1


def test_level_1_frees_tiles_and_patches_from_adjacency():
    assert scene("I2-bc", laid=["I2-ce at F1"], tech=2).why_not("place I2-bc at F8")
    state = scene("I2-bc", laid=["I2-ce at F1"], tech=3, biomass=2)
    events = play(state, "place I2-bc at F8", "advance biomass", "patch A6")
    assert rules(events).count("tech.free-placement") == 2


def test_level_1_does_not_free_the_first_piece_from_the_edge():
    assert scene("I2-bc", tech=3).why_not("place I2-bc at F6").rule == "placement.edge"


def test_level_2_stores_a_patch_until_the_end():
    state = scene("I2-tb", tech=4, biomass=2)
    play(state, "place I2-tb at F1", "advance biomass")
    assert "store patch" not in texts(state)
    play(state, "advance tech", "store patch")
    end_game(state)
    assert state.why_not("store patch").rule == "end.final"
    play(state, "patch G1")
    assert named(state.players[0].planet.patches) == {"G1"} and state.to_act is None


@pytest.mark.parametrize(("order", "movement"), [(("tech", "rover"), 2), (("rover", "tech"), 1)])
def test_level_3_adds_movement_from_the_moment_it_is_unlocked(order, movement):
    state = scene("I2-rt", tech=6, rover=1, pieces={"rovers": "F6"})
    play(state, "place I2-rt at F1", f"advance {order[0]}")
    assert state.movement == movement


def test_level_4_doubles_placed_water_but_not_energy():
    state = scene("I2-ew", tech=10)
    play(state, "place I2-ew at D2", "energy water", "boost civ")
    assert steps(state) == {"tech": 10, "water": 3, "civ": 1}


@pytest.mark.parametrize(("first", "water"), [("energy tech", 2), ("advance water", 1)])
def test_level_4_counts_if_the_tiles_other_resource_unlocks_it_first(first, water):
    state = scene("I2-ew", tech=9, laid=["I2-tb at E2 turned 270"])
    play(state, "place I2-ew at D2", first)
    assert state.players[0].tracks["water"] == water


def test_level_5_stops_new_meteorites_only():
    state = scene("I2-bc*", tech=14, laid=["I2-ce* at F1"], pieces={"meteorites": "F2"})
    play(state, "place I2-bc* at G1")
    assert named(state.player.planet.meteorites) == {"F2"}
    state = scene("I2-tb*", tech=13)
    play(state, "place I2-tb* at F1", "advance tech")
    assert named(state.players[0].planet.meteorites) == {"F2"}

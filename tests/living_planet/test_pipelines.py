"""Pipelines, with the Industria book's illegal examples."""

import itertools

import pytest

from tests.living_planet.scenes import (
    MAP,
    PACK,
    STORMY,
    give,
    held,
    load,
    play,
    refused,
    resolve,
    scene,
    strike,
    trade,
)

FARM = "west.1 mycelium-farm 2 0"
NORTH = {**MAP, "north": (1, -2)}


@pytest.mark.parametrize(
    ("example", "buildings", "rule", "words"),
    [
        ("A", [FARM, "east.3 trading-office 0 1"], "pipeline.ends", "Trading Office"),
        ("B", [FARM, "east.3 garage 4 1"], "pipeline.ends", "Garage"),
        ("C", ["west.5 mycelium-farm 2 0", "east.5 oil-drill 3 1"], "pipeline.route", "gap"),
        ("C", [FARM, "east.3 oil-drill 2 1"], "pipeline.factories", "same number"),
        ("D", [FARM, "east.3 oil-refinery 0 1"], "pipeline.ends", "Factory of Oil"),
        ("E", [FARM, "east.3 oil-drill 3 0"], "pipeline.factories", "same player"),
        ("G", [FARM, "east.3 mycelium-farm 3 1"], "pipeline.factories", "same resource"),
        ("H", ["west.3 mycelium-farm 2 0", "east.3 oil-drill 3 1"], "pipeline.route", "empty"),
        (
            "third building",
            ["west.3 iron-mine 1 0", "east.3 oil-drill 3 1", FARM],
            "pipeline.route",
            "Farm",
        ),
        ("too far", ["west.3 iron-mine 1 0", "east.1 oil-drill 3 1"], "pipeline.length", "132 mm"),
        ("Spaceport", [FARM, "east.3 spaceport 0 1"], "pipeline.ends", "Spaceport"),
        ("Protective", [FARM, "east.3 steel-dome 0 1"], "pipeline.ends", "Steel Dome"),
        ("abandoned", [FARM, "east.3 oil-drill 3 -"], "pipeline.ends", "abandoned"),
    ],
)
def test_illegal_pipelines(example, buildings, rule, words):
    state = scene(*buildings, iron=4)
    action = f"connect {buildings[0].split()[0]} to {buildings[1].split()[0]}"
    assert refused(state, action) == rule
    assert words in state.why_not(action).reason


def test_example_f_pipelines_do_not_cross():
    state = scene(
        FARM, "west.3 oil-drill 3 1", "west.2 iron-mine 1 0", "west.5 wind-turbine 4 1", iron=4
    )
    assert state.why_not("connect west.2 to west.5") is None
    play(state, "connect west.1 to west.3")
    assert "cross another" in state.why_not("connect west.2 to west.5").reason


def test_a_fourth_pipeline_on_one_building():
    others = ["east.3 oil-drill 3 1", "west.6 iron-mine 1 1", "west.3 wind-turbine 4 1"]
    state = scene(FARM, *others, "west.2 vibrium-mine 5 1", iron=4)
    assert state.why_not("connect west.1 to west.2") is None
    play(state, *(f"connect west.1 to {other.split()[0]}" for other in others))
    assert refused(state, "connect west.1 to west.2") == "pipeline.limit"
    assert state.taken == ()


def test_the_first_small_one_is_free_and_the_others_cost_iron():
    state = scene(
        *(FARM, "east.3 oil-drill 3 1", "west.6 iron-mine 1 1", "west.3 wind-turbine 4 1"),
        *("west.5 iron-mine 2 0", "east.5 oil-drill 4 1"),
        hexagons=NORTH,
        iron=4,
    )
    left = []
    for ends in ("west.1 to west.3", "west.1 to east.3", "west.1 to west.6", "west.5 to east.5"):
        play(state, f"connect {ends}")
        left.append(state.screens[0]["iron"])
    assert [state.planet.route(*ends).size for ends in state.pipelines] == [
        "medium",
        "small",
        "small",
        "long",
    ]
    assert left == [3, 3, 2, 0] and state.pool["iron"] == 8


def test_it_needs_iron_an_active_unit_a_pipe_and_the_expansion():
    pair, action = (FARM, "west.3 oil-drill 3 1"), "connect west.1 to west.3"
    assert refused(scene(*pair), action) == "pipeline.cost"
    for unit in ("0 scientist1 east", "0 scientist1 west down"):
        assert refused(scene(*pair, units=[unit], iron=1), action) == "pipeline.lay"
    assert refused(scene(*pair, game=load("base"), iron=1), action) == "pipeline.lay"
    game = load().variant(pack={**PACK, "pipelines": {"sizes": {"medium": {"count": 0}}}})
    assert refused(scene(*pair, game=game, iron=1), action) == "pipeline.length"


def connected(*buildings, **more):
    """The first building is connected to each of the others."""
    first, *others = (building.split()[0] for building in buildings)
    pipelines = tuple(tuple(sorted((first, other))) for other in others)
    return scene(*buildings, pipelines=pipelines, **more)


def test_connected_factories_share_what_either_produces():
    state = connected(FARM, "east.3 oil-drill 3 1")
    resolve(state, 2)
    assert held(state, "mycelium") == [1, 1] and held(state, "oil") == [0, 0]
    resolve(state, 3)
    assert held(state, "oil") == [1, 1]


def test_one_player_with_both_factories_gains_nothing():
    state = connected(FARM, "east.3 oil-drill 3 0")
    resolve(state, 2)
    assert held(state, "mycelium") == [1, 0]


def test_in_a_shortage_the_factory_is_served_before_the_connected_leader():
    state = connected(FARM, "east.3 oil-drill 3 1", oil=7)
    resolve(state, 3)
    assert held(state, "oil") == [7, 1] and state.prices["oil"] == 6


@pytest.mark.parametrize(
    ("kind", "factory", "resource"),
    [
        ("oil-refinery", "oil-drill", "oil"),
        ("vibrium-foundry", "vibrium-mine", "vibrium"),
        ("pharmacological-lab", "mycelium-farm", "mycelium"),
    ],
)
@pytest.mark.parametrize(("owner", "supplier"), [(0, 0), (0, 1), (1, 0)])
def test_a_refinery_doubles_the_price_at_both_ends(kind, factory, resource, owner, supplier):
    state = connected(f"west.1 {kind} 0 {owner}", f"east.3 {factory} 2 {supplier}", die=1)
    resolve(state, 2)
    assert held(state, resource) == [1, int(owner != supplier)]
    trade(state, "iron+1", "iron+2")
    play(state, f"sell 1 {resource}")
    assert state.money(0) == 20 + 10
    assert state.breakdown()[owner]["buildings"] == 2 + 2 * (owner == supplier)


def test_a_refinery_is_useless_without_a_controlled_factory():
    for state in (
        scene("west.1 oil-refinery 0 0", "east.3 oil-drill 2 1", die=1, oil=1),
        connected("west.1 oil-refinery 0 0", "east.3 oil-drill 2 -", die=1, oil=1),
    ):
        trade(state, "iron+1")
        play(state, "sell 1 oil")
        assert (state.money(0), state.breakdown()[0]["buildings"]) == (25, 0)


def test_a_pipeline_factory_gives_both_a_free_pipeline_even_without_iron():
    state = scene(
        *("west.1 pipeline-factory 0 1", "east.3 iron-mine 2 0"),
        *("west.5 mycelium-farm 1 0", "east.5 oil-drill 4 1", "west.4 wind-turbine 5 1"),
        *("east.6 vibrium-mine 6 0",),
        hexagons=NORTH,
        units=["0 scientist1 west", "1 scientist1 east"],
        pipelines=(("east.3", "west.1"),),
    )
    give(state, 1, iron=8)
    resolve(state, 2)
    assert (state.to_act, state.prices["iron"]) == (0, 7)
    play(state, "connect west.5 to east.5")
    assert state.to_act == 1
    play(state, "connect east.5 to east.6")
    assert held(state, "iron") == [0, 8]
    play(state, "connect west.4 to west.5")  # Red's own first small one is still free.
    assert len(state.pipelines) == 4


@pytest.mark.parametrize(("supplier", "expected"), [(0, [3, 0]), (1, [2, 1])])
def test_a_storage_unit_pays_for_each_connected_factory(supplier, expected):
    turbines = f"east.3 wind-turbine 2 {supplier}", "west.6 wind-turbine 5 0"
    state = connected("west.1 electricity-storage-unit 0 0", *turbines)
    resolve(state, 2)
    assert held(state, "electricity") == expected


def test_a_pipeline_outlives_a_hit_but_not_its_building():
    state = connected("storm.1 iron-mine 2 0", "storm.6 oil-drill 4 1", hexagons=STORMY)
    strike(state, 2)
    assert state.pipelines and not state.chips
    strike(state, 2)
    assert not state.pipelines and not state.buildings


def test_the_stand_in_hexagons_have_clear_runs_of_all_three_lengths():
    planet = scene(hexagons={"b21": (1, 0), "b17": (0, 1)}, units=[]).planet
    routes = (planet.route(*ends) for ends in itertools.combinations(planet.sites, 2))
    sizes = {route.size for route in routes if not route.over_gap and not route.over_sites}
    assert sizes == {"small", "medium", "long", None}

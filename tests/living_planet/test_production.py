"""Production, and the buildings and hexagons that a die triggers."""

from pbgames.living_planet.rules.forecast import forecast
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
)

SALT = {**MAP, "salt-lake": (1, 0)}
PORTS = {**MAP, "forgotten-spaceports": (1, 0)}


def test_every_controlled_factory_with_the_number_produces():
    state = scene(
        *("west.1 iron-mine 2 0", "west.2 oil-drill 2 1", "west.3 iron-mine 3 0"),
        *("west.4 vibrium-mine 2 -", "west.5 mycelium-farm 2 -", "west.6 wind-turbine 2 -"),
        units=["1 scientist1 west.5", "1 scientist2 west.6 down"],
    )
    resolve(state, 2)
    got = [{good for good, n in screen.items() if n} - {"mc"} for screen in state.screens]
    assert got == [{"iron"}, {"oil", "mycelium"}]


def test_a_shortage_is_served_from_the_leader_and_raises_the_price():
    state = scene("west.1 oil-drill 2 1", doubled=("oil",), oil=7)
    resolve(state, 2)
    assert held(state, "oil") == [7, 1] and state.prices["oil"] == 6
    game = load().variant(pack={**PACK, "buildings": {"oil-drill": {"copies": 2}}})
    state = scene(
        "west.1 oil-drill 2 0", "west.2 oil-drill 2 1", game=game, doubled=("oil",), oil=5, leader=1
    )
    resolve(state, 2)
    assert held(state, "oil") == [5 + 1, 2] and state.prices["oil"] == 6


def test_a_shortage_can_crash_the_price():
    state = scene("west.1 oil-drill 2 1", oil=8)
    state.prices["oil"] = 10
    resolve(state, 2)
    assert (state.prices["oil"], state.money(0), state.pool["oil"]) == (1, 28, 8)


def test_a_spaceport_recruits_on_its_own_die_if_it_is_empty():
    state = scene("west.1 spaceport 0 0", mycelium=1)
    resolve(state, 5)
    assert refused(state, "recruit motorized") == "production.spaceport"
    play(state, "recruit scientist")
    assert state.occupants["west.1"] == (0, "scientist2") and state.pool["mycelium"] == 11
    give(state, 0, oil=1)
    resolve(state, 5)
    assert state.task.step == "act"
    state = scene("west.1 spaceport 0 0", mycelium=1)
    resolve(state, 5, colour=1)
    assert (state.to_act, state.task.step) == (1, "act")


def test_a_garage_recruits_only_motorized_on_its_number():
    state = scene("west.1 garage 4 0", mycelium=1, oil=1)
    resolve(state, 5)
    assert state.task.step == "act"
    resolve(state, 4, colour=1)
    assert refused(state, "recruit scientist") == "building.garage"
    play(state, "recruit motorized")
    assert state.breakdown()[0] == {"money": 4, "buildings": 1, "motorized": 1}


def test_the_books_salt_example():
    units = ["0 scientist1 salt-lake.1", "3 scientist1 salt-lake.2", "2 scientist1 salt-lake.3"]
    salt = {"salt-lake.1": 2, "salt-lake.2": 3, "salt-lake.3": 1}
    state = scene(game=load(players=4), hexagons=SALT, units=units, salt=salt)
    resolve(state, 4)
    assert held(state, "mc") == [20, 20, 20, 20 + 28]
    assert state.salt == {**salt, "salt-lake.2": 4}


def test_salt_is_still_sold_when_the_tokens_run_out():
    salt = {"salt-lake.1": 2, "salt-lake.2": 28}
    state = scene(hexagons=SALT, units=["0 scientist1 salt-lake.1"], salt=salt)
    resolve(state, 2)
    assert (state.salt, state.money(0)) == (salt, 20 + 2 * 30)


def test_one_salt_area_each_with_no_chip_and_no_building():
    state = scene(hexagons=SALT, units=["0 scientist1 salt-lake.1", "0 scientist2 salt-lake"])
    assert refused(state, "move scientist2 to salt-lake.2") == "building.unique"
    assert refused(state, "automate salt-lake.1") == "free.automate"
    assert refused(state, "construct garage 1 at salt-lake.2") == "construct.square"
    play(state, "move scientist1 to salt-lake.2")
    assert state.control == {"salt-lake.2": 0} and state.task.number == 2


def test_a_crystal_mine_needs_both_colour_and_number():
    state = scene(
        hexagons={**MAP, "crystal-mines": (1, 0)}, units=["1 scientist1 crystal-mines.1"], oil=8
    )
    resolve(state, 5)
    assert state.task.step == "act"
    resolve(state, 3)
    assert state.to_act == 1 and refused(state, "take oil") == "hexagon.crystal"
    play(state, "take vibrium")
    assert held(state, "vibrium") == [0, 1]


def test_a_forgotten_spaceport_gives_a_chip_and_then_scientists():
    port = "forgotten-spaceports.2"
    state = scene(hexagons=PORTS, units=[f"0 scientist1 {port}"])
    assert refused(state, f"automate {port}") == "free.automate"
    resolve(state, 3)
    play(state, f"automate {port}")
    assert refused(state, "move scientist1 to forgotten-spaceports.1") == "building.unique"
    play(state, "move scientist1 to forgotten-spaceports", "done")
    resolve(state, 3)
    play(state, "recruit scientist")
    assert state.occupants[port] == (0, "scientist2")
    assert state.breakdown()[0] == {"money": 4, "buildings": 0, "motorized": 0}


def test_a_recycling_station_repeats_a_finished_die_for_its_owner():
    buildings = "west.1 recycling-station 4 1", "west.2 iron-mine 3 1", "west.3 oil-drill 3 0"
    state = scene(*buildings)
    resolve(state, 4)
    assert state.task.step == "act"  # No die has finished yet.
    state = scene(*buildings)
    resolve(state, 4, colour=1)
    assert refused(state, "recycle green") == "building.recycling"
    play(state, "recycle red")
    assert held(state, "iron") == [0, 1] and held(state, "oil") == [0, 0]


def test_the_forecast_tells_what_a_die_will_do_and_changes_nothing():
    state = scene(
        "storm.1 iron-mine 3 0",
        "fault.1 oil-drill 3 1",
        "fault.2 shock-absorber 0 1",
        hexagons=STORMY,
        oil=8,
    )
    before, coming = state.to_dict(), forecast(state, (0, 3))
    assert (coming.gains, coming.short, coming.chosen) == ({0: {"iron": 1}}, {"oil": 1}, True)
    assert coming.strikes == (("storm", "tornado", (0,), False), ("fault", "earthquake", (), False))
    assert state.to_dict() == before


def test_resources_come_first_then_units_then_free_pipelines():
    state = scene(
        *("west.1 pipeline-factory 0 0", "east.3 iron-mine 3 0", "west.6 oil-drill 1 0"),
        *("west.5 mycelium-farm 2 1", "west.3 garage 3 1"),
        hexagons={**MAP, "crystal-mines": (1, 0)},
        units=["0 scientist1 west", "1 scientist1 crystal-mines.1"],
        pipelines=(("east.3", "west.1"),),
    )
    resolve(state, 3)
    play(state, "take oil", "recruit motorized")  # Blue's crystals pay for the unit.
    assert (state.to_act, state.task.step) == (0, "free-pipeline")


def test_a_recycled_pipeline_factory_waits_for_the_others_resources():
    state = scene(
        *("west.1 pipeline-factory 0 0", "east.3 iron-mine 3 0", "west.6 oil-drill 1 0"),
        *("west.5 mycelium-farm 2 1", "west.2 recycling-station 4 0"),
        "west.3 recycling-station 4 1",
        pipelines=(("east.3", "west.1"),),
    )
    resolve(state, 4, colour=1)
    play(state, "recycle red")
    assert (state.to_act, state.task.step) == (1, "recycle")
    play(state, "done")
    assert (state.to_act, state.task.step) == (0, "free-pipeline")

import pytest

from tests.living_planet.scenes import STORMY, load, play, refused, scene, strike


def stormy(*buildings, units=(), **more):
    return scene(*buildings, hexagons=STORMY, units=units, **more)


def test_only_the_same_colour_and_number_fire():
    state = stormy("storm.1 iron-mine 1 0")
    strike(state, 3)
    assert state.chips == {"storm.1": 0}


def test_a_neutral_die_fires_every_match():
    state = stormy("storm.1 iron-mine 1 0", "fault.1 oil-drill 1 1", "fault.2 oil-drill 2 -")
    strike(state, 2)
    assert not state.chips and list(state.buildings) == ["fault.1", "storm.1"]


def test_a_player_fires_at_least_one():
    buildings = "storm.1 iron-mine 1 0", "fault.1 oil-drill 1 1"
    state = stormy(*buildings)
    strike(state)
    assert refused(state, "done") == "cataclysm.choice"
    play(state, "fire fault", "done")
    assert state.chips == {"storm.1": 0}
    state = stormy(*buildings, game=load(all_cataclysms=True))
    strike(state)
    assert not state.chips


@pytest.mark.parametrize(
    ("unit", "garage", "after"),
    [
        ("scientist1 storm", False, False),
        ("scientist1 storm.1", False, False),
        ("scientist1 storm down", False, None),
        ("scientist1 storm.1 down", False, None),
        ("motorized1 storm", False, None),
        ("motorized1 storm", True, False),
        ("motorized1 storm down", True, None),
    ],
)
def test_a_hit_on_a_unit(unit, garage, after):
    """`after` is whether it is still active, or None if it has left the map."""
    state = stormy("storm.1 iron-mine 1 -", *["west.1 garage 6 0"] * garage, units=[f"0 {unit}"])
    strike(state, 2)
    assert getattr(state.units[0].get(unit.split()[0]), "active", None) == after
    assert ("storm.1" in state.buildings) == ("storm.1" in unit)


@pytest.mark.parametrize("piece", ["chip", "unit"])
def test_with_a_chip_and_a_unit_the_controller_chooses(piece):
    state = stormy("storm.1 iron-mine 2 1", units=["1 scientist1 storm.1"])
    strike(state, 2)
    assert state.to_act == 1
    play(state, f"lose {piece}")
    assert state.units[1]["scientist1"].active == (piece == "chip") == (not state.chips)
    assert state.control == {"storm.1": 1}


def test_protection_covers_its_owners_buildings_anywhere_against_one_type():
    state = stormy(
        *("fault.1 force-field 0 0", "storm.1 iron-mine 2 0", "storm.2 oil-drill 2 1"),
        units=["0 scientist1 storm.1", "0 scientist2 storm"],
    )
    strike(state, 2)
    # The earthquake takes the Force Field's chip, but it counted when the phase began.
    assert state.chips == {"storm.1": 0}
    assert [unit.active for unit in state.units[0].values()] == [True, False]


def test_losing_the_garage_loses_the_damaged():
    state = stormy("storm.1 garage 2 0", units=["0 motorized1 storm"])
    strike(state, 2)
    assert not state.units[0]


def test_a_printed_place_is_never_destroyed():
    state = scene(hexagons={"salt-lake": (1, 0)}, units=["0 scientist1 salt-lake.1"])
    state.order, state.dice = (1, 0, 2, 3), [1, 3, 1, 1]
    state.agenda = state.task._replace(seat=1), *state.agenda[1:]
    play(state, "done")  # Blue 3 is one of its tornadoes.
    assert len(state.buildings) == 3 and not state.control

"""Aquarius, Arboria and Maelstrom Zero."""

from pathlib import Path

import pytest

import pbgames
from tests.living_planet.scenes import held, pass_until, play, refused, resolve, scene, strike
from tests.living_planet.waters import at_sea

SHIP, WALKER = "0 ship1 a09", "0 scientist1 a09"


def test_the_stand_in_hexagons_keep_to_what_is_known():
    hexagons = pbgames.load("living-planet").pack.hexagons
    sea = [h for h in hexagons.values() if h.set == "aquarius"]
    assert len(sea) == 20 and not any(h.shows("mycelium") for h in sea)
    assert all("SSS" in h.edges and (h.has_land or h.name == "Whirlpool") for h in sea)
    forest = [h for h in hexagons.values() if h.set == "arboria"]
    assert len(forest) == 8 and sum(h.shows("wood") for h in forest) == 7


def test_ships_keep_to_the_sea_and_scientists_to_the_land():
    state = at_sea("a09.2 seaport 0 0", units=[SHIP, WALKER])
    assert refused(state, "move scientist1 to a01") == "sea.land"
    assert refused(state, "move ship1 to start-2") == "sea.ship"
    assert refused(state, "move ship1 to a09.2") == "sea.ship"
    play(state, "move ship1 to a01", "move ship1 to whirlpool", "move scientist1 to start-2")
    assert state.breakdown()[0]["ships"] == 1


def test_a_ship_carries_one_passenger_who_cannot_act():
    state = at_sea(units=[SHIP, WALKER, "0 scientist2 a09"], die=5)
    play(state, "move scientist1 to ship1")
    assert refused(state, "move scientist2 to ship1") == "sea.transport"
    play(state, "move ship1 to whirlpool")
    assert refused(state, "move scientist1 to whirlpool") == "sea.transport"
    assert state.game.state_from_dict(state.to_dict()) == state
    aboard = state.copy()
    play(aboard, "done")
    assert refused(aboard, "explore with scientist1") == "sea.transport"
    assert refused(aboard, "heal scientist1") == "free.heal"
    play(state, "move ship1 to a01", "move scientist1 to a01")
    assert state.units[0]["scientist1"] == ("a01", None, True, None)
    play(aboard, "done")  # The Whirlpool shows a red 5.
    assert list(aboard.units[0]) == ["scientist2"]


def test_a_unit_explores_only_across_an_edge_that_it_could_cross():
    assert refused(at_sea(units=["0 scientist1 a01"]), "explore with scientist1") == "sea.land"
    state = at_sea(units=["0 ship1 a01"], die=1)
    play(state, "explore with ship1", "draw a02", "place a02 at -2,-1")
    assert state.units[0]["ship1"].hexagon == "a02"


@pytest.mark.parametrize(
    ("unit", "building", "rule"),
    [
        (SHIP, "reef-extractor 1 at a09.3", None),
        (SHIP, "iron-mine 1 at a09.1", None),
        (SHIP, "vibrium-mine 1 at a09.3", "sea.squares"),
        (SHIP, "seaport at a09.3", "sea.squares"),
        (WALKER, "reef-extractor 1 at a09.3", "sea.land"),
        (WALKER, "seaport at a09.2", None),
        ("0 ship1 tornado", "iron-mine 1 at tornado.3", "sea.ship"),
    ],
)
def test_who_builds_what_where(unit, building, rule):
    state = at_sea(hexagons={"a09": (-1, 0), "tornado": (1, 0)}, units=[unit], iron=1)
    if rule:
        assert refused(state, f"construct {building}") == rule
    else:
        assert f"construct {building}" in map(str, state.legal_actions())


def test_a_seaport_launches_a_ship_even_with_a_unit_inside():
    state = at_sea("a09.2 seaport 0 0", units=["0 scientist1 a09.2"], oil=1, mycelium=1)
    resolve(state, 2)
    assert refused(state, "recruit scientist") == "building.seaport"
    play(state, "recruit ship")
    assert state.units[0]["ship1"][:2] == ("a09", None) and held(state, "oil") == [0, 0]


def test_a_ship_helps_no_fallen_unit():
    state = at_sea("a09.2 garage 1 0", units=[SHIP, "0 motorized1 a09 down", f"{WALKER} down"])
    assert refused(state, "repair motorized1") == "free.repair"
    assert refused(state, "heal scientist1") == "free.heal"


@pytest.mark.parametrize(
    ("unit", "ends", "allowed"),
    [
        ("ship1", (3, 4), True),  # Two sea squares.
        ("scientist1", (3, 4), False),
        ("ship1", (1, 2), False),  # Two coast squares, with the island between them.
        ("scientist1", (1, 2), True),
    ],
)
def test_pipelines_over_water_are_for_ships_alone(unit, ends, allowed):
    kinds = ("wind-turbine 1 0", "iron-mine 2 1", "oil-platform 3 0", "reef-extractor 4 1")
    buildings = [f"a05.{n} {kind}" for n, kind in enumerate(kinds, 1)]
    state = at_sea(*buildings, hexagons={"a05": (1, 0)}, units=[f"0 {unit} a05"])
    refusal = state.why_not("connect a05.{} to a05.{}".format(*ends))
    assert (refusal and refusal.rule) == (None if allowed else "pipeline.water")


@pytest.mark.parametrize(
    ("kind", "chips", "units"),
    [
        ("tidal-wave", "34", ["scientist1"]),
        ("tornado", "", []),
        ("geyser", "2", ["ship1"]),
        ("flood", "24", ["ship1"]),
        ("wildfire", "2", ["ship1"]),
    ],
)
def test_what_each_type_spares(kind, chips, units):
    buildings = [f"{kind}.{n} oil-drill {n} 0" for n in (1, 2, 3, 4)]
    state = at_sea(
        *buildings, hexagons={kind: (1, 0)}, units=[f"0 {u}1 {kind}" for u in ("ship", "scientist")]
    )
    strike(state)
    assert "".join(site[-1] for site in state.chips) == chips
    assert [name for name, unit in state.units[0].items() if unit.active] == units


@pytest.mark.parametrize(("kind", "standing"), [("wildfire", True), ("eruption", False)])
def test_fire_and_lava_spread_one_hexagon_over_land(kind, standing):
    hexagons = {kind: (1, 0), "north": (1, -1), "west": (1, -2), "east": (2, 0)}
    buildings = [f"{name}.1 oil-drill {n} 0" for n, name in enumerate(hexagons, 1)]
    state = at_sea(*buildings, hexagons=hexagons, units=[])
    strike(state)
    assert set(state.chips) == {"west.1", "east.1"} and "north.1" in state.buildings
    assert (f"{kind}.1" in state.buildings) == standing


def test_wood_may_stand_for_iron_and_is_never_exhausted():
    state = at_sea(units=[WALKER], wood=1, electricity=1)
    assert refused(state, "construct spaceport at a09.2") == "construct.cost"
    assert refused(state, "construct force-field at a09.2 using wood") == "forest.wood"
    assert "construct spaceport at a09.2 using wood" in map(str, state.legal_actions())
    play(state, "construct spaceport at a09.2 using wood")
    assert (held(state, "wood"), held(state, "electricity")) == ([0, 0], [0, 0])
    pass_until(state, lambda s: s.task.step == "exhaust")
    assert refused(state, "exhaust wood") == "turn.exhaustion"


def maelstrom(*buildings, **more):
    game = pbgames.load("living-planet", scenario="maelstrom-zero")
    return scene(*buildings, game=game, **{"units": [], "die": 1, **more})


def test_maelstrom_zero_sets_up_as_printed():
    state = pbgames.load("living-planet", scenario="maelstrom-zero").initial_state()
    pass_until(state, lambda s: s.phase == "cards")
    assert state.pool == {"mc": 380, "iron": 8, "electricity": 13, "oil": 12, "vibrium": 8}
    assert (len(state.hex_deck), list(state.units[0])) == (18, ["scientist1", "ship1"])
    assert state.controlled(0, "seaport") and "mycelium-farm" not in state.setup.kinds


def test_maelstrom_zero_is_explored_only_round_the_whirlpool():
    state = maelstrom(hexagons={"a01": (1, -1)}, units=["0 ship1 a01"])
    play(state, "explore with ship1", "draw a02")
    assert refused(state, "place a02 at 0,-1") == "maelstrom.explore"
    play(state, "place a02 at 2,-1")


@pytest.mark.parametrize(("turn", "kept"), [(1, {"a02.1"}), (2, {"a03.1", "a07.1"})])
def test_the_marker_fires_its_colours_whatever_their_numbers(turn, kept):
    """Zone 4 faces the island: yellow and green. A02 shows blue, A03 and A07 green."""
    hexagons = {"a02": (1, -1), "a03": (2, -1), "a07": (2, 0)}
    buildings = "a02.1 wind-turbine 2 0", "a03.1 force-field 0 0", "a07.1 trading-office 0 0"
    state = maelstrom(*buildings, hexagons=hexagons, round=turn, dice=[4, 4, 4, 4], die=4)
    pass_until(state, lambda s: s.phase == "exhaustion")
    if turn == 1:
        assert list(map(str, state.legal_actions())) == ["fire a03", "fire a07"]
    pass_until(state, lambda s: s.task.step == "exhaust")
    assert set(state.chips) == kept


@pytest.mark.parametrize(("built", "winners"), [(9, (0,)), (8, ())])
def test_maelstrom_zero_is_won_with_nine_buildings(built, winners):
    kinds = (
        "iron-mine 1",
        "oil-platform 1",
        "reef-extractor 1",
        "hydro-generator 1",
        "force-field 0",
    )
    kinds += "multi-trading-outpost 0", "trading-office 0", "forecast-centre 0", "spaceport 0"
    sites = [f"{hexagon}.{n}" for hexagon in ("a02", "a04", "a05") for n in (1, 2, 3)]
    buildings = [f"{site} {kind} 0" for site, kind in zip(sites, kinds[:built], strict=False)]
    state = maelstrom(
        *buildings, hexagons={"a02": (1, -1), "a04": (2, -1), "a05": (2, 0)}, round=12
    )
    state.agenda = (state.task._replace(step="end-turn"),)
    state.carry_on()
    assert state.result().winners == winners


def test_maelstrom_zero_can_be_won_from_its_set_up():
    """With chosen luck. Nothing stops Tidal Waves, so the Scientist builds inland."""
    match = pbgames.load("living-planet", scenario="maelstrom-zero").new_match(chance="manual")
    for step in Path(__file__).with_name("maelstrom-zero-won.txt").read_text().split(";")[:-1]:
        match.play(step.strip())
    assert (match.state.round, match.state.result().winners) == (12, (0,))


def test_maelstrom_zero_starts_its_ship_at_the_island():
    state = pbgames.load("living-planet", scenario="maelstrom-zero").initial_state()
    play(state, "leader red", "place whirlpool at 1,0", "land seaport at safe-island.1")
    assert (state.phase, state.units[0]["ship1"].hexagon) == ("cards", "safe-island")


@pytest.mark.parametrize(("first", "stands"), [("tornado", True), ("tidal-wave", False)])
def test_the_player_orders_the_cataclysms_of_one_hexagon(first, stands):
    """Once the Tidal Wave has taken its chip, the Force Field no longer stops the Tornado."""
    state = maelstrom("a03.1 force-field 0 0", hexagons={"a03": (1, -1)}, dice=[4] * 4, die=4)
    pass_until(state, lambda s: s.phase == "exhaustion")
    play(state, f"fire {first} on a03")
    assert ("a03.1" in state.buildings) == stands

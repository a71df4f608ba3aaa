"""The six actions, the free ones, and "All is not lost"."""

import pytest

from tests.living_planet.scenes import MAP, load, play, refused, resolve, scene, trade

ROW = {**MAP, "north": (2, -1)}


def test_two_different_actions():
    state = scene(die=4)
    play(state, "subvention")
    assert (state.money(0), state.bank) == (24, 356)
    assert refused(state, "subvention") == "action.different"
    play(state, "fate control")
    assert refused(state, "trade") == "action.count"


def test_a_solo_player_may_repeat_an_action():
    state = scene(game=load(players=1), die=4)
    play(state, "subvention", "subvention")
    assert state.money(0) == 28


def test_a_scientist_goes_one_hexagon_and_a_motorized_one_further():
    state = scene(
        "east.1 iron-mine 1 -",
        hexagons=ROW,
        units=["0 scientist1 west", "0 motorized1 west"],
        die=4,
    )
    assert refused(state, "move scientist1 to north") == "move.step"
    assert refused(state, "move scientist1 to east.1") == "move.step"
    play(state, "move scientist1 to east")
    assert refused(state, "move scientist1 to north") == "move.scientist"
    assert refused(state, "subvention") == "move.points"
    play(state, "move scientist1 to east.1", "move motorized1 to east", "move motorized1 to north")
    assert state.control == {"east.1": 0} and state.taken == ("move",)
    assert refused(state, "move motorized1 to east") == "action.different"


def test_who_may_enter_a_building():
    state = scene(
        *("west.1 iron-mine 1 1", "west.2 oil-drill 1 -", "west.3 garage 1 -", "east.1 garage 2 0"),
        units=["0 scientist1 west", "1 scientist1 west.2 down", "0 scientist2 west down"],
    )
    assert refused(state, "move scientist1 to west.1") == "building.control"
    assert refused(state, "move scientist1 to west.2") == "building.control"
    assert refused(state, "move scientist1 to west.3") == "building.unique"
    assert refused(state, "move scientist2 to east") == "unit.active"


def test_exploring_draws_x_and_puts_the_rest_under_the_deck():
    state = scene()
    play(state, "explore with scientist1", "draw b10", "draw b02", "draw b01")
    assert refused(state, "place b01 at -1,-1") == "explore.gap"  # It would touch only West.
    assert refused(state, "place b01 at 1,0") == "explore.gap"  # It would not touch West.
    assert refused(state, "place b10 at 1,-2") == "explore.landscape"
    # B02's one mountain edge is its upper right; the gap has desert at its two lower edges.
    fitting = [d for d in range(0, 360, 60) if not state.why_not(f"place b02 at 1,-2 turned {d}")]
    assert fitting == [0, 60, 240, 300]
    play(state, "place b02 at 1,-2")
    assert state.units[0]["scientist1"] == ("b02", None, True, None)
    assert state.hex_deck.bottom == ("b10", "b01")


def test_the_first_hexagon_need_touch_only_the_landing_zone():
    state = scene(hexagons={}, units=["0 scientist1 start-2"], die=1)
    play(state, "explore with scientist1", "draw b01")
    assert len({action.cell for action in state.legal_actions()[:-1]}) == 4  # Its desert edges.


def test_a_failed_exploration_still_spends_the_action():
    state = scene(die=1)
    play(state, "explore with scientist1", "draw b10")
    assert [str(action) for action in state.legal_actions()] == ["done"]
    play(state, "done")
    assert state.taken == ("explore",) and state.hex_deck.bottom == ("b10",)


def test_the_explorer_may_take_a_printed_place():
    state = scene(die=1)
    play(state, "explore with scientist1", "draw salt-lake", "place salt-lake at 1,-2")
    play(state, "move scientist1 to salt-lake.3")
    assert state.control == {"salt-lake.3": 0} and state.taken == ("explore",)


def test_constructing():
    state = scene(
        "east.1 iron-mine 2 1", hexagons={**MAP, "b01": (1, -2)}, units=["0 scientist1 b01"], iron=1
    )
    assert refused(state, "construct iron-mine 1 at b01.1") == "construct.square"
    assert refused(state, "construct iron-mine 1 at west.1") == "construct.square"
    assert refused(state, "construct oil-drill 4 at b01.2") == "construct.tile"
    assert refused(state, "construct force-field at b01.2") == "construct.cost"
    play(state, "construct warehouse at b01.1", "move scientist1 to b01.1")
    assert (state.money(0), state.pool["iron"], state.chips["b01.1"]) == (15, 8, 0)
    state = scene("east.1 iron-mine 2 1", "east.2 garage 1 0")
    assert refused(state, "construct iron-mine 2 at west.1") == "construct.tile"
    assert refused(state, "construct garage 2 at west.1") == "building.unique"


def test_without_a_chip_the_builder_must_step_in():
    sites = [f"{hexagon}.{n}" for hexagon in ("west", "east") for n in range(1, 6)]
    kinds = [f"{kind} {n}" for kind in ("iron-mine", "oil-drill") for n in range(1, 6)]
    state = scene(*(f"{site} {kind} 0" for site, kind in zip(sites, kinds, strict=True)))
    play(state, "construct wind-turbine 1 at west.6")
    assert refused(state, "done") == "construct.enter"
    play(state, "move scientist1 to west.6")
    assert state.control["west.6"] == 0 and refused(state, "automate west.6") == "free.automate"


@pytest.mark.parametrize(("players", "rule"), [(2, None), (3, "construct.desert")])
def test_the_deserts_fourth_square(players, rule):
    state = scene(game=load(players=players, desert_landing=True), units=["0 scientist1 desert"])
    assert getattr(state.why_not("construct garage 1 at desert.4"), "rule", None) == rule


def test_a_lot_goes_at_one_price_which_then_moves():
    state = scene(oil=4, iron=1)
    trade(state, "oil+2", "oil-1", "iron+3")
    assert refused(state, "sell 4 oil") == refused(state, "buy 3 iron") == "trade.lots"
    play(state, "sell 3 oil")
    assert (state.money(0), state.prices["oil"], state.prices["iron"]) == (20 + 21, 6, 5)
    assert state.task.step == "act" and len(state.discards) == 3


def test_a_purchase_can_crash_the_market_and_force_everyone_to_sell():
    state = scene(die=2)
    state.prices["oil"], state.pool["oil"], state.screens[1]["oil"] = 7, 5, 3
    trade(state, "oil+3", "oil-1")
    play(state, "buy 2 oil")
    assert (state.prices["oil"], state.money(0), state.money(1)) == (1, 2, 23)
    assert state.pool["oil"] == 8 and state.crashes == ((1, "oil"),)


@pytest.mark.parametrize(("price", "card", "after"), [(10, "+3", 3), (9, "+1", 10), (2, "-2", 1)])
def test_the_ends_of_the_track(price, card, after):
    state = scene(die=1)
    state.prices["oil"] = price
    trade(state, f"oil{card}")
    assert state.prices["oil"] == after


def test_the_discards_are_shuffled_when_the_deck_runs_out():
    state = scene(die=2)
    cards = state.market_deck.middle
    state.market_deck, state.discards = type(state.market_deck)(cards[:1]), cards[1:]
    play(state, "trade", f"draw {cards[0]}")
    assert len(state.chance_outcomes()) == 24


def test_outpost_office_and_warehouse():
    outpost, office = "west.1 multi-trading-outpost 0 0", "west.2 trading-office 0 0"
    state = scene(outpost, office, die=2, oil=5, iron=5)
    trade(state, "vibrium+1", "vibrium+2")
    play(state, "sell 1 oil")
    assert refused(state, "buy 1 oil") == refused(state, "sell 2 iron") == "trade.lots"
    play(state, "buy 1 iron")
    assert state.money(0) == 20 + 6 - 5 and state.task.step == "act"
    state = scene("west.1 warehouse 0 0", die=1, oil=5, iron=5)
    trade(state, "vibrium+1")
    assert refused(state, "buy 3 mycelium") == "trade.lots"
    play(state, "sell 5 oil")
    assert state.money(0) == 45 and state.task.step == "act"


def test_a_forecast_centre_applies_two_cards_or_none():
    state = scene()
    play(state, "trade", "draw oil+1", "draw oil+2", "draw oil+3")
    assert refused(state, "done") == "trade.cards"
    state = scene("west.1 forecast-centre 0 0")
    play(state, "trade", "draw oil+1", "draw oil+2", "draw oil+3")
    assert state.why_not("done") is None
    play(state, "apply oil+1", "apply oil+3")
    assert (state.prices["oil"], state.task.step) == (9, "lots")


def test_fate_control_has_three_moments():
    state = scene("west.1 iron-mine 6 0", fate=(0,))
    assert refused(state, "fate control") == "fate.token"
    early = state.copy()
    play(early, "change die to 6", "subvention")
    assert (early.money(0), early.fate) == (26, ())
    play(state, "subvention")
    assert refused(state, "change die to 6") == "fate.spend"
    play(state, "done", "change die to 5")
    assert state.dice[0] == 5
    state = scene("west.1 iron-mine 6 1", fate=(1,))
    play(state, "done", "change die to 6")
    assert state.screens[1]["iron"] == 1


def test_automating_an_abandoned_building():
    state = scene("west.1 iron-mine 1 -", "east.1 oil-drill 1 -")
    assert refused(state, "automate east.1") == "free.automate"
    play(state, "automate west.1")
    assert (state.control, state.money(0), state.taken) == ({"west.1": 0}, 15, ())


def test_healing_takes_a_helper_or_mycelium():
    units = ["0 scientist1 west", "0 scientist2 west down", "0 scientist3 east down"]
    state = scene(units=units)
    assert refused(state, "heal scientist3") == "free.heal"
    state = scene(units=units, mycelium=1)
    play(state, "heal scientist2", "heal scientist3")
    assert all(unit.active for unit in state.units[0].values()) and state.pool["mycelium"] == 11


def test_repair_needs_a_helper_and_the_garage_must_be_kept():
    units = ["0 scientist1 west.1", "0 motorized1 west down", "0 motorized2 east down"]
    state = scene("west.1 garage 1 -", units=units)
    assert state.breakdown()[0]["motorized"] == 2
    assert refused(state, "repair motorized2") == "free.repair"
    play(state, "repair motorized1", "move scientist1 to west")
    assert list(state.units[0]) == ["motorized1", "scientist1"]


def test_the_leader_effects_of_the_action_phase_work_once():
    state = scene("west.1 spaceport 0 0", effect=3)
    play(state, "recruit scientist", "move scientist2 to east", "done")
    assert refused(state, "recruit scientist") == "leader.recruit"
    state = scene(effect=4, die=1)
    play(state, "trade", "draw oil+1", "shift oil up")
    assert state.prices["oil"] == 7 and refused(state, "shift oil up") == "leader.price"
    state = scene("west.1 iron-mine 1 -", "west.2 iron-mine 2 -", effect=5)
    play(state, "automate west.1", "automate west.2")
    assert state.money(0) == 15
    state = scene(units=["0 scientist1 west down", "0 scientist2 east down"], effect=6)
    play(state, "heal scientist1")
    assert refused(state, "heal scientist2") == "free.heal"
    assert refused(scene("west.1 spaceport 0 0", effect=3, leader=1), "recruit scientist")


def test_card_1_changes_a_die_and_shuts_out_fate_control():
    state = scene(effect=1, leader=1, fate=(0,))
    play(state, "done")
    assert state.to_act == 1
    play(state, "change die to 6")
    assert (state.dice[0], state.resolved, state.fate, state.effects) == (6, 1, (0,), {})


def test_a_doubled_resource_is_doubled_for_everyone():
    state = scene("west.1 iron-mine 2 1", "west.2 oil-drill 2 0", doubled=("iron",))
    resolve(state, 2)
    assert (state.screens[1]["iron"], state.screens[0]["oil"]) == (2, 1)


def test_all_is_not_lost():
    assert refused(scene(), "rescue at start-2") == "rescue.unit"
    state = scene(units=["0 scientist1 west down"])
    play(state, "rescue at start-2")
    assert state.presence(0) == ["start-2"] and refused(state, "subvention") == "action.count"
    assert refused(scene("west.1 garage 1 0"), "rebuild at east.1") == "rescue.base"
    for site in ("east.1", "east.2"):
        state = scene("east.1 spaceport 0 -")
        play(state, f"rebuild at {site}")
        assert state.controlled(0, "spaceport") == [site] and state.money(0) == 20

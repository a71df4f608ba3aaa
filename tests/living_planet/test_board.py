"""The board, without a browser."""

import copy
import itertools
import math
from random import Random

import pytest

import pbgames
from pbgames import Action
from pbgames.bots import get_bot
from pbgames.living_planet.components.pieces import Unit
from pbgames.living_planet.components.sags.conditions import build_scenario
from pbwidgets.boards.base import Form, Sight
from pbwidgets.boards.living_planet.board import MAP, LivingPlanetBoard
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.living_planet.standing import standing
from pbwidgets.boards.pointing import Target
from pbwidgets.table.form import FormPanel
from tests.conformance.kits.living_planet import WET, WILD
from tests.living_planet.scenes import STORMY, give, load, pass_until, play, scene
from tests.living_planet.waters import COAST, EVERYTHING, PACK


def board_for(state, **sight):
    board = LivingPlanetBoard()
    board.look(Sight(state.view(state.to_act).position, state.to_act, True, **sight))
    return board


def offered(board):
    """What is lit, and the buttons."""
    drawn = board.draw()
    lit = [target for spot, target in zip(drawn.spots, drawn._targets, strict=True) if spot.lit]
    return [*lit, *(c.target for c in board.controls() if not isinstance(c.target, Form))]


def words(board):
    drawn = board.draw()
    labels = [label.text for layer in drawn.layers.values() for label in layer.labels]
    return " | ".join([*labels, *(spot.tip for spot in drawn.spots)])


@pytest.mark.parametrize(
    ("scenario", "players"),
    [
        ("industria", 3),
        ("mad-max", 2),
        ("stock-market", 4),
        ("maelstrom-zero", 1),
        (build_scenario(load().pack, WET, 2), 2),
        (build_scenario(load().pack, WILD, 2), 2),
    ],
)
def test_whatever_is_lit_leads_to_a_legal_action(scenario, players):
    game, rng = (
        pbgames.load("living-planet", scenario=scenario, players=players, turns=5),
        Random(1),
    )
    match, bot = game.new_match(seed=2), get_bot(game, "heuristic")
    while (state := match.state).to_act is not None:
        board, actions = board_for(state), []
        for _ in range(200):
            if actions := board.click(rng.choice(offered(board))):
                break
        assert actions and state.why_not(actions[0]) is None, state.prompt
        match.play(bot(state.view(state.to_act), state.legal_actions(), rng))
    board.look(Sight(state, None, False))
    assert f"{state.scores()[0]} VP" in words(board)


def reachable(board, depth):
    found = set()
    for target in offered(board):
        twin = copy.copy(board)
        twin.hand = copy.copy(board.hand)
        actions = twin.click(target)
        found |= set(actions) if actions or depth == 1 else reachable(twin, depth - 1)
    return found


def test_every_action_at_sea_can_be_clicked():
    own = {**EVERYTHING, "special_rules": {"resource_subvention": True}}
    game = pbgames.load("living-planet", scenario=own, pack=PACK)
    units = "0 ship1 a09", "0 ship2 a01", "0 scientist1 a09", "0 scientist2 a01"
    state = scene(
        "a09.2 seaport 0 0", game=game, hexagons=COAST, units=units, wood=1, iron=1, die=2
    )
    state.put_unit(0, "scientist2", Unit("a01", None, False, "ship2"))
    assert reachable(board_for(state), 4) == set(state.legal_actions())


def test_every_action_of_a_busy_turn_can_be_clicked():
    state = scene(
        *("storm.1 iron-mine 1 0", "storm.6 oil-drill 2 1", "storm.2 oil-drill 3 -"),
        *(f"storm.{n} wind-turbine {n} 1" for n in (3, 4)),
        game=load(turns=9),
        hexagons=STORMY,
        units=["0 scientist1 storm", "0 scientist2 storm down", "0 motorized1 storm.1"],
        die=2,
        fate=(0,),
        iron=1,
    )
    board = board_for(state)
    wanted = set(state.legal_actions())
    found = reachable(board, 3)
    board.click(Target("site", "storm.5"))
    assert found | reachable(board, 2) == wanted


def test_an_action_with_no_target_lets_the_engine_say_why():
    state = scene(mc=0)
    rules = [
        state.why_not(board_for(state).click(Target("mode", mode))[0]).rule
        for mode in ("construct", "automate")
    ]
    assert rules == ["construct.cost", "free.automate"]


def test_the_forecast_is_shown_before_the_die_resolves():
    state = scene("storm.1 iron-mine 1 0", hexagons=STORMY)
    shown = words(board_for(state))
    assert "Red gets 1 Iron" in shown and "Tornado, Storm: 1 hit on Red" in shown


def test_screens_stay_covered():
    state = scene(mc=37)
    give(state, 1, mc=43)
    board = board_for(state)
    assert "37 MC" in words(board) and "43 MC" not in words(board) + board.panel(1)
    board = board_for(state, overlooked=True)
    assert "37 MC" not in words(board) + board.panel(0)


def test_names_stay_text():
    state = scene("west.1 iron-mine 1 0")
    state.names = ('"><b>', "Blue")
    assert "<b>" not in board_for(state).panel(0)


def test_the_offer_form_builds_an_offer():
    state = scene(iron=1)
    form = next(c.target for c in board_for(state).controls() if c.label == "Offer")
    values = {field.name: 0 for field in form.fields} | {"to": "blue", "give iron": 1, "get mc": 4}
    offer = form.build(values)
    assert isinstance(offer, Action) and str(offer) == "offer blue 1iron for 4mc"
    play(state, offer)
    assert [c.label for c in board_for(state).controls()] == ["Accept", "Decline"]


def test_the_offer_form_has_a_row_for_each_side():
    panel = FormPanel(lambda press: press, print)
    panel.open(next(c.target for c in board_for(scene()).controls() if c.label == "Offer"))
    rows = [row.children for row in panel.widget.children[:2]]
    assert [row[0].value for row in rows] == ["<b>You give</b>", "<b>You get</b>"]
    assert [len(row) for row in rows] == [1 + 6, 1 + 6]


def test_pointing_at_a_large_map_magnifies_the_hexagon():
    tall = {"west": (0, -1), "east": (0, -2), "north": (0, -3), "storm": (0, -4)}
    board = board_for(scene("storm.1 iron-mine 5 0", hexagons=tall))
    drawn = board.draw()
    spot = next(spot for spot in drawn.spots if spot.name == "hexagon storm")
    sizes = {label.text: label.size for label in drawn.previews[spot.preview].labels}
    assert min(sizes["R3"], sizes["G3"], sizes["5"]) > 14 and "Iron Mine 5: Red" in sizes
    board.click(Target("site", "storm.2"))
    assert spot.preview not in board.draw().previews  # The menu of buildings is there now.


def choosing_a_card(scenario, turn=1):
    state = pbgames.load("living-planet", scenario=scenario).initial_state()
    pass_until(state, lambda s: s.task.step == "card" and s.round == turn)
    return state


@pytest.mark.parametrize(
    ("scenario", "goal"),
    [
        ("base", "The most VP after turn 12 wins."),
        ("sol-e-ter", "To win, empty the bank by turn 12."),
        ("stock-market", "The most VP after crash 2 or when the bank is empty wins."),
    ],
)
def test_the_board_says_how_to_win(scenario, goal):
    assert goal in words(board_for(choosing_a_card(scenario))).replace(" | ", " ")


def test_a_neutral_dies_unplayed_cards_are_shown():
    drawn = board_for(choosing_a_card("base", turn=3)).draw()
    spot = next(spot for spot in drawn.spots if spot.name == "die green")
    assert spot.caption.endswith("3, 4, 5 and 6.")


def test_an_occupied_spaceport_is_not_forecast():
    for unit, told in (("1 scientist1 west", True), ("1 scientist1 west.1", False)):
        state = scene("west.1 spaceport 0 1", units=[unit])
        assert ("Blue may recruit" in words(board_for(state))) == told


def test_mad_max_promises_the_leader_no_scientist():
    shown = words(board_for(choosing_a_card("mad-max")))
    assert "Card 3 | no effect here" in shown and "Card 6 | no effect here" in shown


def test_the_hint_asks_for_no_gap_when_nothing_fits():
    state = scene(game=load("maelstrom-zero"), hexagons={}, units=["0 ship1 safe-island"], die=1)
    play(state, "explore with ship1", "draw a02")
    assert "lit gap" in board_for(state).hint()
    state = scene(hexagons={"west": (0, -1)}, die=1)
    play(state, "explore with scientist1", "draw b10")  # All mountains, beside all desert.
    assert "Place none" in board_for(state).hint()


def test_ships_keep_clear_of_the_scientists_on_an_island():
    made = build_scenario(load().pack, ["aquarius", "land-island"], 4)
    state = pbgames.load("living-planet", scenario=made).initial_state()
    pass_until(state, lambda now: now.phase == "cards")
    places = standing(MapPicture(state, board_for(state).hand, MAP), state).values()
    assert len(places) == 8
    for (*one, size), (*other, _) in itertools.combinations(places, 2):
        assert math.dist(one, other) > 0.8 * size


def test_no_unit_explores_in_place_of_the_one_that_is_held():
    board = board_for(scene(units=["0 scientist1 west down", "0 scientist2 west"], mycelium=1))
    board.click(Target("mode", "move"))
    assert board.click(Target("unit", "scientist1")) == []  # It is not healed, at a price.
    assert board.click(Target("mode", "explore")) == []


def test_wood_is_never_spent_unasked():
    game = pbgames.load("living-planet", scenario=EVERYTHING, pack=PACK)
    board = board_for(scene(game=game, wood=1))
    board.click(Target("site", "west.1"))
    assert board.click(Target("kind", "steel-dome")) == [] and "Pay with Wood" in words(board)


def test_a_hint_fits_what_can_be_done():
    state = scene("west.1 iron-mine 1 0", game=load("base"), taken=("move", "construct"))
    for target, untrue in (("unit scientist1", "move there"), ("site west.1", "connect")):
        board = board_for(state)
        board.click(Target(*target.split()))
        assert untrue not in board.hint()
    board.click(Target("site", "west.2"))
    assert "Nothing can be constructed" in board.hint()


def test_hints_and_captions_do_not_say_what_a_player_can_pay():
    said = []
    for goods in ({}, {"mycelium": 1, "iron": 2}):
        buildings = "west.1 iron-mine 1 0", "west.3 oil-drill 2 1"
        units = ["0 scientist1 west", "0 scientist2 east down"]
        board = board_for(scene(*buildings, units=units, **goods), overlooked=True)
        hint = board.hint()
        board.click(Target("site", "west.1"))
        said.append((hint, [spot.caption for spot in board.draw().spots]))
    assert said[0] == said[1]


@pytest.mark.parametrize(("condition", "shown"), [("all-leaders", True), ("no-leader", False)])
def test_a_planet_card_names_its_effect_only_to_a_player_who_gets_it(condition, shown):
    state = load(build_scenario(load().pack, [condition], 2)).initial_state()
    play(state, "leader blue" if shown else "leader red")
    pass_until(state, lambda s: s.phase == "cards")
    assert ("free healing" in words(board_for(state))) == shown


def test_law_enforcement_alone_brings_no_offer_button():
    board = board_for(scene(game=load("base", law_enforcement=True)))
    assert "Offer" not in [control.label for control in board.controls()]


def test_a_motorized_scientist_is_put_on_a_printed_place_by_mouse():
    picks = ["land-forgotten", "extra-motorized"]
    state = load(build_scenario(load().pack, picks, 2)).initial_state()
    play(state, "leader red")
    board = board_for(state)
    board.click(Target("lander", "motorized"))
    (action,) = board.click(Target("site", "forgotten-spaceports.1"))
    assert str(action) == "deploy motorized at forgotten-spaceports.1"

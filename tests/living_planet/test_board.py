"""The board, without a browser."""

import copy
import itertools
import math
from random import Random

import pytest

import pbgames
from pbgames import Action, Event
from pbgames.bots import get_bot
from pbgames.living_planet.components.pieces import Unit
from pbgames.living_planet.components.sags.conditions import build_scenario
from pbgames.living_planet.position.actions import Offer
from pbwidgets.boards.base import Form, Sight, name_of
from pbwidgets.boards.living_planet.board import LivingPlanetBoard
from pbwidgets.boards.living_planet.key import Key
from pbwidgets.boards.living_planet.layout import MAP
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.living_planet.standing import standing
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette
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


def ringed(board, text, seat=0, rule="a rule"):
    return board.spots_named(Event(rule, text, seat), board.draw())


def follow_hint(board, action):
    """What one click on the ringed place plays. A move with no place has a button."""
    board.take_up(action)
    if not (spots := ringed(board, name_of(board.sight.position, action), rule="")):
        return [control.target for control in board.controls() if control.target == action]
    assert spots[0].lit, spots
    return board.click(board.draw().target_named(spots[0].name))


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
    match, bot, hinted = game.new_match(seed=2), get_bot(game, "heuristic"), set()
    while (state := match.state).to_act is not None:
        board, actions = board_for(state), []
        for _ in range(200):
            if actions := board.click(rng.choice(offered(board))):
                break
        assert actions and state.why_not(actions[0]) is None, state.prompt
        assert len(board.hint()) <= 150
        action = bot(state.view(state.to_act), state.legal_actions(), rng)
        if type(action) not in hinted | {Offer}:
            hinted.add(type(action))
            assert follow_hint(board, action) == [action]
        match.play(action)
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


def test_the_map_keeps_its_size_and_its_place_as_it_grows():
    tall = {"west": (0, -1), "east": (0, -2), "north": (0, -3), "storm": (0, -4)}
    small, large = (board_for(scene(hexagons=h)).draw() for h in ({"west": (0, -1)}, tall))
    ground = small["ground"].stamps
    assert large["ground"].stamps[: len(ground)] == ground
    assert large.map.extent.height > small.map.extent.height
    labels = [label for layer in large.layers.values() for label in layer.labels]
    assert min(label.size for label in labels) >= palette.TINY


def test_a_crowd_leaves_each_units_number_clear():
    units = [f"{seat} scientist{n} west" for seat in (0, 1) for n in range(1, 6)]
    labels = board_for(scene(units=units)).draw()["units"].labels
    assert len(labels) == 10
    for one, other in itertools.combinations(labels, 2):
        assert max(abs(one.x - other.x), abs(one.y - other.y)) >= palette.TINY


def test_no_note_covers_the_key():
    for state in (choosing_a_card("base"), scene("west.1 iron-mine 1 0", game=load("base"))):
        notes = board_for(state).draw().previews.values()
        lowest = max(stamp.y + stamp.height / 2 for note in notes for stamp in note.stamps)
        assert lowest <= Key(state).top


def test_a_move_is_named_as_a_player_would():
    game = pbgames.load("living-planet")
    state = scene("b18.2 oil-drill 3 0", game=game, hexagons={"b18": (0, -1)}, units=[])
    names = {
        "move scientist2 to b18.2": "Move Scientist 2 to the Oil Drill 3 on B18",
        "construct iron-mine 2 at b18.1": "Construct Iron Mine 2 on the south-east square on B18",
        "place b05 at 1,0 turned 60": "Place B05 east of Start 2, turned 60°",
        "offer blue 2mc+1iron for 1oil": "Offer Blue 2 MC and 1 Iron for 1 Oil",
        "done": "End turn",
        "move nobody to nowhere.9": "Move a unit to an unknown place",
    }
    assert {move: name_of(state, game.parse_action(move)) for move in names} == names


def test_a_line_of_the_log_rings_only_the_place_that_it_means():
    state = scene("west.1 spaceport 0 0", "west.2 spaceport 0 1", "east.1 iron-mine 1 0")
    lines = {
        "Blue brings in Scientist 1 at Spaceport on West, for 1 Mycelium.": "site west.2",
        "Blue gets 1 Iron from Iron Mine 1 on East.": "site east.1",
        "The Oil Drill 2 on East is destroyed.": "hexagon east",
    }
    for line, place in lines.items():
        assert [spot.name for spot in ringed(board_for(state), line, seat=1)] == [place]


def test_words_and_holdings_keep_a_screen_covered():
    state = scene(mc=37)
    give(state, 1, mc=43)
    own, shared = (str(board_for(state, overlooked=o).in_words()) for o in (False, True))
    assert "37 MC" in own and "43 MC" not in own and "37 MC" not in shared
    board = board_for(state)
    assert board.holdings(state.view(0).position, 0)["{} MC"] == 37
    assert "{} MC" not in board.holdings(state.view(None).position, 0)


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
    shown = words(board_for(choosing_a_card("mad-max"))).replace(" | ", " ")
    assert "Card 3 no effect here" in shown and "Card 6 no effect here" in shown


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
    places = standing(MapPicture(state, board_for(state).hand, MAP, {}), state).values()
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

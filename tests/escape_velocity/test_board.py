"""The board and the orrery, without a browser."""

import functools
import itertools
import math
from random import Random

import pytest

import pbgames
from pbgames import Event
from pbgames.bots import play_out
from pbgames.escape_velocity import Planner, Space
from pbgames.escape_velocity.planner import Leg
from pbgames.escape_velocity.position import actions as do
from pbwidgets.boards.base import Form, Sight, name_of
from pbwidgets.boards.escape_velocity import Orrery, trajectory
from pbwidgets.boards.escape_velocity.board import EscapeVelocityBoard
from pbwidgets.boards.escape_velocity.system import System
from pbwidgets.boards.escape_velocity.voyage import WINDOW, Window
from pbwidgets.boards.pointing import NotNow, Target
from pbwidgets.drawing import palette
from tests.conformance.checks import random_action
from tests.escape_velocity.scenes import aloft, fill, moving, play, scene, store
from tests.widgets.driving import html, press, table_for


def board_at(state):
    board = EscapeVelocityBoard()
    board.look(Sight(state.view(state.to_act).position, state.to_act, acting=True))
    return board


def lit_targets(scene):
    return [target for spot, target in zip(scene.spots, scene._targets, strict=True) if spot.lit]


def within_reach(board):
    """What a button or a lit spot can play, after clicks on lit spots that only pick."""
    found, picks = set(), [board.pointer.picked]
    for pick in picks:
        board.pointer.picked = pick
        found |= {c.target for c in board.controls() if not isinstance(c.target, Form)}
        for target in lit_targets(board.draw()):
            meant = board.pointer.meaning(target)
            if not isinstance(meant, Target):
                found.add(meant)
            elif target.kind != "seat" and meant not in picks:
                picks.append(meant)
    return found


@functools.cache
def positions():
    """One for each kind of move that comes up in a game, first among bots and then at random."""
    match, rng = pbgames.load("escape-velocity", players=3).new_match(seed=2), Random(2)
    play_out(match, rounds=5)
    for _ in range(150):
        match.play(random_action(match.state, rng))
    found = {}
    for node in match.node.path():
        found |= dict.fromkeys(map(type, node.state.legal_actions()), node)
    return [node.state for node in dict.fromkeys(found.values())]


def lands_instead(state, action):
    """A click below a shuttle in orbit lands it, which is rebuilding it there without the cost."""
    is_rebuild = isinstance(action, do.Rebuild)
    return is_rebuild and not state.why_not(do.Land(action.shuttle, action.location))


def test_every_action_of_a_game_can_be_played_by_lit_spots_and_buttons():
    for state in positions():
        missing = set(state.legal_actions()) - within_reach(board_at(state))
        assert not [action for action in missing if not lands_instead(state, action)], state.prompt


def test_a_hinted_move_is_played_by_one_click_on_the_place_that_is_ringed():
    moves = {type(action): (s, action) for s in positions() for action in s.legal_actions()}
    for state, action in moves.values():
        board = board_at(state)
        board.take_up(action)
        drawn = board.draw()
        ringed = board.spots_named(Event("", name_of(state, action), state.to_act), drawn)
        assert ringed or action in [control.target for control in board.controls()], action
        if isinstance(action, do.Choose):  # Both cards are ringed, and neither is in hand.
            assert board.click(drawn.target_named(ringed.pop().name)) == []
        assert all(board.click(drawn.target_named(spot.name)) == [action] for spot in ringed[:1])
        assert 0 < len(board.hint()) <= 150


def test_the_deal_form_builds_an_offer():
    state = scene()
    store(state, "venus", "belt")
    form = next(c.target for c in board_at(state).controls() if isinstance(c.target, Form))
    values = {field.name: 0 if isinstance(field.choices, range) else "" for field in form.fields}
    offer = form.build(values | {"give 0": "cube:belt@venus", "take money": 4})
    assert isinstance(offer, do.Offer) and str(offer) == "offer cube:belt@venus to 2 for $4"


@pytest.mark.parametrize(
    ("money", "shares", "reason"),
    [
        (100, 0, "Red cannot give $100, having $20"),
        (1, 12, "Blue cannot give 12 shares, having 10 shares"),
        (2.5, 1, "a whole number from 0, not 2.5"),
        (-3, 1, "a whole number from 0, not -3"),
    ],
)
def test_the_deal_form_keeps_a_number_as_typed_and_says_why_it_will_not_do(money, shares, reason):
    table = table_for(scene(), ["human", "random"])
    press(table, "Deal")
    boxes = table._form._inputs
    boxes["give money"].value, boxes["take stock"].value = money, shares
    press(table, "Offer to Blue")
    assert reason in html(table) and table.match.node.depth == 0
    assert (boxes["give money"].value, boxes["take stock"].value) == (money, shares)


def clicked(state, *targets):
    board = board_at(state)
    return [str(action) for target in targets for action in board.click(Target(*target))]


def test_a_click_moves_the_piece_that_was_picked_or_nothing():
    state = scene(cash=50)
    fill(state, mars=1)
    store(state, "mars", "mars venus")
    store(state, "moon", "mars")
    store(state, "earth", "mars")
    for number in (2, 3):
        aloft(state, "mars", colonist="mars", number=number)
    market = ("market", "mars", "", 1)
    assert clicked(state, ("warehouse", "mars", "mars"), market) == ["sell at mars"]
    with pytest.raises(NotNow, match="a Venus cube, which this market does not take"):
        clicked(state, ("warehouse", "mars", "venus"), market)
    with pytest.raises(NotNow, match="not in your warehouse on Mars"):
        clicked(state, ("warehouse", "moon", "mars"), market)
    with pytest.raises(NotNow, match="not where shuttle 1 is"):
        clicked(state, ("warehouse", "moon", "mars"), ("shuttle", "", "", 1))
    assert clicked(state, ("shuttle", "", "", 3), ("colony", "mars", "", 1)) == ["deliver 3"]


def test_a_click_to_survey_an_asteroid_does_not_spend_the_claim():
    state = scene("survey")
    state.turn.claimable = ("ceres",)
    assert clicked(state, ("location", "ceres")) == ["survey ceres"]
    assert "Claim Ceres" in [control.label for control in board_at(state).controls()]


def test_a_seats_tab_does_not_give_its_total_as_the_worth_of_its_shares():
    labels = [label.text for label in board_at(scene()).draw()["mat"].labels]
    assert "10 shares, total $120" in labels


def test_a_boards_text_stays_text():
    state = scene(pack={"equipment": {"booster": {"name": "<i>"}}}, built="booster")
    assert "<i>" not in board_at(state).panel(0)


def test_a_window_of_the_chart_becomes_the_route():
    orrery = Orrery(pbgames.load("escape-velocity"))
    assert orrery.route.rounds == 4
    orrery._click(Window("hydrogen", 3))
    assert (orrery.route.departure, orrery.route.rounds, orrery.errors) == (3, 3, [])


@pytest.mark.parametrize(
    ("trip", "cause"),
    [({"origin": Space(5, 0)}, "starts at a location"), ({"departure": 500_000}, "1 to 1001")],
)
def test_a_trip_that_the_orrery_cannot_show_names_its_cause(trip, cause):
    with pytest.raises(pbgames.Error, match=cause):
        Orrery(pbgames.load("escape-velocity"), **trip)


@pytest.mark.parametrize("trip", ["earth mars", "mercury belt", "ceres venus", "earth moon"])
def test_a_trajectory_runs_from_stop_to_stop(trip):
    game = pbgames.load("escape-velocity")
    system = System(game, WINDOW)
    for drive, departure in itertools.product(game.drives, range(1, 5)):
        route = Planner(game).route(*trip.split(), drive, departure)
        for leg, curve in zip(route.legs, trajectory.curves(system, route), strict=True):
            assert curve[0] == pytest.approx(system.at(leg.start))
            assert curve[-1] == pytest.approx(system.at(leg.end))


def test_the_shuttle_swings_the_way_that_its_leg_goes():
    game = pbgames.load("escape-velocity")
    path = tuple(Space(4, step) for step in range(1, 5))
    ride = Leg(1, Space(4, 0), "earth", path, ())
    assert trajectory.sweep(System(game, WINDOW), ride) == pytest.approx(-math.tau * 4 / 6)


def test_a_crowd_of_shuttles_stays_apart_and_near_its_planet():
    state = scene(players=4)
    for seat in range(4):
        aloft(state, "venus", seat=seat)
        aloft(state, "venus", seat=seat, number=2)
        aloft(state, "venus", "mars", seat=seat, number=3)
    board = board_at(state)
    placed = board.traffic.markers(state, 0)
    assert [marker.numbers for marker in placed] == [(1,), (2,), (3,), *[(1, 2, 3)] * 3]
    points = placed.values()
    assert min(itertools.starmap(math.dist, itertools.combinations(points, 2))) > 20
    assert max(math.dist(point, board.system.at(state.sky["venus"])) for point in points) < 55


def test_the_hint_follows_the_turn():
    state = scene("influence")
    assert "subsidy" in board_at(state).hint() and "deliver" not in board_at(state).hint()
    state.apply("subsidize mars market 1")
    assert "subsidy" not in board_at(state).hint()
    state.turn.claimable = state.game.asteroids
    assert "claim an asteroid" in board_at(state).hint()
    state = scene("survey")
    assert "to survey" in board_at(state).hint() and "lit cube" not in board_at(state).hint()
    play(state, "survey moon", "reveal mars", "reveal mars")
    assert "to survey" not in board_at(state).hint() and "lit cube" in board_at(state).hint()


@pytest.mark.parametrize("where", ["venus", "13:0"])
def test_a_rivals_shuttle_shows_its_owners_number_until_their_mat_is_on_show(where):
    state = scene(players=3)
    aloft(state, where, seat=2, number=2)
    board = board_at(state)
    assert [label.text for label in board.draw()["shuttles"].labels] == ["3"]
    board.click(Target("seat", number=3))
    assert [label.text for label in board.draw()["shuttles"].labels] == ["2"]


def written(board):
    return " ".join(label.text for label in board.draw()["page"].labels)


def test_a_card_says_what_the_pack_makes_it_do():
    pack = {"equipment": {"booster": {"effects": {"fuel_discount": 9, "income": 2}}}}
    state = scene("build", hand="booster", built="depot@mars", pack=pack)
    text = written(board_at(state))
    assert "Booster $9 off one launch. Produces $2. Level 1" in text
    assert "Depot +$10 a cube sold here. On Mars" in text


def test_a_hand_too_large_for_its_page_goes_on_to_another_leaf():
    designs = list(pbgames.load("escape-velocity").pack.equipment)[:14]
    board = board_at(scene("build", hand=" ".join(designs)))
    assert Target("more") in lit_targets(board.draw())
    assert "Test Stand" not in written(board)
    board.click(Target("more"))
    assert "Test Stand" in written(board)


def test_a_drawn_card_stays_face_down_on_a_shared_screen():
    state, board = scene("survey", hand="skyhook"), EscapeVelocityBoard()
    state.players[0].unseen = ("skyhook",)
    board.look(Sight(state.view(0).position, 0, acting=True, overlooked=True))
    assert "1 face down" in written(board)
    assert "Skyhook" not in written(board) + str(board.in_words())


def test_a_line_of_the_log_rings_where_it_happened_and_not_the_colour_of_a_cube():
    state = moving("7:0")
    flight = play(state, "fly 1 to 9:0")[0]
    assert flight.text == "Red flies shuttle 1 to 3 o'clock, 1 ring inside Mars."
    mined = Event("mine.take", "Red mines a Mars cube on the Moon for $1.", 0)
    board = EscapeVelocityBoard()
    board.look(Sight(state, 0, acting=False))
    ringed = [{spot.title for spot in board.spots_named(e, board.draw())} for e in (flight, mined)]
    assert ringed == [
        {"3 o'clock, 1 ring inside Mars", "Shuttle 1"},
        {"Moon survey box", "Moon warehouse"},
    ]


def test_the_orrery_zooms_and_has_no_small_lettering():
    drawn = Orrery(pbgames.load("escape-velocity"), "mercury", "ceres")._canvas.scene
    sizes = {label.size for layer in drawn.layers.values() for label in layer.labels}
    assert drawn.map and min(sizes) >= palette.TINY

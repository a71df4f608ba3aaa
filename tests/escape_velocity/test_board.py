"""The board and the orrery, without a browser."""

import contextlib
import itertools
import math
from random import Random

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.escape_velocity import Planner, Space
from pbgames.escape_velocity.planner import Leg
from pbgames.escape_velocity.position import actions as do
from pbwidgets.boards.base import Form, Sight
from pbwidgets.boards.escape_velocity import Orrery, traffic, trajectory
from pbwidgets.boards.escape_velocity.board import EscapeVelocityBoard
from pbwidgets.boards.escape_velocity.system import System
from pbwidgets.boards.escape_velocity.voyage import Window
from pbwidgets.boards.pointing import NotNow, Target
from pbwidgets.drawing.scene import Scene
from tests.conformance.checks import random_action
from tests.escape_velocity.scenes import aloft, fill, play, scene, store
from tests.widgets.driving import html, press, table_for


def board_at(state):
    board = EscapeVelocityBoard()
    board.look(Sight(state.view(state.to_act).position, state.to_act, acting=True))
    return board


def within_reach(board):
    """What a button or a click can play, after up to two clicks that only pick."""
    found, seen, picks = set(), set(), [board.pointer.picked]
    targets = [target for target in board.draw()._targets if target and target.kind != "seat"]
    targets += [
        t._replace(which=str(s))
        for t in targets[:1]
        if t.kind == "space"
        for s in board.system.orbits.spaces
    ]
    for pick in picks:
        board.pointer.picked = pick
        found |= {c.target for c in board.controls() if not isinstance(c.target, Form)}
        for target in targets:
            board.pointer.picked = pick
            with contextlib.suppress(NotNow):
                found.update(board.click(target))
            if board.pointer.picked not in seen:
                seen.add(board.pointer.picked)
                picks.append(board.pointer.picked)
    return found


def test_every_action_of_a_game_can_be_played_by_mouse():
    match, rng = pbgames.load("escape-velocity", players=3).new_match(seed=2), Random(2)
    play_out(match, rounds=5)
    for _ in range(150):
        match.play(random_action(match.state, rng))
    for node in rng.sample(match.node.path(), 60):
        state = node.state
        reach = within_reach(board_at(state))
        # A click below a shuttle in orbit lands it, which is rebuilding it there without the cost.
        reach |= {do.Rebuild(a.shuttle, a.location) for a in reach if isinstance(a, do.Land)}
        assert set(state.legal_actions()) - reach == set(), state.prompt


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
    system = System(game)
    for drive, departure in itertools.product(game.drives, range(1, 5)):
        route = Planner(game).route(*trip.split(), drive, departure)
        for leg, curve in zip(route.legs, trajectory.curves(system, route), strict=True):
            assert curve[0] == pytest.approx(system.at(leg.start))
            assert curve[-1] == pytest.approx(system.at(leg.end))


def test_the_shuttle_swings_the_way_that_its_leg_goes():
    game = pbgames.load("escape-velocity")
    path = tuple(Space(4, step) for step in range(1, 5))
    ride = Leg(1, Space(4, 0), "earth", path, ())
    assert trajectory.sweep(System(game), ride) == pytest.approx(-math.tau * 4 / 6)


def test_a_crowd_of_shuttles_stays_apart_and_near_its_planet():
    state = scene(players=4)
    for seat in range(4):
        aloft(state, "venus", seat=seat)
        aloft(state, "venus", seat=seat, number=2)
        aloft(state, "venus", "mars", seat=seat, number=3)
    board = board_at(state)
    points = [point for _, point in traffic.markers(board.pointer, board.system)]
    assert len(points) == 12
    assert min(itertools.starmap(math.dist, itertools.combinations(points, 2))) > 7
    assert max(math.dist(point, board.system.at(state.sky["venus"])) for point in points) < 31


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


@pytest.mark.parametrize(("where", "labels"), [("venus", ["3"]), ("13:0", ["2", "3"])])
def test_a_shuttle_on_the_map_shows_its_owners_number(where, labels):
    state = scene(players=3)
    aloft(state, where, seat=2, number=2)
    board, drawn = board_at(state), Scene(EscapeVelocityBoard.layers)
    traffic.draw(drawn, board.pointer, board.system, None, 0)
    assert [label.text for label in drawn["shuttles"].labels] == labels

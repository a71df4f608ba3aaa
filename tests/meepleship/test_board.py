"""The board, without a browser."""

import itertools
from random import Random

import pytest
from scipy.spatial import Delaunay

import pbgames
from pbgames import CHANCE
from pbgames.bots import get_bot
from pbgames.meepleship.position.actions import Move, Teleport
from pbwidgets import Lesson, Reference, Table
from pbwidgets.boards.base import Sight
from pbwidgets.boards.meepleship import art
from pbwidgets.boards.meepleship.board import SHIP, MeepleshipBoard
from pbwidgets.boards.meepleship.crew import AIM_TELEPORT
from pbwidgets.boards.meepleship.ship import ShipPicture
from pbwidgets.boards.pointing import Target
from tests.meepleship.scenes import load, scene
from tests.meepleship.test_changes import small_ship
from tests.widgets.driving import html


def board_at(state, board=None):
    board, acting = board or MeepleshipBoard(), state.to_act not in (None, CHANCE)
    board.look(Sight(state.copy(), state.seat, acting))
    return board


def offered(board):
    """What the lit spots and the buttons would play."""
    picture = board.draw()
    targets = [t for t, spot in zip(picture._targets, picture.spots, strict=True) if spot.lit]
    targets += [control.target for control in board.controls() if board.sight.acting]
    actions = {a for target in targets if target != AIM_TELEPORT for a in board.click(target)}
    if AIM_TELEPORT in targets and not board.aiming:
        board.click(AIM_TELEPORT)
        actions |= offered(board)
    return actions


@pytest.mark.parametrize(
    "settings", [{"players": 1}, {"players": 4, "invasion_clock": True}, {"pack": small_ship()}]
)
def test_exactly_the_legal_actions_are_lit(settings):
    state, rng, board = load(**settings).initial_state(), Random(2), MeepleshipBoard()
    bot = get_bot(state.game, "heuristic")
    while state.to_act is not None:
        actions = state.legal_actions()
        assert offered(board_at(state, board)) == set(actions)
        assert board.hint() and board.panel(0)
        by_luck = state.to_act == CHANCE
        state.apply(rng.choice(actions) if by_luck else bot(state.view(state.seat), actions, rng))
    assert not offered(board_at(state, board))


def test_every_card_can_be_played_by_pointing():
    state = scene("m2", 5, cards=["teleport", "laser", "hyper-action", "luck"], set_backs=1)
    board = board_at(state)
    assert board.click(Target("area", "m1")) == [Move("m1")]
    assert offered(board) == set(state.legal_actions())
    assert board.click(Target("area", "m1")) == [Teleport("m1")]


def test_hovering_gives_the_odds():
    spots = board_at(scene("m1", actions=2)).draw().spots
    caption = next(spot.caption for spot in spots if spot.name == "area m2")
    assert "46% to clear it with the 1 action left" in caption
    assert board_at(scene("r1", 8, actions=1)).controls()[0].label == "Fight: 40% to clear"


def test_a_packs_names_stay_text():
    game = load(pack={"areas": {"cooler": {"name": "<b>Ice</b>"}}})
    assert "&lt;b&gt;Ice" in board_at(scene(game=game)).panel(0)


@pytest.mark.parametrize(
    ("game", "switches"),
    [
        ("meepleship", ["Choose luck"]),
        ("planet-unknown", ["All boards", "Open table", "Choose luck"]),
    ],
)
def test_the_menu_has_no_idle_switch(game, switches):
    table = Table(pbgames.load(game).new_match(1))
    assert [t.description for t in table._menu._toggles if t.layout.display != "none"] == switches
    table.close()


CORNERS = {
    "martian-bay": {"x": 0, "y": 20},
    "bridge": {"x": 20, "y": 20},
    "probe-lab": {"x": 0, "y": 0},
    "engine-room": {"x": 20, "y": 0},
}
HUDDLED = {name: {"x": a.x / 5, "y": a.y / 5} for name, a in load().ship.areas.items()}


@pytest.mark.parametrize(
    ("pack", "scale"),
    [({}, 1), (small_ship(), 1), ({"areas": CORNERS}, 0.65), ({"areas": HUDDLED}, 0.95)],
)
def test_any_ship_is_drawn_inside_the_hull_with_its_areas_apart(pack, scale):
    picture, (rim,) = ShipPicture(load(pack=pack).ship, SHIP), art.SHAPES["hull"]
    hull = Delaunay([(SHIP.x + u * SHIP.width, SHIP.y + v * SHIP.height) for u, v in rim])
    for box in picture.boxes.values():
        for corner in itertools.product((box.left, box.right), (box.top, box.bottom)):
            assert hull.find_simplex(corner) >= 0
    for a, b in itertools.combinations(picture.boxes.values(), 2):
        assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top
    assert picture.scale >= scale


def at_the_bay(*, earth=0, **more):
    state = scene("invasion-bay", timers=True, **more)
    state.meeples["earth"] = earth
    return state


@pytest.mark.parametrize(
    ("state", "hint"),
    [
        (scene("bridge", actions=1), "A timer can go here, but you have too few actions"),
        (scene("anti-gravity", actions=2), "You cannot Move now"),
        (at_the_bay(tech=9), "You need 10 Tech, and have 9."),
        (at_the_bay(tech=10, actions=1), "ready to Board, but have too few actions"),
        (at_the_bay(tech=10, earth=6, actions=2), ": 0% to save Earth this turn."),
        (at_the_bay(tech=10, earth=6, cards=["luck"]), "60% to save Earth this turn, playing no"),
    ],
)
def test_the_hint_says_what_stands_in_the_way(state, hint):
    assert hint in board_at(state).hint()


def test_a_lesson_names_no_aim_but_its_task():
    assert "Overall aim" in board_at(scene()).hint()
    assert "Overall aim" not in html(Lesson("meepleship", "move", pace=0))


def test_the_page_and_the_rules_follow_the_pack_and_mark_what_is_ours():
    names = {"cooler": {"name": "Brig"}, "invasion-bay": {"name": "Hangar"}}
    game = load(pack={"areas": names}, players=1)
    page = Reference(game).html
    for text in (page, " ".join(rule.text for rule in game.rules.values())):
        assert "the Brig" in text and "the Hangar" in text
        assert "Cooler" not in text and "Invasion Bay" not in text
    assert "unlimited actions" in page and "set 4 timers" in page
    assert "Copies add up†" in page and "even a natural 10†" in page
    assert "Our ruling: the first seat" in game.rules["setup.enforcers"].text


def test_teleporting_away_from_meeples_is_marked_as_ours():
    printed, _, ours = load().rules["fight.first"].text.partition("Our ruling:")
    assert "Teleport" in ours and "Teleport" not in printed


def test_the_page_offers_no_extra_action_where_actions_are_unlimited():
    assert "one more action" not in Reference(load(players=1)).html
    assert "one more action" in Reference(load(players=1, solo_turns=True)).html


def test_the_page_marks_the_dies_faces_as_ours():
    assert "10 to 100†" in Reference(load()).html


def test_no_odds_are_given_for_a_ship_that_was_left():
    spots = board_at(scene("earth", 6)).draw().spots
    assert next(spot.caption for spot in spots if spot.name == "area m2") == "Corridor M2"

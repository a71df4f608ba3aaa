from random import Random

import ipywidgets as w
import pytest

import pbgames
from pbgames import Action
from pbgames.lessons import courses
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.position import actions as do
from pbwidgets.boards.base import Sight
from pbwidgets.boards.planet_unknown.board import PlanetUnknownBoard
from pbwidgets.boards.pointing import NotNow, Target
from tests.planet_unknown.scenes import choosing, named, play, scene
from tests.widgets.driving import buttons, html, lit, press, spots, table_for, tap, visible

GAME = pbgames.load("planet-unknown")
STRUCK = {"fill": "", "pieces": {"meteorites": "B4 C4 D4 D9"}}


def moves(table):
    assert not table.errors
    return [str(node.action) for node in table.match.node.path()[1:] if node.parent.to_act == 0]


def test_flipping_mirrors_the_tile_as_it_appears():
    table = table_for(scene("L4-ce"))
    press(table, "Rotate")
    press(table, "Flip")
    tap(table, "square B6")
    assert moves(table) == ["place L4-ce at B6 turned 270 flipped"]


def test_a_click_drives_the_shortest_path_that_collects_most():
    state = scene("I2-rt", rover=8, pieces={"rovers": "G3 C9"})
    play(state, "place I2-rt at F1", "advance rover")
    table = table_for(state)
    tap(table, "square L6")
    assert moves(table) == [] and "Not allowed" in html(table)
    tap(table, "square H4")
    assert moves(table) == ["move G3 H3", "move H3 H4"]
    tap(table, "square C9")
    tap(table, "square C8")
    assert table.match.state.players[0].lifepods == 2


def test_a_track_takes_the_most_limited_effect_unless_another_is_picked():
    state = scene("I2-ce", civ=7)
    play(state, "place I2-ce at F1", "advance civ")
    for picks, action in (([], "energy civ"), (["task 1"], "boost civ")):
        table = table_for(state)
        for name in (*picks, "track civ"):
            tap(table, name)
        assert moves(table) == [action]


@pytest.mark.parametrize(
    ("card", "setting", "clicks", "actions"),
    [
        (1, {}, ["track water"], ["advance water with card 1"]),
        (3, {}, ["square F1"], ["patch F1"]),
        (5, {"tile": "I2-bc"}, ["square F1"], ["place I2-bc at F1"]),
        (13, {}, ["square H3"], ["collect H3"]),
        (14, {"pieces": {"rovers": "F1 F2"}}, ["square F2", "square H3"], ["jump F2 H3"]),
        (17, STRUCK, ["clear d"], ["clear d"]),
        (25, STRUCK, ["square D9"], ["destroy D9"]),
    ],
)
def test_every_cards_choice_is_made_by_mouse(card, setting, clicks, actions):
    table = table_for(choosing(card, **setting))
    for name in (f"keep {card}", *clicks):
        assert name in lit(table) or name == "square F2"
        tap(table, name)
    assert moves(table) == [f"keep {card}", *actions]


def test_a_click_on_a_rivals_planet_never_plays_on_ones_own():
    table = table_for(scene("I2-bc"))
    tap(table, "seat 1")
    tap(table, "square F1")
    assert moves(table) == []
    tap(table, "square F1")
    assert named(table.match.state.players[0].planet.covered) == {"F1", "F2"}


def test_with_all_boards_on_show_a_rivals_squares_and_trackers_play_nothing():
    placed = scene("I2-bc")
    play(placed, "place I2-bc at F1")
    for state, name in ((scene("I2-bc"), "square F1"), (placed, "track civ")):
        table = table_for(state)
        press(table, "All boards")
        assert name in lit(table)
        tap(table, name)  # The last that has this name: the rival's.
        assert moves(table) == [] and "Yours is number 1" in html(table)


def test_a_rivals_tech_badge_does_not_use_ones_own():
    game = GAME.variant(corporations="horizon")
    table = table_for(scene(game=game, tech=14))
    tap(table, "seat 1")
    tap(table, "tech L5")
    assert moves(table) == []
    tap(table, "use convoy")
    assert moves(table) == ["use convoy"]


def test_the_badge_of_a_teleporting_tech_picks_its_task():
    setting = {"laid": ["I2-bc at F1", "I2-ce at G1"], "pieces": {"rovers": "F2"}}
    table = table_for(scene(corporation="republic", tech=7, movement_due=1, **setting))
    (badge,) = (spot for spot in spots(table) if spot.tip.startswith("Metro (active)"))
    assert badge.lit
    tap(table, badge.name)
    tap(table, "square G1")
    assert moves(table) == ["teleport F2 G1"]


@pytest.mark.parametrize("corporation", GAME.pack.corporations)
def test_whatever_is_legal_in_a_game_with_events_can_be_clicked(corporation):
    """Every action but a placement must be one click away, after picking its task and rover."""
    planet = Random(corporation).choice(list(GAME.pack.planets))
    memo = {"techs": "abcdef"} if corporation == "jump-drive" else {}
    game = GAME.variant(players=1)
    rescued = {"lifepods": 6, "pieces": {"lifepods": ""}}
    state = scene(game=game, planet=planet, corporation=corporation, tech=7, memo=memo, **rescued)
    state = state.game.variant().state_from_dict(state.to_dict())
    board, rng = PlanetUnknownBoard(), Random(1)
    while state.to_act is not None:
        action = rng.choice(state.legal_actions())
        if state.to_act == 0 and not isinstance(action, do.Place):
            board.look(Sight(state.view(0).position, 0, acting=True))
            assert board.hint() and action in clickable(board, getattr(action, "origin", None))
        state.apply(action)


def clickable(board, rover):
    for task in board.hand.tasks or [None]:
        board.hand.task, board.hand.rover = task, rover or board.hand.rover
        drawn = board.draw()
        targets = [
            target for spot, target in zip(drawn.spots, drawn._targets, strict=True) if spot.lit
        ]
        for target in [
            *targets,
            *(c.target for c in board.controls() if isinstance(c.target, Action)),
        ]:
            board.hand.task = task  # An earlier click may have picked another.
            yield from board.click(target)[:1]


def test_the_set_up_panel_previews_boards_and_builds_an_event_deck():
    table = table_for(GAME.new_match(seed=1))
    press(table, "New game")
    menus = {m.tooltip: m for m in reversed(list(visible(table))) if isinstance(m, w.Dropdown)}
    menus["Planet"].value, menus["Corporation"].value, menus["Events"].value = (
        "lacuna",
        "oasis",
        "list",
    )
    assert "Lacuna</b></big> complexity 4" in html(table) and "Leapfrog" in html(table)
    next(m for m in visible(table) if isinstance(m, w.SelectMultiple)).value = (16, 33)
    press(table, "Start the game")
    options = table.match.game.options
    assert (options.planets, options.events) == (
        ("lacuna", "ksb-4156"),
        (16, 33),
    ) and not table.errors


def test_an_event_deck_with_no_card_picked_is_refused_in_the_panels_words():
    table = table_for(GAME.new_match(seed=1))
    press(table, "New game")
    next(m for m in visible(table) if getattr(m, "tooltip", "") == "Events").value = "list"
    press(table, "Start the game")
    assert "Pick at least one event card" in html(table)


def test_both_benefits_of_a_wormhole_space_are_buttons():
    state = scene("I2-bc", corporation="wormhole", biomass=1, laid=["I2-tb at G1"])
    play(state, "place I2-bc at F2 turned 180", "advance biomass")
    table = table_for(state)
    assert "Choose with the buttons above." in html(table)
    press(table, "Advance civ")
    assert moves(table)[0] == "choose civ"


def test_jump_drives_locked_techs_are_laid_out_as_cards():
    setting = {"corporation": "jump-drive", "lifepods": 1, "memo": {"techs": "a"}}
    table = table_for(scene(event=18, pieces={"lifepods": "H3 D9"}, **setting))
    tap(table, "square H3")
    offered = [spot.caption.split(".")[0] for spot in spots(table) if spot.lit and spot.caption]
    assert len(offered) == 5 and "Choose Echo" in offered and "Choose Conversion" not in offered
    assert "Click the tech that you want, on the left, or a button above." in html(table)


def test_rovers_are_offered_for_picking_only_while_a_click_would_pick_one():
    table = table_for(scene(pieces={"rovers": "G3 C9"}, movement_due=1))
    assert "another rover" not in html(table)
    tap(table, "task 1")
    assert "another rover" in html(table)


def test_a_square_of_cerberus_tells_what_its_world_still_lacks():
    table = table_for(scene(planet="cerberus", fill="H1 I1 A7"))
    tips = {spot.name: spot.tip for spot in spots(table)}
    assert "scores 2 when covered: 2 squares to go" in tips["square K3"]
    assert "1 square to go" in tips["square G6"] and "0 squares to go" in tips["square K10"]


def test_a_crowded_row_of_tasks_leaves_the_techs_to_their_badges():
    setting = {"lifepods": 6, "memo": {"techs": "abcdef"}, "biomass": 1, "movement_due": 2}
    state = scene(
        "I2-tb", corporation="jump-drive", pieces={"rovers": "F6", "lifepods": ""}, **setting
    )
    play(state, "place I2-tb at F1", "advance biomass")
    table = table_for(state)
    press(table, "All boards")
    chips = [spot.name for spot in spots(table) if spot.name.startswith("task")]
    assert len(chips) == 3  # Advance tech, boost and drive.
    tap(table, "use double-boost")
    assert moves(table) == ["use double-boost"]


def test_at_a_shared_screen_the_next_event_waits_for_a_peek():
    state = scene(event=53)
    play(state, "choose peek", "choose boost", "boost civ")
    table = table_for(state, ["human", "human"])

    def told():
        return any(spot.tip.startswith("Next event") for spot in spots(table))

    labels = [text.text for text in table._canvas.scene["depot"].labels]
    assert not told() and "Peek shows the next" in labels
    press(table, "Peek")
    assert told()


def test_whoever_looks_at_the_next_event_on_a_shared_screen_gets_to_read_it():
    table = table_for(scene(event=53), ["human", "human"])
    press(table, "Look at the next event")
    secret = GAME.pack.events[20].text  # The only other card of the deck.
    seen = f"sees the next event: {secret}"
    assert "Everyone else, look away" in html(table) and seen not in html(table)
    press(table, "Show it")
    assert seen in html(table)
    press(table, "Put it away")
    assert seen not in html(table) and "Take the boost" in buttons(table)


@pytest.mark.parametrize(
    ("lesson", "played", "hint"),
    [
        ("patch", ["place I2-bc at F4", "advance biomass"], "put the patch there"),
        ("meteorite", ["place I3-rt* at E4", "advance rover"], "put the rover there"),
    ],
)
def test_the_hint_begins_with_the_piece_that_is_due(lesson, played, hint):
    state = courses.exercise("planet-unknown", lesson).start.copy()
    board = PlanetUnknownBoard()
    for action in played:
        state.apply(action)
        board.look(Sight(state.view(0).position, 0, acting=True))
    first, second = board.hint().split(". ")
    assert first.endswith(hint) and second.startswith("Or first advance")


def test_the_hint_names_both_the_track_and_the_drive():
    state = scene("I2-rt", rover=3, pieces={"rovers": "F6"}, corporation="cosmos")
    play(state, "place I2-rt at F1", "advance rover")
    page = html(table_for(state))
    assert "Click a lit track to advance it. Or click a lit square to drive" in page


def test_a_drive_that_will_stop_for_a_question_says_so():
    state = scene(corporation="cosmos", pieces={"rovers": "H4"}, movement_due=2)
    table = table_for(state)
    tap(table, "task 1")
    captions = {spot.name: spot.caption for spot in spots(table)}
    assert "It stops at H3 first" in captions["square H2"]


def test_a_click_on_the_planet_with_nothing_to_put_there_says_what_is_due():
    state, board = scene("I2-bc"), PlanetUnknownBoard()
    play(state, "place I2-bc at F1")
    board.look(Sight(state, 0, acting=True))
    with pytest.raises(NotNow, match=r"Nothing goes on the planet now\. Click a lit track"):
        board.click(Target("square", Square.read("F5")))

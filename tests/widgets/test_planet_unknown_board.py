from random import Random

import ipywidgets as w
import pytest

import pbgames
from pbgames import Event
from pbgames.lessons import courses
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import ChooseCard
from pbwidgets.boards.base import Sight, name_of
from pbwidgets.boards.planet_unknown.board import PlanetUnknownBoard
from pbwidgets.boards.pointing import NotNow, Target
from tests.planet_unknown.scenes import choosing, finish_round, give, named, play, scene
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
    assert lit(table) == ["seat 0"] and "Click your own name" in html(table)
    tap(table, "rival 1 square F1")
    assert moves(table) == []
    tap(table, "square F1")
    assert named(table.match.state.players[0].planet.covered) == {"F1", "F2"}


def test_with_all_boards_on_show_only_ones_own_squares_and_trackers_play():
    placed = scene("I2-bc")
    play(placed, "place I2-bc at F1")
    for state, name in ((scene("I2-bc"), "square F1"), (placed, "track civ")):
        table = table_for(state)
        press(table, "All boards")
        assert name in lit(table)
        tap(table, f"rival 1 {name}")
        assert moves(table) == [] and "Yours is number 1" in html(table)
        tap(table, name)
        assert len(moves(table)) == 1


def test_a_rivals_tech_badge_does_not_use_ones_own():
    game = GAME.variant(corporations="horizon")
    table = table_for(scene(game=game, tech=14))
    tap(table, "seat 1")
    tap(table, "rival 1 tech L5")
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
def test_any_move_in_a_game_with_events_has_a_name_and_is_one_click_from_its_hint(corporation):
    planet = Random(corporation).choice(list(GAME.pack.planets))
    memo = {"techs": "abcdef"} if corporation == "jump-drive" else {}
    game = GAME.variant(players=1)
    rescued = {"lifepods": 6, "pieces": {"lifepods": ""}}
    state = scene(game=game, planet=planet, corporation=corporation, tech=7, memo=memo, **rescued)
    state = state.game.variant().state_from_dict(state.to_dict())
    board, rng = PlanetUnknownBoard(), Random(1)
    while state.to_act is not None:
        action = rng.choice(legal := state.legal_actions())
        assert len({name_of(state, each) for each in legal}) == len(legal)
        if state.to_act == 0:
            board.look(Sight(state.view(0).position, 0, acting=True))
            assert 0 < len(board.hint()) <= 150
            board.take_up(action)
            drawn = board.draw()
            assert_readable(drawn)
            ringed = board.spots_named(Event("", name_of(state, action), 0), drawn)
            if ringed:
                assert ringed[0].lit and board.click(drawn.target_named(ringed[0].name)) == [action]
            else:
                assert action in [control.target for control in board.controls()]
        state.apply(action)


def assert_readable(drawn):
    labels = [label for layer in drawn.layers.values() for label in layer.labels]
    assert not [label for label in labels if label.size < 11 or "…" in label.text]


@pytest.mark.parametrize("players", range(1, 7))
def test_all_boards_can_be_read_at_any_table(players):
    planets = list(GAME.pack.planets)[players:][:players]
    state = GAME.variant(players=players, planets=planets).new_match(seed=1).state
    board = PlanetUnknownBoard()
    board.look(Sight(state, 0, acting=False, everyone=True))
    assert_readable(board.draw())


@pytest.mark.parametrize(
    ("action", "name"),
    [
        ("place L4-ce at B6", "Place the small civ and energy tile at B6"),
        (
            "place V3-wr* at C4 turned 270 flipped",
            "Place the small water and rover tile at C4, flipped, turned left",
        ),
        ("keep 30", "Keep Meteorite Repo (rank 2)"),
        ("advance civ with card 1", "Advance civ with Temp Agency"),
        ("clear d", "Clear column D"),
        ("keep 999", "Keep card 999"),
        ("use nothing", "Use nothing"),
    ],
)
def test_moves_are_named_in_a_players_words_even_if_illegal(action, name):
    assert name_of(scene(), GAME.parse_action(action)) == name


def test_the_station_that_turns_by_itself_goes_the_way_that_is_called_clockwise():
    state = GAME.variant(two_player_variant=True).new_match(seed=1).state.copy()
    before = state.copy()
    finish_round(state)
    assert name_of(before, do.Turn(state.station.position)) == "Turn the station 1 depot clockwise"


def test_a_hinted_tile_lies_on_the_planet_and_its_ringed_square_plays_it():
    table = table_for(scene("L4-ce"), hints=True)

    def ticks():
        return [stamp for stamp in table._canvas.scene["marks"].stamps if stamp.shape == "tick"]

    press(table, "Hint")
    assert len(ticks()) == 1
    press(table, "Rotate")
    assert not ticks()
    press(table, "Hint")
    hinted, (ringed,) = table._hint_on_show(), table._canvas.scene.pointed
    tap(table, ringed.name)
    assert moves(table) == [str(hinted)]


@pytest.mark.parametrize("everyone", [False, True])
def test_a_rivals_line_rings_their_whole_tile_or_their_track(everyone):
    state, board = scene("I4-bc"), PlanetUnknownBoard()
    placed, advanced, *_ = play(state, "place I4-bc at D2", "advance civ")
    assert placed.text == "Red places the large biomass and civ tile at D2."
    board.look(Sight(state, 1, acting=False, everyone=everyone))
    board.visiting = 0
    drawn = board.draw()
    tile = [f"rival 0 square {square}" for square in ("D2", "E2", "F2", "G2")]
    assert [spot.name for spot in board.spots_named(placed, drawn)] == tile
    (track,) = board.spots_named(advanced, drawn)
    assert track.name == "rival 0 track civ" if everyone else track.title == "civ track"
    assert board.shown == 1


def test_a_long_choice_of_cards_has_pages_and_a_hint_turns_to_its_own():
    state = choosing(1, game=GAME.variant(spare_civ_cards=7))
    state.pool[0] = ChooseCard(None)
    board, offered = PlanetUnknownBoard(), set()
    board.look(Sight(state, 0, acting=True))
    for action in state.legal_actions():
        board.take_up(action)
        assert_readable(drawn := board.draw())
        assert drawn.target_named(str(action)) == action
        offered |= {spot.name for spot in drawn.spots if spot.lit}
    assert {"page 0", "page 1", "page 2"} <= offered


def test_the_board_in_words_keeps_face_down_cards_from_onlookers():
    state = scene(pieces={"rovers": "G3"})
    give(state, 0, 7)
    board = PlanetUnknownBoard()
    for overlooked in (False, True):
        board.look(Sight(state, 0, acting=True, overlooked=overlooked))
        said = str(board.in_words())
        assert "Rovers: G3." in said and ("Rising Planet Award" in said) != overlooked
    held = board.holdings(state, 0)
    assert held["civ card"] == 1 and held["medal"] == state.scores()[0] - 2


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
    assert len(offered) == 5 and "Unlock Echo" in offered and "Unlock Conversion" not in offered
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

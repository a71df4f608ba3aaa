"""Entering a real table of Planet Unknown. The expected medals are worked out from the boards."""

import pytest

import pbgames
from pbgames.bots import play_out
from pbwidgets.boards.edits import edits_for
from tests.planet_unknown.scenes import finish_round, kept, named, play, scene
from tests.widgets.driving import html, press, table_for, tap
from tests.widgets.test_exploring import setting

WIDTHS = (2, 6, 8, 10, 10, 12, 12, 10, 10, 8, 6, 2)


def editor_for(**options):
    table = table_for(pbgames.load("planet-unknown", **options).new_match(1), None).edit()
    table._editor.wait = table.wait
    return table._editor


def click(editor, tool, *squares):
    press(editor, tool)
    for square in squares:
        tap(editor, f"square {square}")


def enter(editor, tab, values):
    press(editor, tab)
    for label, value in values.items():
        control = setting(editor, label)
        if hasattr(control, "options"):
            control.label = next(text for text, _ in control.options if text.startswith(value))
        else:
            control.value = value


def test_three_finished_planets_are_entered_and_scored():
    editor = editor_for(
        players=3,
        planets=["ksb-4156", "gaia", "cerberus"],
        corporations=["universal-coalition", "cosmos", "jump-drive"],
    )
    pairs = ("1. Red and Blue", "2. Blue and {2}", "3. {2} and Red")
    names = editor.state.names
    cards = ("Megacity", "Luddite", "Rescue")
    enter(editor, "Objectives", {p.format(*names): c for p, c in zip(pairs, cards, strict=True)})
    rows = ["c" * n for n in WIDTHS[:6]] + ["w" * n for n in WIDTHS[6:-1]] + [". w"]
    held = ["Space Citizen Decree (rank 4)", "Meteorite Repo (rank 2)"]
    held += ["Commerce Agreement (rank 1)", "Commerce Agreement (rank 3)"]
    red = {"Lifepods collected": 4, "Meteorites collected": 7, "Civ cards": held}
    enter(editor, "Player", {"Planet rows": "\n".join(rows), **red})
    click(editor, "Meteorite", "B5")
    for space in ("civ9", "water13", "biomass5", "rover8", "tech15", "seat 1"):
        tap(editor, space)
    press(editor, "Fill")
    press(editor, "Biomass")
    click(editor, "Fill", "F6")
    click(editor, "Erase", "F1")
    enter(editor, "Player", {"Water step": 11, "Lifepods collected": 3})
    enter(editor, "Cosmos Inc.", {"Lifepods on tracks": ["water 10"]})
    tap(editor, "seat 2")
    press(editor, "Block")
    press(editor, "Tech")
    click(editor, "Block", "K1", "C12", "A7", "L11", "L3", "B6")
    click(editor, "Paint", "H1")
    enter(editor, "Player", {"Tech step": 6, "Lifepods collected": 4})
    enter(editor, "Jump Drive", {"Techs unlocked": ["A: Conversion"]})
    enter(editor, "Round", {"Stage": "The game is over"})
    assert [list(seat.values()) for seat in editor.state.breakdown()] == [
        # The gap spoils row 12 and column F, and the meteorite row 5 and column B.
        [40 - 1 - 3 - 2 - 1, 3 + 7 + 1 + 1 + 5, 4 * 2, 2 * 2, 3, 5 + 2],
        # A city is left, and a lifepod hides water's 5.
        [40 - 1 - 3 + 2, 4, 3 - 1, 0, 0, 5],
        # All rows, columns and worlds. A lifepod went on a tech.
        [18 + 21 + 3 * 2, 3, 4 - 1, 0, 0, 2],
    ]
    assert "Red has 48 and Blue has 0" in html(editor) and "Red wins with 72" in html(editor)
    assert not editor.errors


def test_ties_go_to_fewer_gaps_then_fewer_meteorites():
    editor = editor_for()
    enter(editor, "Objectives", {"1. Red and Blue": "Geode", "2. Red and Blue": "Rescue"})
    enter(editor, "Objectives", {"3. Red and Blue": "Pinnacle"})
    enter(editor, "Round", {"Stage": "The game is over"})
    assert editor.state.result().winners == (0, 1)
    for seat, square, winners in ((0, "F6", (0,)), (1, "G7", (0, 1))):
        tap(editor, f"seat {seat}")
        click(editor, "Paint", square)
        assert editor.state.result().winners == winners
    click(editor, "Meteorite", "G7")
    assert editor.state.result().winners == (0,)
    click(editor, "Paint", "G8")
    assert editor.state.result().winners == (1,) and editor.state.scores() == (6, 6)
    assert "Blue is tied, with 94 uncovered squares and 1 meteorite" in html(editor)


def test_a_solo_planet_meets_its_private_objectives_and_the_target():
    editor = editor_for(players=1)
    click(editor, "Fill", "F6")
    enter(editor, "Objectives", {"Private": ["Complex", "Meltdown", "Rubik"]})
    # The target is 60, with 6 for the green cards, less 2 for the orange and 5 for the red.
    assert "A score of 50 misses the target of 59" in html(editor)


def test_what_cannot_be_is_refused_with_the_reason():
    editor = editor_for(corporations="oasis")
    for values, reason in [
        ({"Lifepods collected": 7}, "has 6 lifepods"),
        ({"Rovers in reserve": 3}, "has 2 rovers"),
        ({"Biomass step": 2, "Water step": 2}, "shared space"),
        ({"Planet rows": "ccc\n" * 12}, "Row 1 has 2 squares, not 3"),
    ]:
        enter(editor, "Player", values)
        assert reason in html(editor)
    for seat in (0, 1):
        tap(editor, f"seat {seat}")
        click(editor, "Tile", "F6")
    assert "F5-ce is in 2 places" in html(editor)
    tap(editor, "seat 0")
    click(editor, "Erase", "F6")
    assert sum(map(len, editor.state.station.stacks)) == 144 and not editor.errors


@pytest.mark.parametrize("players", range(1, 7))
def test_any_boards_are_edited_at_any_step_and_played_on(players):
    parts = pbgames.load("planet-unknown").components
    first = sum(range(players))
    boards = {
        name: [ids[(first + seat) % len(ids)] for seat in range(players)]
        for name, ids in (("planets", [*parts.planets]), ("corporations", [*parts.corporations]))
    }
    game = pbgames.load("planet-unknown", players=players, events=True, max_rounds=3, **boards)
    match, edits = game.new_match(players), edits_for(game)
    play_out(match)
    for node in match.node.path()[:: -match.node.depth // 5]:
        edits.state = edits.prepare(node.state)
        edits.seat = node.depth % players
        data = edits.state.to_dict()
        for each in edits.settings():
            each.write(data, each.value)
        assert game.state_from_dict(data).scores() == edits.state.scores() and edits.remarks()
        next(each for each in edits.settings() if each.label == "Stage").write(data, "tiles")
    play_out(game.new_match(1, start=game.state_from_dict(data)), rounds=1)


def editor_on(state):
    table = table_for(state, ["human"] * len(state.names)).edit()
    table._editor.wait = table.wait
    return table._editor


def red_has_placed():
    state = scene("I2-bc", civ=2)
    play(state, "place I2-bc at F1", "advance civ")
    return state


@pytest.mark.parametrize("options", [{"events": True}, {"players": 1, "corporations": "flux"}])
def test_the_editor_opens_on_the_position_as_it_stands(options):
    game = pbgames.load("planet-unknown", private_objectives=True, max_rounds=4, **options)
    match, edits = game.new_match(1), edits_for(game)
    play_out(match, "random")
    assert all(edits.prepare(node.state) == node.state for node in match.node.path())


def test_an_edit_in_mid_round_keeps_the_tiles_placed_and_keeps_them_sealed():
    editor = editor_on(red_has_placed())
    enter(editor, "Player", {"Water step": 4})  # Blue's, since Blue is to act.
    state = editor.state
    red, seen = state.players[0], state.view(1).position
    assert state.to_act == 1 and named(red.planet.covered) == {"F1", "F2"} and red.later
    assert not seen.players[0].planet.covered and "I2-bc" in map(str, seen.tiles(0))
    assert state.view(0).position.players[1].tracks["water"] == 4
    tap(editor, "seat 0")
    enter(editor, "Player", {"Water step": 1})
    assert "rivals see this once all tiles are down" in html(editor)
    state = editor.state
    finish_round(state)
    assert [len(player.planet.tiles) for player in state.players] == [1, 1] and kept(state)
    assert state.players[0].tracks["water"] >= 1


def test_the_order_of_a_round_under_way_changes_only_with_the_stage():
    editor = editor_on(red_has_placed())
    before = editor.state
    turned = str((before.station.position + 1) % 6)
    for tab, values in (("Round", {"Commander": "Blue"}), ("Station", {"Position": turned})):
        enter(editor, tab, values)
        assert "Choose a Stage first" in html(editor) and editor.state == before
    enter(editor, "Round", {"Stage": "Turning the station"})
    assert "still to be resolved is dropped" in html(editor)


def test_an_edit_says_what_else_it_had_to_change():
    editor = editor_for(private_objectives=True)
    enter(editor, "Player", {"Lifepods collected": 1})
    assert "no lifepod is left on F10" in html(editor) and editor.state.phase == "objectives"
    enter(editor, "Objectives", {"1. Red and Blue": "Geode"})
    assert "other choices have been made at random" in html(editor)
    enter(editor, "Objectives", {"2. Red and Blue": "Geode"})
    assert "That card was objective 1" in html(editor)


def test_a_list_is_edited_with_a_menu_and_a_click():
    editor = editor_for(corporations="jump-drive")
    press(editor, "Jump Drive")
    menu = setting(editor, "Techs unlocked").children[0]
    menu.value = "B: Terrain Jump"
    assert "takes 1 lifepod collected, not 0" in html(editor) and menu.label == "Add…"
    enter(editor, "Player", {"Lifepods collected": 2})
    press(editor, "Jump Drive")
    menu.value = "B: Terrain Jump"
    menu.value = "A: Conversion"
    assert editor.state.players[0].memo == {"techs": "ab"}
    press(editor, "B: Terrain Jump")
    assert editor.state.players[0].memo == {"techs": "a"}
    tap(editor, "tech E")
    assert editor.state.players[0].memo == {"techs": "ae"}


def test_a_click_on_an_empty_makeshift_track_brings_its_tracker_back():
    editor = editor_on(scene(corporation="makeshift", civ=4, memo={"civ on": "water"}))
    tap(editor, "civ6")
    red = editor.state.players[0]
    assert red.corporation.charter.spot(red, "civ") == ("civ", 6)


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("Civ step", "Seat 3: The civ track starts at step 0, not -1."),
        ("Meteorites collected", "Seat 3: The meteorites collected must be from 0"),
    ],
)
def test_a_refusal_names_the_seat_as_the_screen_numbers_it(label, reason):
    editor = editor_for(players=3)
    tap(editor, "seat 2")
    enter(editor, "Player", {label: -1})
    assert reason in html(editor)

"""The position editor, on every scenario and in the draft."""

from random import Random

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.living_planet import Blueprint
from pbgames.living_planet.options import PRINTED
from pbwidgets import Reference
from pbwidgets.boards.edits import edits_for
from pbwidgets.boards.pointing import Target
from pbwidgets.explore.editor import PositionEditor
from tests.conformance.checks import random_action
from tests.living_planet.scenes import play, scene
from tests.widgets.driving import html

WET = Blueprint(["aquarius", "land-whirlpool", "less-oil", "wreck", "all-leaders"], players=2).code


def editor_for(scenario, **options):
    game = pbgames.load("living-planet", scenario=scenario, **options)
    return PositionEditor(game.initial_state(), lambda state: None)


def use(editor, tool, *targets, **picked):
    editor._tools.choose(tool)
    for field, box in editor._inputs.items():
        if field.name in picked:
            box.children[1].value = picked[field.name]
    for target in targets:
        spot = Target(*target.split(" ", 1)) if isinstance(target, str) else target
        editor._guard(editor._click)(spot)
    assert not editor.errors
    return editor._notice


def fill(editor, label, value):
    setting = next(each for each in editor._edits.settings() if each.label == label)
    editor._guard(editor._change)(lambda data: setting.write(data, value))
    assert not editor.errors
    return editor._notice


def test_a_real_table_is_typed_in_and_played_on():
    editor = editor_for("industria")
    assert "meet its like" in use(editor, "Hexagon", "gap 1,-1", hexagon="b01")
    use(editor, "Hexagon", "gap 1,0")
    use(editor, "Hexagon", "gap 0,1", hexagon="b17")
    assert "shows Oil" in use(editor, "Building", "site b01.1", kind="oil-drill", number=4)
    use(editor, "Building", "site b01.2")
    assert "no Oil Drill 4 left" in use(editor, "Building", "site b17.2")
    use(editor, "Building", "site b17.3", kind="oil-refinery")
    assert "can be connected" in use(editor, "Pipeline", "site b01.2", "site start-2.1")
    use(editor, "Pipeline", "site b17.3", "site b01.2")
    use(editor, "Unit", "hexagon b17", unit="motorized")
    assert "Without a Garage" in use(editor, "Wound", "piece 0 motorized1")
    assert "From 0 to 8 Oil" in fill(editor, "Oil", 9)
    assert "turns 1 to 12" in fill(editor, "Turn", 13)
    for label, value in {"Oil": 2, "MC": 0, "Oil price": 7, "Next": 0, "Red die": 2}.items():
        assert not fill(editor, label, value)
    assert "at most 2" in fill(editor, "Actions taken", ["move", "trade", "fate"])
    state = editor.state
    assert state.hands[0] == (1, 3, 4, 5, 6)
    for action in ("trade", "draw iron+1", "draw iron+2", "apply iron+1", "sell 2 oil"):
        state.apply(action)
    assert state.money(0) == 2 * 7 * 2

    assert "Remove the buildings" in use(editor, "Remove", "hexagon b01")
    use(editor, "Remove", "site b01.2", "hexagon b01")
    assert not editor.state.pipelines and "b01" in editor.state.hex_deck.middle


def test_a_passenger_boards_and_leaves_the_map_with_its_ship():
    editor = editor_for("maelstrom-zero")
    use(editor, "Unit", "hexagon whirlpool", unit="ship")
    ship = max(name for name in editor.state.units[0] if name.startswith("ship"))
    before = len(editor.state.units[0])
    use(editor, "Unit", f"piece 0 {ship}", unit="motorized")
    assert editor.state.units[0]["motorized1"].aboard == ship
    use(editor, "Remove", f"piece 0 {ship}")
    assert len(editor.state.units[0]) == before - 1


def test_a_draft_has_its_markers_edited_and_then_its_planet():
    editor = editor_for("sags")
    assert "no planet yet" in html(editor)
    sections = [Target("section", name) for name in ("end-8-turns", "end-bank")]
    assert "blue frame" in use(editor, "Marker", *sections)
    fill(editor, "Yellow die", 4)
    assert editor.state.draft.dice == (1, 1, 1, 4) and editor.state.to_act == 1
    fill(editor, "Make the planet", True)
    assert editor.state.setup.turns == 8 and not fill(editor, "MC", 33)


def test_a_finished_game_is_reopened():
    match = pbgames.load("living-planet", turns=1).new_match(1)
    play_out(match)
    editor = PositionEditor(match.state, lambda state: None)
    assert not fill(editor, "MC", 99) and editor.state.to_act is None
    assert not fill(editor, "Next", 1) and editor.state.to_act == 1


@pytest.mark.parametrize("scenario", [*PRINTED, "sags", WET])
def test_any_step_of_any_scenario_can_be_edited(scenario):
    game, rng = pbgames.load("living-planet", scenario=scenario, turns=3), Random(1)
    state, edits, met = game.initial_state(), edits_for(game), set()
    while True:
        if (step := state.to_act is not None and state.task.step) not in met:
            met.add(step)
            edits.state = edits.prepare(state)
            assert edits.state == state or (state.phase == "setup" and not state.draft)
            for moment in () if state.draft else ("cards", "order", 0):
                data = edits.state.to_dict()
                next(s for s in edits.settings() if s.label == "Next").write(data, moment)
                assert game.state_from_dict(data).legal_actions()
        if not step:
            break
        state.apply(random_action(state, rng))


def test_the_reference_follows_the_scenario():
    base, industria, sags, wet = (
        Reference(pbgames.load("living-planet", scenario=scenario)).html
        for scenario in ("base", "industria", "sags", WET)
    )
    assert "Pipeline" in industria and "Pipeline" not in base
    assert "blue frame" in sags and "blue frame" not in industria
    assert "Tidal Wave" in wet and "Tidal Wave" not in base


def test_a_step_under_way_outlasts_an_edit_until_another_is_chosen():
    state = scene(die=1)
    play(state, "explore with scientist1", "draw b01")
    editor = PositionEditor(state, lambda state: None)
    assert not fill(editor, "MC", 33) and editor.state.legal_actions() == state.legal_actions()
    assert "needs its active unit" in use(editor, "Remove", "piece 0 scientist1")
    assert not fill(editor, "Next", 0)
    assert (editor.state.taken, editor.state.drawn_hexagons) == (("explore",), ())


def test_a_draw_that_is_due_in_the_draft_outlasts_a_marker():
    editor = editor_for("sags")
    use(editor, "Marker", Target("section", "taxes"))
    assert (editor.state.draft.picks, editor.state.chance_key) == (("taxes",), "sags first")

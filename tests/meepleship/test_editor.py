"""Typing in a position from a real table, and playing on from it."""

import pytest

from tests.meepleship.scenes import play, scene
from tests.widgets.driving import html, press, table_for


def editing(state):
    table = table_for(state.game.new_match(1, start=state, chance="manual"), ["human"] * 2).edit()
    table._editor.wait = table.wait
    return table, table._editor


def put(editor, label, value):
    setting = next(each for each in editor._edits.settings() if each.label == label)
    editor._guard(editor._change)(lambda data: setting.write(data, value))


@pytest.mark.parametrize("steps", [["move m2"], ["move m2", "roll 50"], ["search"]])
def test_luck_that_is_due_outlasts_the_editor(steps):
    state = scene("m1", cards=["luck"])
    play(state, *steps)
    table, editor = editing(state)
    put(editor, "Meeples on Mars", 2)
    press(editor, "Play from here")
    assert table.match.state == state.edited({"mars": 2})


def test_a_roll_passes_to_nobody_else_and_can_be_called_off():
    state = scene("m1")
    play(state, "move m2")
    _, editor = editing(state)
    put(editor, "Whose turn", 1)
    assert "Red is about to roll" in html(editor) and editor.state == state
    put(editor, "Due now", "")
    put(editor, "Whose turn", 1)
    assert editor.state.to_act == 1


def test_meeples_on_earth_and_those_brought_by_waves_keep_in_step():
    _, editor = editing(scene())
    for on_earth, brought in ((7, 6), (5, 0), (6, 6), (0, 0)):
        put(editor, "Meeples on Earth", on_earth)
        assert editor.state.invaders == brought
    put(editor, "Brought by waves", 6)
    assert editor.state.meeples["earth"] == 6
    put(editor, "Meeples on Earth", 12)
    assert "already lost" in html(editor)

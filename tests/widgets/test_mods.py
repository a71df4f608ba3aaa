"""Mods on the screen, with no screen code of their own."""

from random import Random

import pytest

import pbgames
from pbgames import Mod
from pbwidgets import Reference, Rulebook
from pbwidgets.explore.editor import PositionEditor
from tests.mods import gallery
from tests.mods.busy import busy
from tests.mods.scenes import game_with, siege, start_with
from tests.own_games.pig import run_cell
from tests.widgets.driving import everything_shown, html, lit, press, table_for, tap

HUMANS = ["human", "human"]


def labels(widget):
    layers = widget._canvas.scene.layers
    return [
        label.text for name in layers if name.startswith("mods") for label in layers[name].labels
    ]


def manual(game):
    return table_for(game.new_match(1, chance="manual"), HUMANS)


def test_an_action_is_aimed_at_lit_places_and_leaves_a_marker():
    table = manual(game_with(siege()))
    alerts = table.match.game.ship.alerts
    press(table, "Wall…")
    assert sorted(lit(table)) == sorted(f"wall {area}" for area in alerts)
    press(table, "Cancel")
    assert "area m1" in lit(table)
    press(table, "Wall…")
    tap(table, f"wall {alerts[0]}")
    press(table, "1 (33%)")
    assert labels(table) == ["Wall"]
    assert f"Walls: <b>{alerts[0]}</b>" in html(table)
    press(table, "Wall…")
    tap(table, f"wall {alerts[0]}")
    assert "It has a wall already." in html(table) and "Not in the book" in html(table)
    press(table, "Cancel")
    press(table, "Undo")
    press(table, "Undo")
    assert labels(table) == []


def test_an_action_that_is_not_allowed_keeps_a_button_that_says_why():
    table = table_for(gallery.variant("barricades").initial_state(), HUMANS)
    press(table, "Barricade")
    assert "No Red Alert Meeple would come here." in html(table)


def test_a_secret_choice_is_hidden_on_a_shared_screen():
    table = manual(game_with(siege()))
    press(table, "Wall…")
    tap(table, lit(table)[0])
    press(table, "2 (67%)")
    press(table, "I have the screen")
    press(table, "Bribe 2")
    assert "Bribe: <b>2" not in everything_shown(table) and "Bribe: 2" not in html(table)
    press(table, "Peek")
    assert html(table).count("Bribe: <b>2</b>") == html(table).count("Bribe: <b>?</b>") == 1


def test_many_choices_that_are_no_places_become_a_form():
    mod = Mod("bet")
    mod.field("bet", 0)

    @mod.action("bet {size}", range(1, 20))
    def bet(state, seat, size):
        state.extra["bet"] = size

    table = table_for(start_with(mod), HUMANS)
    press(table, "Bet…")
    table._form._inputs["action"].label = "Bet 12"
    press(table, "Bet")
    assert table.match.state.extra["bet"] == 12


def test_a_fault_shows_the_designers_line_and_no_traceback():
    mod = Mod("bad")

    @mod.action("crash")
    def crash(state, seat):
        state.pay(seat, 99)

    table = table_for(start_with(mod), HUMANS)
    press(table, "Crash")
    assert "state.pay(seat, 99)" in html(table) and "Traceback" not in html(table)
    assert table.match.node.depth == 0
    assert isinstance(table.errors.pop(), pbgames.ModError)


def test_a_mods_text_stays_text():
    mod = Mod("markup")
    mod.field("note", "<i>field</i>")

    @mod.action("shout")
    def shout(state, seat):
        """<i>text</i> {braces}"""
        return "<i>line</i>"

    table = table_for(start_with(mod), HUMANS)
    press(table, "Shout")
    game = table.match.game
    for shown in (html(table), Rulebook(game)._list.html, Reference(game).html):
        assert "&lt;i&gt;text" in shown and "<i>" not in shown


def test_the_editor_changes_fields_and_places_markers():
    state = start_with(siege())
    state.apply(f"wall {state.game.ship.alerts[0]}")  # It waits for a roll, which is called off.
    editor = PositionEditor(state, play=lambda _: None)
    editor.wait = lambda: None
    press(editor, "Wall (mod)")
    tap(editor, "area m1")
    tap(editor, f"area {state.game.ship.alerts[0]}")
    press(editor, "Mods")
    editor._form._write(("Mods", "2 Blue: Bribe"), 2)
    assert (editor.state.extra["walls"], editor.state.extra["bribe"]) == (("m1",), [0, 2])
    assert not editor.state.paused


def test_a_game_of_your_own_shows_each_action_once():
    mod = Mod("tip")
    mod.field("tips", 0, each_seat=True)

    @mod.action("tip")
    def tip(state, seat):
        state.gain(seat, 1, "tips")

    table = table_for(run_cell().Pig().variant(mods=[mod]).initial_state(), HUMANS)
    assert [control.label for control in table._controls.controls].count("Tip") == 1
    press(table, "Tip")
    assert "Tips: <b>1</b>" in html(table) and "Extra" not in everything_shown(table)


@pytest.mark.parametrize("game_id", [*pbgames.games(), "own"])
def test_a_table_can_show_a_game_wherever_a_mod_pauses_it(game_id):
    game = run_cell().Pig() if game_id == "own" else pbgames.load(game_id)
    table = table_for(game.variant(mods=[busy(game)]).new_match(1, chance="manual"))
    rng, paused = Random(1), 0
    while table.match.node.to_act is not None and table.match.node.depth < 120:
        state = table.match.state
        paused += state.paused
        table.match.play(rng.choice(state.legal_actions()))
        table._redraw()
    assert paused > 20 and not table.errors


def test_a_marker_with_no_place_is_reported():
    mod = Mod("signs")
    mod.marker(["bridge", "moon"], "Sign")
    table = manual(game_with(mod))
    assert labels(table) == ["Sign"]
    assert "no place on this board: <b>Sign at moon</b>" in html(table)


def test_a_click_on_the_board_during_a_choice_points_to_the_question():
    mod = Mod("asking")

    @mod.at("turn start")
    @mod.choice("feel {how}", ["bold", "shy"])
    def mood(state, seat, how):
        pass

    table = manual(game_with(mod))
    tap(table, "area m1")
    assert "Answer the question first" in html(table)

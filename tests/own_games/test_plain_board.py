"""A game with no screen code, at the table."""

import ipywidgets as w

import pbgames
from pbwidgets import Playtest, Reference, Rulebook, export_html
from tests.own_games.pig import run_cell
from tests.widgets.driving import exported, html, press, shown, table_for
from tests.widgets.test_exploring import setting


def labels(table):
    return [label.text for label in table._canvas.scene["fields"].labels]


def test_it_is_played_by_buttons_and_says_why_not():
    table = table_for(run_cell().Pig().new_match(1, chance="manual"), ["human"] * 2)
    press(table, "Roll")
    press(table, "6 (17%)")
    assert labels(table)[2:4] == ["Pot", "6"]
    press(table, "Type a move")
    shown(table, w.Text)[0].value = "die 6"
    shown(table, w.Text)[0]._handle_custom_msg({"event": "submit"}, [])  # Enter.
    assert "Not allowed" in html(table) and "round.order" in html(table)
    press(table, "Hold")
    assert table.match.state.banked == [6, 0] and not table.errors


def test_its_fields_are_edited_in_a_form():
    table = table_for(run_cell().Pig().new_match(1), ["human"] * 2).edit()
    setting(table._editor, "Pot").value = 7
    setting(table._editor, "1 Red: Banked").value = 43
    press(table, "Play from here")
    press(table, "Hold")
    assert table.match.state.result().winners == (0,) and not table.errors


def test_it_has_the_other_pages(tmp_path):
    game = run_cell().Pig()
    assert "Bank the pot" in Reference(game).html
    assert "Bank the pot" in Rulebook(game, "hold")._list.html
    table = table_for(game.new_match(1, ["<b>", "Blue"]))
    press(table, "Hold")
    export_html(table.match, tmp_path / "pig.html")
    assert "<b></b>" not in "".join(exported(tmp_path / "pig.html")["pieces"])
    assert "<svg" in table.match.state._repr_html_()
    press(table, "New game")
    assert table._menu._setup._games.label == "Pig"
    press(table, "Start the game")
    assert table.match.node.depth == 0 and not table.errors
    assert Playtest(game)._bots.value == "random"


def test_a_shared_screen_covers_the_secrets_of_a_game_with_no_board(toy):
    match = pbgames.load("toy", players=3).new_match(1)
    match.play("bid 1")
    table = table_for(match, ["human"] * 3)
    drawn = labels(table)
    assert drawn[drawn.index("Bids") + 1] == "none"


def test_a_rule_that_raises_is_pointed_out_beside_the_prompt():
    game = run_cell(("+= state.pot", "+= 1 // state.pot")).Pig()
    table = table_for(game.new_match(1))
    press(table, "Hold")
    assert "under the board" in table._message.value and table.errors

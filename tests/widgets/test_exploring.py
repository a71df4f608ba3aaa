"""The tree of lines, the tabs under it, the position editor, and sharing."""

import json
import re

import ipywidgets as w
import pytest
from bokeh.events import Tap

import pbgames
from pbgames.bots import play_out
from pbwidgets import export_html
from pbwidgets.explore.comparison import differences
from pbwidgets.table.lines import WIDTH
from tests.widgets.driving import buttons, exported, html, press, table_for, tap, visible

EVIL = "<img src=x onerror=alert(1)>"


def forked():
    match = pbgames.load("meepleship").new_match(1, [EVIL, "Blue"])
    for action in ("move m1", "move r1", "end"):
        match.play(action)
    match.goto(match.line()[1])
    match.play("move anti-gravity")
    return table_for(match, ["human", "human"])


def setting(editor, label):
    rows = (row for row in visible(editor._form.widget) if isinstance(row, w.HBox))
    return next(r.children[1] for r in rows if getattr(r.children[0], "value", "") == label)


def test_the_tree_names_lines_and_a_click_goes_to_a_step(tmp_path):
    table = forked()
    timeline = table._timeline
    timeline._name.value, timeline._note.value = EVIL, "Tech lies here."
    assert (table.match.node.name, table.match.node.note) == (EVIL, "Tech lies here.")
    assert "Tech lies here." in table._message.value and "<img" not in timeline._picture.html
    timeline._picture._received(None, {"pick": "0", "across": timeline._tree.x(2) / WIDTH}, None)
    assert str(table.match.node.action) == "move r1" and timeline._name.value == ""
    assert not table.errors


def test_two_lines_are_compared_with_their_differences_marked():
    table = forked()
    press(table, "Compare lines")
    page = html(table)
    assert "part after step 1" in page and "<b>+1</b>" in page and "<img" not in page
    scene = table._canvas.scene
    assert differences(scene, scene) == []
    press(table, "Back a step")
    room = next(spot.area for spot in scene.spots if spot.name == "area anti-gravity")
    marks = differences(scene, table._canvas.scene)
    assert any(m.left < room.x < m.right and m.top < room.y < m.bottom for m in marks)


def test_the_score_chart_jumps_to_the_step_that_is_clicked():
    table = forked()
    press(table, "Scores")
    chart = table._pages._made["Scores"]
    assert chart._curves.data["ys"] == [[1, 1, 2], [1, 1, 1]]
    chart.plot.document.callbacks.trigger_event(Tap(chart.plot, x=0.8, y=1))
    assert table.match.node.depth == 1 and not table.errors


def test_advice_can_be_played_and_is_dropped_when_the_match_moves(monkeypatch):
    monkeypatch.setattr("pbwidgets.explore.advice.PLAYOUTS", 3)
    table = table_for(pbgames.load("meepleship").new_match(1))
    press(table, "What is good here?")
    press(table, "Rank the moves")
    advice = table._pages._made["What is good here?"]
    advice.thread.join()
    assert "3 play-outs" in advice._list.html and ">Move to corridor M1<" in advice._list.html
    advice._by.value = "expert"
    press(table, "Rank the moves")
    advice.thread.join()
    assert "by the expert bot" in advice._list.html
    advice._list._received(None, {"pick": "move m1", "across": 0}, None)
    assert table.match.state.enforcers[0].area == "m1" and not advice._list.html


def test_a_hint_is_the_bots_move():
    table = table_for(pbgames.load("meepleship").new_match(1), hints=True)
    press(table, "Hint")
    assert "would do this: Move to corridor M1." in html(table)
    press(table, "Play the hint")
    assert table.match.node.depth == 1
    press(table, "Undo")
    press(table, "Hint")  # It is not on show, so it cannot be played unseen.
    assert table.match.node.depth == 0


def test_a_position_is_edited_refused_with_the_reason_and_played():
    table = table_for(pbgames.load("meepleship").new_match(1)).edit()
    editor = table._editor
    editor.wait = table.wait
    tap(editor, "area e1")
    editor._seat.value = 1
    tap(editor, "area e1")
    assert "elevator e1, which holds one" in html(editor)
    setting(editor, "Luck cards").value = 2
    setting(editor, "Laser Tech cards").value = 9
    assert "From 0 to 4 Laser" in html(editor) and setting(editor, "Laser Tech cards").value == 0
    setting(editor, "Tech").value = 8
    press(editor, "Undo")
    press(editor, "Play from here")
    red, blue = table.match.state.enforcers
    assert (red.area, blue.area, blue.cards, blue.tech) == ("e1", "cooler", ("luck", "luck"), 1)
    assert table.match.state.deck["luck"] == 4 and not table.errors


@pytest.mark.parametrize("game_id", pbgames.games())
def test_any_tool_on_any_spot_and_any_setting_is_taken_or_refused(game_id):
    match = pbgames.load(game_id).new_match(2)
    play_out(match, rounds=2)
    editor = table_for(match, ["human"] * 2).edit()._editor
    edits = editor._edits
    for tool in edits.tools():
        editor._tools.choose(tool.label)
        targets = [target for target in editor._canvas.scene._targets if target is not None]
        for target in targets[:: len(targets) // 6 + 1]:
            editor._guard(editor._click)(target)
    for group in dict.fromkeys(each.group for each in edits.settings()):
        editor._form._tabs.choose(group)
    for each in edits.settings():
        for value in (each.value, -1, 5) if isinstance(each.choices, range) else [each.value]:
            try:
                editor._change(lambda data, each=each, value=value: each.write(data, value))
            except pbgames.Error as error:
                assert str(error).startswith("Not possible")
    assert not editor.errors and len(editor._history) > 3
    play_out(match.game.new_match(1, start=editor.state), rounds=1)


def test_an_export_keeps_secrets_and_names_stay_text(tmp_path):
    match = pbgames.load("living-planet").new_match(1, [EVIL, "</script>"])
    play_out(match, rounds=1)
    match.play(match.state.legal_actions()[0])
    match.node.note = EVIL
    secret = match.node.events[0]
    assert secret.audience
    for settings, shown in [({}, False), ({"seat": secret.seat}, True), ({"secrets": True}, True)]:
        export_html(match, tmp_path / "match.html", **settings)
        data = exported(tmp_path / "match.html")
        assert len(data["steps"]) == match.node.depth + 1
        assert (secret.text[-12:] in "".join(data["steps"][-1]["log"])) == shown
        assert "<img" not in json.dumps(data) + (tmp_path / "match.html").read_text("utf-8")


@pytest.mark.parametrize("game_id", pbgames.games())
def test_positions_views_and_matches_show_themselves(game_id):
    game = pbgames.load(game_id)
    match = game.new_match(1, [EVIL, "Blue"])
    play_out(match, rounds=1)
    for thing in (game.initial_state(), match, match.state, match.state.view(1)):
        page = thing._repr_html_()
        assert "<svg" in page and "<img" not in page


def test_the_tabs_cover_a_seats_secrets_again_after_a_peek():
    match = pbgames.load("escape-velocity").new_match(1)
    while "draw" not in map(str, match.state.legal_actions()):
        actions = match.state.legal_actions()
        match.play(next((a for a in actions if "research" in str(a)), actions[0]))
    match.play("done" if match.state.why_not("done") is None else match.state.legal_actions()[0])
    match.undo()
    secret = next(event.text for event in match.play("draw") if event.audience)
    table = table_for(match, ["human", "human"])
    press(table, "Compare lines")
    press(table, "Peek")
    assert secret in table._pages._made["Compare lines"]._page.value
    press(table, "Cover")
    assert secret not in html(table)
    press(table, "What is good here?")
    assert "Rank the moves" not in buttons(table) and "Press Peek" in html(table)
    press(table, "Peek")
    assert "Rank the moves" in buttons(table) and not table.errors


def test_the_editor_asks_before_it_shows_a_rivals_secrets():
    table = table_for(pbgames.load("escape-velocity").new_match(1), ["human", "human"])
    table.match.play("choose influence build")
    press(table, "Edit")
    assert "every seat&#x27;s secrets" in html(table) and table._editor is None
    press(table, "Edit anyway")
    assert table._editor and not table.errors


def test_an_export_shows_the_planet_of_whoever_is_to_act(tmp_path):
    match = pbgames.load("planet-unknown", planets=["petra", "gaia"]).new_match(seed=3)
    while match.node.to_act != 1:
        match.play(match.state.legal_actions()[0])
    export_html(match, tmp_path / "match.html")
    data = exported(tmp_path / "match.html")

    def names(step):
        drawn = (data["pieces"][at] for layer in step["layers"] for at in data["layers"][layer])
        return set(re.findall("Petra|Gaia", "".join(drawn)))

    assert (names(data["steps"][0]), names(data["steps"][-1])) == ({"Petra"}, {"Gaia"})


def test_a_hint_comes_from_the_bot_that_is_named():
    game = pbgames.load("meepleship")
    table = table_for(game.new_match(1), hints=lambda view, actions, rng: game.parse_action("end"))
    press(table, "Hint")
    press(table, "Play the hint")
    assert str(table.match.node.path()[1].action) == "end"
    table = table_for(game.new_match(1), hints="expert")
    press(table, "Hint")
    assert "The expert bot would do this" in html(table)
    with pytest.raises(pbgames.Error, match="Did you mean 'expert'"):
        table_for(game.new_match(1), hints="exprt")

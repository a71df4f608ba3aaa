"""Work is kept across a restart, offered back by a description, and never replaced unasked.

A new widget stands for a restarted kernel: it knows only what is on disk.
"""

import gc
import shutil
import threading
import weakref
from pathlib import Path

import ipywidgets as w
import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.living_planet import Blueprint, Campaign
from pbwidgets import Lesson, Playtest, Table
from pbwidgets.campaign import CampaignBook
from pbwidgets.keeping.keeper import flush_all
from pbwidgets.sags import SagsCharts
from tests.widgets import driving
from tests.widgets.driving import buttons, html, offers, shown, table_for, tap

GAME = pbgames.load("meepleship")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def press(widget, label):
    driving.press(widget, label, wait=False)
    for each in (widget, getattr(widget, "table", None)):
        getattr(each, "wait", lambda: None)()
    assert not widget.errors


def resume(widget, words):
    """Take up the kept work whose description has these words."""
    if "All unfinished work" in buttons(widget):
        press(widget, "All unfinished work")
    (offer,) = (text for text in offers(widget) if words in text)
    press(widget, offer)


def test_a_new_table_offers_the_unfinished_game_and_one_file_holds_it(autosaves):
    first = table_for(GAME.new_match(1, ["Zoë", "李"]))
    assert not offers(first) and not autosaves.exists()
    tap(first, "area m1")
    second = table_for(GAME.new_match(2))
    assert not offers(table_for(pbgames.load("planet-unknown").new_match(2), ["human"] * 2))
    assert "Zoë v 李, round 1, 1 step of Meepleship" in offers(second)[0]
    press(second, offers(second)[0])
    assert (second.match.state, second.match.names) == (first.match.state, ("Zoë", "李"))
    tap(second, "area r1")
    second.close()
    (file,) = autosaves.glob("*.json")
    assert pbgames.open_match(file).state.enforcers[0].area == "r1"


def test_finished_games_are_not_offered_and_only_the_last_ten_are_kept(autosaves):
    for seed in range(12):
        table = table_for(GAME.variant(max_rounds=1).new_match(seed))
        tap(table, "area m1")
        press(table, "Undo")
        table.match.play("end")
        play_out(table.match)
        table.close()
    assert len(list(autosaves.glob("*.json"))) == 10 and not offers(table_for(GAME.new_match(2)))


def test_another_notebooks_game_is_listed_but_not_offered(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "meepleship/learn.ipynb")
    tap(table_for(GAME.new_match(1)), "area m1")
    flush_all()
    monkeypatch.setenv("JPY_SESSION_NAME", "meepleship/play.ipynb")
    table = table_for(GAME.new_match(2))
    assert not offers(table)
    press(table, "Save / open")
    assert "in learn.ipynb" in shown(table, w.Dropdown)[0].label
    press(table, "Open")
    assert table.match.seed == 1


def test_an_autosave_of_the_first_release_still_opens(autosaves):
    autosaves.mkdir()
    sample = Path(__file__).parents[1] / "samples/meepleship/match-1.json"
    shutil.copy(sample, autosaves / "meepleship-20260101-120000-abcdef.json")
    table, stored = table_for(GAME.new_match(2)), pbgames.open_match(sample)
    press(table, "Save / open")
    assert " v ".join(stored.names) in shown(table, w.Dropdown)[0].label
    press(table, "Open")
    assert len(table.match.root.walk()) >= len(stored.root.walk())
    assert table.match.root.state == stored.root.state


def test_a_note_from_a_cell_is_kept(autosaves):
    table = table_for(GAME.new_match(1))
    table.match.node.note = "Try the left."
    table._follower.join()
    flush_all()
    (file,) = autosaves.glob("*.json")
    assert pbgames.open_match(file).node.note == "Try the left."


def test_a_new_game_leaves_a_way_back():
    table = table_for(GAME.new_match(1))
    tap(table, "area m1")
    press(table, "New game")
    press(table, "Start the game")
    press(table, offers(table)[0])
    assert (table.match.seed, table.match.node.depth) == (1, 1)


def test_a_bots_opening_moves_are_nobodys_work():
    table = table_for(GAME.new_match(1), ["heuristic", "human"])
    first = table.match
    press(table, "New game")
    press(table, "Start the game")
    assert first.node.depth and table.match is not first


def test_a_folder_that_cannot_be_written_is_said_once_and_play_goes_on(autosaves):
    autosaves.write_text("A file is in the way.")
    table = table_for(GAME.new_match(1))
    tap(table, "area m1")
    flush_all()
    assert "not being saved automatically" in html(table)
    tap(table, "area r1")
    flush_all()
    assert "not being saved" not in html(table) and not table.errors
    press(table, "New game")
    press(table, "Start the game")
    assert "has moves that are not saved" in html(table)


def test_it_can_be_turned_off(autosaves):
    table = table_for(GAME.new_match(1), autosave=False)
    tap(table, "area m1")
    table.close()
    assert not autosaves.exists()


def test_a_file_that_another_table_has_changed_is_asked_about():
    GAME.new_match(1).save("ours.json")
    tables = [table_for(GAME.new_match(2)) for _ in range(2)]
    for table in tables:
        press(table, "Save / open")
        press(table, "Open")
    tap(tables[0], "area m1")
    for table in (tables[0], *tables):
        press(table, "Save / open")
        press(table, "Save")
    assert "changed since" not in html(tables[0]) and "changed since" in html(tables[1])
    assert pbgames.open_match("ours.json").node.depth == 1


def edited(**settings):
    table = table_for(GAME.new_match(1), **settings).edit()
    table._editor.wait = table.wait
    tap(table._editor, "area e1")
    return table


def test_an_edited_position_outlasts_cancel_and_a_restart(autosaves):
    table = edited()
    press(table, "Cancel")
    assert table._editor and "Resume will bring it back" in html(table)
    press(table, "Leave it")
    assert "an edited position" in offers(table)[0]
    later = table_for(GAME.new_match(2))
    press(later, offers(later)[0])
    press(later, "Play from here")
    assert later.match.state.enforcers[0].area == "e1"
    assert [path.name.split("-")[0] for path in autosaves.glob("*.json")] == ["match"]


def test_a_cell_that_opens_the_editor_offers_the_kept_position_there():
    edited()._editor.keeper.flush()
    table = table_for(GAME.new_match(2)).edit()
    resume(table, "an edited position")
    assert table._editor.state.enforcers[0].area == "e1" and not offers(table)


def test_an_edited_position_is_saved_and_opened_by_mouse():
    press(edited(), "Save position")
    assert pbgames.open_position("position.json").enforcers[0].area == "e1"
    table = table_for(GAME.new_match(2))
    press(table, "Save / open")
    press(table, "Open")
    assert table.match.state.enforcers[0].area == "e1"


def test_declining_to_discard_the_game_keeps_the_edited_position():
    table = table_for(GAME.new_match(1), autosave=False)
    tap(table, "area m1")
    table.edit()._editor.wait = table.wait
    tap(table._editor, "area e1")
    press(table, "Play from here")
    table._editor._question.widget.children[-1].click()
    assert table._editor.state.enforcers[0].area == "e1" and table.match.node.depth == 1


def test_an_editor_in_which_nothing_is_changed_changes_nothing():
    match = GAME.new_match(1, chance="manual")
    match.play("move m1")
    match.play("move anti-gravity")
    assert match.node.to_act == pbgames.CHANCE
    table = table_for(match).edit()
    press(table, "Play from here")
    press(table, "Discard it")
    assert table.match is not match and table.match.state == match.state


def test_a_draft_and_the_charts_come_back():
    charts = SagsCharts(Blueprint(players=3), seed=1)
    press(charts, "Generate")
    made = charts.blueprint
    press(charts, "Draft")
    table = charts.table
    table._guard(table._play)([table.match.state.legal_actions()[0]])
    table.wait()
    charts._tabs.value = "Charts"
    press(charts, "Play this planet")
    assert charts.table is table and "a draft with" in html(charts)
    press(charts, "Cancel")
    press(charts, "Undo")
    charts.close()
    later = SagsCharts()
    later._tabs.value = "Table"
    assert "press Resume" in html(later)
    resume(later, "a draft with")
    assert later.table.match.state == table.match.state
    resume(later, "12 markers")
    assert later.blueprint == made


def test_a_campaign_game_is_offered_until_it_is_counted_though_a_name_changes():
    campaign = Campaign("ours.json")
    for name in ("Red", "Blue"):
        campaign.join(name)
    book = CampaignBook(campaign)
    book._tabs.value = "Next game"
    press(book, "Play here")
    play_out(book.table.match)
    book.close()
    campaign.amend("Red", name="Crimson")
    later = CampaignBook(Campaign("ours.json"))
    assert "not yet counted" in offers(later)[0]
    assert not offers(CampaignBook(Campaign("theirs.json")))
    press(later, offers(later)[0])
    press(later, "Count the result")
    assert set(campaign.results[0].ranks) == {"Crimson", "Blue"}
    assert not offers(CampaignBook(campaign))


def test_a_playtests_variant_report_and_game_come_back():
    bench = Playtest(GAME, games=2, workers=1)
    bench._options.inputs["actions_per_turn"].value = 2
    press(bench, "Play it")
    tap(bench.table, "area m1")
    press(bench, "Compare")
    assert "Undo" in buttons(bench), "A run that ends must not hide the table."
    bench._options.inputs["actions_per_turn"].value = 4
    assert "That is not the variant above" in html(bench)
    bench.close()
    later = Playtest(GAME)
    resume(later, "the variant with actions_per_turn 3 → 4")
    resume(later, "a report on actions_per_turn 3 → 2: 2 games")
    resume(later, "1 step")
    assert later.variant.options.actions_per_turn == 4
    assert later.report.summary == bench.report.summary and later.report.variant.match(0)
    assert later.table.match.state == bench.table.match.state


def test_a_cancelled_run_does_not_replace_a_report():
    bench = Playtest(GAME, games=2, bots="random", workers=1)
    press(bench, "Compare")
    report, bench._games.value = bench.report, 1000
    bench._progress.advance = lambda done, games: bench._progress.cancel.set()
    press(bench, "Compare")
    assert bench.report is report and "cancelled" in offers(bench)[0]


@pytest.mark.parametrize("make", [table_for, lambda match: table_for(match).edit()])
def test_a_closed_table_lets_go_of_its_match(make):
    table = make(GAME.new_match(1))
    for label in ("New game", "Save / open", "Scores", "Compare lines") * (not table._editor):
        press(table, label)
    match = weakref.ref(table.match)
    table.close()
    del table
    gc.collect()
    assert match() is None


def test_a_closed_lesson_lets_go_of_its_match():
    lesson = Lesson("meepleship", "move")
    match = weakref.ref(lesson.match)
    lesson.close()
    del lesson
    gc.collect()
    assert match() is None


@pytest.mark.parametrize("move", ["fight", "end"], ids=["in the step", "in the drawing"])
def test_an_override_that_hangs_in_a_bots_turn_freezes_no_table(move):
    hanging, released = threading.Event(), threading.Event()

    def hang(standard, state, roll):
        if threading.current_thread() is not threading.main_thread():
            hanging.set()
            assert released.wait(10), "The other table had to wait."
        return standard(state, roll)

    def fighter(view, actions, rng):
        return GAME.parse_action(move)

    game = GAME.variant(overrides={"fight.destroyed": hang})
    start = game.initial_state().edited({"meeples.m1": 3, "enforcers.0.area": "m1"})
    stuck = Table(game.new_match(1, start=start), [fighter, "human"], pace=0)
    assert hanging.wait(30)
    other = table_for(GAME.new_match(1))
    tap(other, "area m1")
    driving.press(stuck, "Cancel", wait=False)
    assert (
        other.match.node.depth == 1 and stuck.match.node.depth == 0 and "Play on" in buttons(stuck)
    )
    released.set()
    stuck.wait()
    assert not stuck.errors


def test_a_traceback_goes_when_its_step_is_undone():
    def fails_for_blue(standard, state, area):
        return 1 / 0 if state.seat else standard(state, area)

    game = GAME.variant(overrides={"move.adjacent": fails_for_blue})
    table = table_for(game.new_match(1), ["human", "human"])
    table._guard(table._play)([GAME.parse_action("end")])
    assert "ZeroDivisionError" in html(table)
    driving.press(table, "Back a step")
    assert "ZeroDivisionError" not in html(table)


def test_a_match_just_read_from_its_file_is_not_called_unsaved():
    match = GAME.new_match(1)
    match.play("move m1")
    match.save("game.json")
    table = table_for(pbgames.open_match("game.json"), autosave=False)
    press(table, "New game")
    press(table, "Start the game")
    assert table.match.node.depth == 0

import threading

import ipywidgets as w
import pytest

import pbgames
from pbgames.bots import play_out
from pbwidgets import Table
from tests.planet_unknown.scenes import choosing
from tests.widgets.driving import (
    buttons,
    everything_shown,
    html,
    lit,
    press,
    table_for,
    tap,
    visible,
)

GAME = pbgames.load("planet-unknown")


def played(rounds=3, **settings):
    match = GAME.new_match(seed=1, **settings)
    play_out(match, rounds=rounds)
    return match


def fields(table, kind):
    return [widget for widget in visible(table) if type(widget) is kind]


def test_a_bot_in_the_first_seat_starts_by_itself():
    table = table_for(GAME.new_match(seed=1), ["heuristic", "human"])
    assert table.match.state.to_act == 1 and lit(table) and not table.errors
    assert "Red places" not in everything_shown(table)
    press(table, "Open table")
    assert "Red places" in html(table)


def test_an_illegal_click_shows_its_rule_and_plays_nothing():
    table = table_for(GAME.new_match(seed=1))
    tap(table, "station 1")
    tap(table, "square F6")
    assert GAME.rules["placement.edge"].title in html(table)
    assert table.match.node.depth == 1 and not table.errors


def test_a_double_click_counts_once():
    table = table_for(GAME.new_match(seed=1))
    tap(table, "station 1")
    tap(table, "station 1", again=True)
    assert "Not allowed" not in html(table)


def test_undo_skips_the_bots_steps_and_the_timeline_moves_by_rounds():
    table = table_for(played(rounds=4))
    end = table.match.node
    press(table, "Undo")
    assert table.match.node.to_act == 0
    press(table, "Go to the start")
    press(table, "Forward a round")
    assert (table.match.node.round, table.match.node.parent.round) == (2, 1)
    press(table, "Back a round")
    assert table.match.node is table.match.root
    press(table, "Play")
    assert table.match.node is end and not table.errors


def test_bots_alone_wait_for_play_and_then_finish():
    table = table_for(GAME.variant(max_rounds=2).new_match(seed=1), ["random", "heuristic"])
    assert table.match.node.depth == 0
    press(table, "Play")
    assert "Score sheet" in html(table) and not table.errors


def test_a_slow_bot_can_be_cancelled_and_its_late_answer_is_dropped():
    thinking, answer = threading.Event(), threading.Event()

    def slow(view, actions, rng):
        thinking.set()
        answer.wait(30)
        return actions[0]

    table = Table(GAME.new_match(seed=1), [slow, "human"])
    assert thinking.wait(30) and "is thinking" in html(table)
    press(table, "Cancel", wait=False)
    answer.set()
    table.wait()
    assert table.match.node.depth == 0 and "Play on" in buttons(table)


@pytest.mark.parametrize("bot", [lambda *_: 1 / 0, lambda *_: "done"])
def test_a_bots_mistake_is_shown_and_kept(bot):
    table = table_for(GAME.new_match(seed=1), [bot, "human"])
    assert len(table.errors) == 1 and "Something went wrong" in html(table)


def test_a_shared_screen_is_handed_over_only_for_secrets():
    assert "Pass the screen" not in html(table_for(played(), ["human", "human"]))
    table = table_for(choosing(7), ["human", "human"])
    assert "Pass the screen" in html(table) and "Rising Planet" not in everything_shown(table)
    assert "seed" not in table._menu._title.value
    press(table, "I have the screen")
    tap(table, "keep 7")
    assert "Rising Planet" not in everything_shown(table)
    table.match.play("station 0")
    while table.match.state.to_act == 1:
        table.match.play(table.match.state.legal_actions()[0])
    press(table, "All boards")
    assert "Rising Planet" not in everything_shown(table)
    press(table, "Peek")
    assert "Rising Planet" in html(table) and not table.errors


def test_a_teacher_can_choose_the_next_tile():
    table = table_for(GAME.new_match(seed=1, chance="manual"))
    press(table, "4 (17%)")
    press(table, "Water + rover, meteor (8%)")
    press(table, "Choose luck")
    state = table.match.state
    assert state.to_act == 0 and state.station.offset == 4 and "Z5-wr*" in map(str, state.tiles(0))


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>"
    table = table_for(played(rounds=None, names=[name, "B"]))
    press(table, "New game")
    assert "<img" not in html(table) and "&lt;img" in html(table)


def test_the_set_up_panel_starts_a_game_and_asks_before_dropping_one():
    table = table_for(played())
    old = table.match
    press(table, "New game")
    next(menu for menu in fields(table, w.Dropdown) if ("6", 6) in menu.options).value = 3
    fields(table, w.Text)[2].value = "Red"
    press(table, "Start the game")
    assert "Two players are called" in html(table)
    fields(table, w.Text)[2].value = "Third"
    press(table, "Start the game")
    assert table.match is old
    press(table, "Discard it")
    assert table.match.names == ("Red", "Blue", "Third")
    assert table.match.seats == ("human", "heuristic", "heuristic") and not table.errors


def test_saving_asks_before_replacing_another_file_and_opening_restores_the_seats(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "planet-unknown.json").write_text("precious")
    table = table_for(played(), ["human", "random"])
    press(table, "Save / open")
    press(table, "Save")
    assert (tmp_path / "planet-unknown.json").read_text() == "precious"
    press(table, "Replace it")
    later = table_for(GAME.new_match(seed=5))
    press(later, "Save / open")
    press(later, "Open")
    assert later.match.state == table.match.state and later.match.seats == ("human", "random")


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        (["human"], "needs 2 seats"),
        (["human", "heuristc"], "Did you mean 'heuristic'"),
        ("human", "list"),
    ],
)
def test_bad_seats_are_named(seats, message):
    with pytest.raises(pbgames.Error, match=message):
        Table(GAME.new_match(), seats)


def test_a_cell_that_plays_on_while_the_table_is_drawn_does_no_harm(monkeypatch):
    table = table_for(GAME.new_match(seed=1))
    walk = table.match.root.walk

    def walk_after_a_move():
        monkeypatch.undo()
        table.match.play("station 2")
        return walk()

    monkeypatch.setattr(table.match.root, "walk", walk_after_a_move)
    press(table, "All boards")
    if follower := table._follower:
        follower.join()
    assert not table.errors and "step 1 of 1" in html(table)


def test_an_opened_match_shows_at_once_and_then_says_where_the_rules_differ(tmp_path, monkeypatch):
    match = GAME.new_match(seed=1)
    match.play("station 2")
    match.save(tmp_path / "old.json")
    shown = threading.Event()

    def corrected(node):
        shown.wait(10)
        return "it is no longer legal." if node.parent else None

    monkeypatch.setattr("pbgames.core.matches.saves.difference", corrected)
    table = Table(pbgames.open_match(tmp_path / "old.json"), ["human", "human"])
    assert lit(table) and "The rules now differ" not in html(table)
    shown.set()
    table.wait()
    assert "The rules now differ at 1 saved step. Step 1, in round 1" in html(table)

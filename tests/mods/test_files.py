"""Mods in saves, playtests and other processes."""

import json
import pickle
from pathlib import Path

import cloudpickle
import pytest

import pbgames
from pbgames import Mod
from pbgames.bots import play_out
from pbgames.cli import main
from pbgames.playtest import compare, open_report, replay, simulate
from tests.mods import gallery
from tests.mods.scenes import game_with, moves, siege, start_with

SAMPLE = Path(__file__).parent.parent / "samples/match-with-mods-1.json"


def paused_match(*more):
    match = game_with(siege(), *more).new_match(1, chance="manual")
    first, second = match.game.ship.alerts[:2]
    for action in (f"wall {first}", "mortar 2", "bribe 1", f"wall {second}"):
        match.play(action)
    return match


def test_a_frozen_sample_opens_whole_and_plays_on():
    match = pbgames.open_match(SAMPLE, mods=[siege()])
    state, (first, second) = match.state, match.game.ship.alerts[:2]
    plans = {1: [second, (0, "stone")]}
    assert state.extra == {"walls": (first, second), "plans": plans, "bribe": [1, 0]}
    assert moves(state) == ["mortar 1", "mortar 2"]
    assert not match.differences


@pytest.mark.parametrize(
    "value",
    [None, True, 2.5, "12", (1, [2, (3,)], {}), [[], ()], {1: "a", "b": {-2: [None]}}, "[list]"],
)
def test_a_field_comes_back_from_a_file_exactly(value):
    mod = Mod("any")
    mod.field("shared", value)
    mod.field("own", value, each_seat=True)
    state = start_with(mod)
    again = state.game.state_from_dict(json.loads(json.dumps(state.to_dict())))
    assert repr(again.extra) == repr({"shared": value, "own": [value, value]})


def test_a_file_names_its_mods_in_order_and_needs_them(tmp_path):
    other, path = Mod("other"), tmp_path / "match.json"
    paused_match(other).save(path)
    assert json.loads(path.read_text())["mods"] == ["siege", "other"]
    opened = pbgames.open_match(path, mods=[other, siege()])
    assert [mod.id for mod in opened.game.mods] == ["siege", "other"]
    with pytest.raises(pbgames.Error, match=r"played with the mod siege\. A file holds no code"):
        pbgames.open_match(path, mods=[other])
    with pytest.raises(pbgames.Error, match="played without the mod third"):
        pbgames.open_match(path, mods=[other, siege(), Mod("third")])


def test_a_file_without_mods_is_as_it_was(tmp_path):
    pbgames.load("meepleship").new_match(1).save(path := tmp_path / "match.json")
    assert not {"mods", "new_cards"} & set(path.read_text().split('"'))


def test_a_file_leaves_a_mods_components_to_the_mod(tmp_path):
    state = gallery.variant("airlock").initial_state()
    state.save(path := tmp_path / "position.json")
    assert "new_cards" not in json.loads(path.read_text())["pack"]
    assert pbgames.open_position(path, mods=[gallery.mod("airlock")]) == state


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"extra.bribe": [0]}, "each of the 2 seats"),
        ({"extra.bribe.0": 7}, "no value 7"),
        ({"extra.walls": 3}, "began as a tuple"),
        ({"pause.asks.0.rule": "siege.wall"}, "no mod in this game has"),
        ({"pause.asks.0.seat": 5}, "no seat 5"),
        ({"pause.asks.0.details": {}}, "takes after a"),
        ({"pause.agenda": [["nap", 0]]}, "no step 'nap'"),
        ({"deck.luck": 0}, "luck cards"),
    ],
)
def test_an_edited_position_is_checked_even_while_it_waits_for_a_mod(change, cause):
    with pytest.raises(pbgames.Error, match=f"(?i){cause}"):
        paused_match().state.edited(change)


def test_a_name_is_respelt_even_while_the_game_waits_for_a_mod():
    assert (
        paused_match().state.edited({"enforcers.1.area": " Bridge"}).enforcers[1].area == "bridge"
    )


def test_a_position_of_the_book_can_start_a_variant_but_not_the_reverse():
    book, variant = pbgames.load("meepleship"), game_with(siege())
    assert variant.new_match(1, start=book.initial_state()).state.extra["walls"] == ()
    with pytest.raises(pbgames.Error, match="fields of a mod"):
        book.new_match(1, start=variant.initial_state())


def test_positions_and_views_can_be_sent_to_another_process():
    state = paused_match().state
    assert pickle.loads(cloudpickle.dumps(state)) == state
    assert pickle.loads(cloudpickle.dumps(state.view(1).position)).extra["bribe"] == [0, 0]


def test_replay_finds_where_a_mod_first_matters():
    mod = Mod("tax")
    mod.field("unused", 0)

    @mod.at("round end")
    def tax(state):
        return "Tax is due." if state.round == 2 else None

    play_out(match := pbgames.load("meepleship").new_match(3), "heuristic")
    found = replay(match, game_with(mod))
    assert "Tax is due." in found.reason and found.step.parent.round == 2
    quiet = Mod("quiet")
    quiet.field("unused", 0)
    assert replay(match, game_with(quiet)).step is None


def fragile():
    mod = Mod("fragile")

    @mod.after("search.spaceship")
    def crash(state, event):
        state.pay(event.seat, 99)

    return mod


def test_workers_play_the_same_games_and_know_the_failing_line():
    game = game_with(siege(), fragile(), gallery.mod("airlock"), max_rounds=10)
    how = {"games": 8, "seed": 1, "progress": False}
    here = simulate(game, **how)
    assert "state.pay(event.seat, 99)" in here.summary
    assert simulate(game, workers=2, **how).rows().equals(here.rows())


def test_a_failed_game_is_counted_and_opens_just_before_its_fault(tmp_path):
    book = pbgames.load("meepleship")
    found = compare(book, book.variant(mods=[fragile()]), games=10, seed=1, progress=False)
    assert "the mod fragile added" in found.summary
    found.save(path := tmp_path / "report.json")
    with pytest.raises(pbgames.Error, match="played with the mod fragile"):
        open_report(path).problems[0].match()
    problem = open_report(path, mods=[fragile()]).problems[0]
    assert problem.status == "failed" and "fragile.crash" in problem.reason
    with pytest.raises(pbgames.ModError, match=r"fragile\.crash"):
        problem.match().play("search")


def test_a_report_says_which_of_a_mods_rules_never_came_up():
    mod = Mod("rare")

    @mod.ending
    def never(state):
        return False

    report = simulate(game_with(mod, max_rounds=2), games=2, seed=1, progress=False)
    assert "the log never showed rare.never" in report.summary


def test_the_command_takes_a_file_of_mods_and_checks_what_it_can(tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text(f"import pbgames\n{gallery.cells()['airlock'][1]}")
    command = ["playtest", "meepleship", "--mods", str(file), "--games", "2", "--workers", "1"]
    assert main(command) == main(["check", str(SAMPLE)]) == 0
    said = capsys.readouterr().out
    assert "the mod airlock added" in said and "without the mods it names: siege" in said

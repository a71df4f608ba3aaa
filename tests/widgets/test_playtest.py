"""The Playtest widget and a report's view, without a browser."""

import threading
from pathlib import Path

import pytest

import pbgames
from pbgames.playtest import compare, open_report, simulate, sweep
from pbwidgets import Playtest
from pbwidgets.playtest.view import ReportView

GAME = pbgames.load("meepleship")


@pytest.mark.parametrize("game_id", pbgames.games())
def test_untouched_controls_are_the_book(game_id):
    bench = Playtest(pbgames.load(game_id))
    bench._options.inputs["players"].value = 3
    assert bench._changes.value == "Nothing differs from the book."
    assert bench.variant.options.players == 3 and not bench.errors


def test_change_play_and_compare():
    overrides = {"move.lock": lambda standard, state, area: 0}
    bench = Playtest(GAME.variant(overrides=overrides), games=5, workers=1)
    bench._options.inputs["actions_per_turn"].value = 2
    assert "actions_per_turn 3 → 2" in bench._changes.value
    assert "move.lock overridden" in bench._changes.value
    bench._play.click()
    assert bench.table.match.state.actions == 2
    bench._compare.click()
    bench.wait()
    expected = compare(GAME, GAME.variant(actions_per_turn=2, overrides=overrides), games=5)
    assert bench.report.summary == expected.summary and not bench.errors
    bench.close()


def test_an_unplayable_variant_says_why():
    bench = Playtest(pbgames.load("escape-velocity"))
    bench._options.inputs["players"].value = 5
    assert "set juno to True" in bench._changes.value and bench._compare.disabled


def test_cancel_keeps_what_finished():
    third_game, cancelled, starts = threading.Event(), threading.Event(), []

    def bot(view, actions, rng):
        starts.append(view.position.taken == 0)
        if sum(starts) == 3:
            third_game.set()
            cancelled.wait(30)
        return rng.choice(actions)

    bench = Playtest(GAME, games=1000, bots=bot, workers=1)
    bench._compare.click()
    third_game.wait(30)
    bench._progress.button.click()
    cancelled.set()
    bench.wait()
    assert bench.report.games == 2 and bench.report.cancelled


@pytest.mark.parametrize("rule", ["move.adjacent", "fight.destroyed", "score.tech"])
def test_a_failed_game_opens_on_the_table(rule):
    def fails_later(standard, state, argument):
        return standard(state, argument) if state.round < 3 else 1 / 0

    view = ReportView(simulate(GAME.variant(overrides={rule: fails_later}), games=1))
    view._open.click()
    view.wait()
    assert view.table.match.node.round >= 3 and "ZeroDivisionError" in view.table.match.node.note
    view.close()


def test_every_kind_of_report_shows_every_page_with_text_kept_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = GAME.variant(pack={"areas": {"bridge": {"name": "<img onerror=x>"}}})
    for report in (
        simulate(odd, games=1),
        compare(GAME, odd.variant(players=1), games=2),
        sweep(GAME, players=[1, 2], invasion_clock=[False, True], games=2),
    ):
        assert report._repr_mimebundle_()["text/plain"] == report.summary
        view = ReportView(report)
        for tab in ("Measures", "Rules"):
            view._tabs.choose(tab)
        shown = view.children[1].value + "".join(text.value for text in view._texts.values())
        assert "<img" not in shown and "Team wins" in shown and not view.errors
    _, _, save, export = view._pages["Save"].children
    Path("meepleship-playtest.csv").write_text("mine")
    save.click()
    export.click()
    assert open_report("meepleship-playtest.json").summary == report.summary
    assert Path("meepleship-playtest.csv").read_text() == "mine"


def test_play_it_seats_the_chosen_bot():
    bench = Playtest(GAME, bots="novice")
    bench._play.click()
    assert list(bench.table.match.seats) == ["human", "novice"]

"""Duels and training, on a game whose best play is known."""

import threading

import pytest

import pbgames
from pbgames.bots import open_bot, train
from pbgames.bots.weighted import WeightedBot
from pbgames.cli import main
from pbgames.playtest import duel, simulate
from tests.playtest.darts import BULL, Aims, Darts, aiming_at


@pytest.fixture
def darts():
    pbgames.register(Darts)
    return pbgames.load("darts")


def test_a_duel_is_told_for_the_first_bot_from_both_seats(darts):
    found = duel(darts, aiming_at(BULL), "heuristic", games=20)
    assert (found.games, found.wins.estimate) == (20, 1)
    # It is 2/3 from the bull on average, and the other 5.
    assert found.lead.low < 5 - 2 / 3 < found.lead.high
    assert [report.measures["wins by seat: Red"].estimate for report in found.reports] == [1, 0]
    assert duel(darts, "heuristic", aiming_at(BULL), games=20).wins.estimate == 0


def test_the_same_luck_from_both_seats_leaves_equals_exactly_even(darts):
    found = duel(darts, "heuristic", "heuristic", games=30)
    assert (found.wins.estimate, found.lead.estimate) == (0.5, 0)
    assert "Neither is clearly stronger" in found.summary


def test_a_team_has_no_duel():
    with pytest.raises(pbgames.Error, match="win or lose together"):
        duel(pbgames.load("meepleship"), "expert", "heuristic")


def test_training_finds_the_bull_and_the_bot_survives_its_file(darts, tmp_path):
    bot = train(darts, start="heuristic", games=1000, progress=False)
    assert abs(bot.weights["at"] - BULL) < 1
    assert bot.gain.low > 0.3 and "made it stronger" in bot.summary
    bot.save(tmp_path / "bot.json")
    assert duel(darts, open_bot(tmp_path / "bot.json"), "heuristic", games=10).wins.estimate == 1


def test_training_says_when_there_is_no_gain_and_keeps_the_first_weights(darts):
    best = WeightedBot("darts", Aims(at=BULL))
    bot = train(darts, start=best, games=300, progress=False)
    assert "no gain" in bot.summary and bot.weights == best.weights


def test_training_keeps_to_its_budget_and_can_be_cancelled(darts):
    cancel, seen = threading.Event(), []

    def progress(done, games):
        seen.append(games)
        if done >= 100:
            cancel.set()

    bot = train(darts, start="heuristic", games=1000, progress=progress, cancel=cancel)
    assert 900 < max(seen) <= 1000
    assert "stopped early" in bot.summary and "not measured" in bot.summary
    assert "fresh seed" not in bot.summary
    with pytest.raises(pbgames.Error, match="at least 60 games"):
        train(darts, start="heuristic", games=10)


def test_workers_train_the_same_bot_from_the_shell(tmp_path, capsys):
    path = tmp_path / "bot.json"
    given = ["--set", "earth_limit=1", "--start", "heuristic", "--games", "60", "--workers", "2"]
    main(["train", "meepleship", str(path), *given])
    alone = train(pbgames.load("meepleship", earth_limit=1), start="heuristic", games=60)
    assert open_bot(path).summary == alone.summary
    assert alone.summary in capsys.readouterr().out


def test_a_bot_for_another_game_is_refused_before_any_is_played(darts, tmp_path):
    WeightedBot("darts", Aims()).save(tmp_path / "ace.json")
    ace, ship = open_bot(tmp_path / "ace.json"), pbgames.load("meepleship")
    for job in (lambda: simulate(ship, bots=ace), lambda: train(ship, start=ace)):
        with pytest.raises(pbgames.Error, match="The bot ace plays darts, not meepleship"):
            job()
    with pytest.raises(pbgames.Error, match=r"open_bot\('ace.json'\)"):
        simulate(darts, bots="ace.json")


def test_the_shell_trains_over_no_other_file(darts, tmp_path, capsys):
    path = tmp_path / "report.json"
    path.write_text("Weeks of work")
    assert main(["train", "darts", str(path), "--start", "heuristic", "--workers", "1"]) != 0
    assert "already a file" in capsys.readouterr().err and path.read_text() == "Weeks of work"


def test_training_says_when_the_team_never_won():
    hopeless = pbgames.load("meepleship", max_rounds=1)
    assert "No bot won a game" in train(hopeless, start="heuristic", games=60).summary

"""Saved results, CSV, and the same from a shell."""

import csv
import json
from pathlib import Path

import pytest

import pbgames
from pbgames import cli
from pbgames.playtest import compare, open_report, simulate, sweep

GAME = pbgames.load("meepleship")
SAMPLE = Path(__file__).parent.parent / "samples/meepleship/playtest-1.json"
DEARER = {"move.lock": lambda standard, state, area: 2 * standard(state, area)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_kind_reopens_whole():
    for report in (
        simulate(GAME, games=3),
        compare(GAME, GAME.variant(pack={"tech": {"start": 1}}), games=3),
        sweep(GAME, players=[1, 3], invasion_clock=[False, True], games=2),
    ):
        report.save("results.json")
        again = open_report("results.json")
        assert Path("results.json").read_text().startswith('{"format":"pbgames playtest"')
        assert again.summary == report.summary and again.frame().equals(report.frame())


def test_a_reopened_game_needs_its_overrides_and_bots():
    def mine(view, actions, rng):
        return rng.choice(actions)

    report = compare(GAME, GAME.variant(overrides=DEARER), games=2, bots=mine)
    report.save("results.json")
    with pytest.raises(pbgames.Error, match=r"played by \[mine\]"):
        open_report("results.json").base.match(0)
    with pytest.raises(pbgames.Error, match=r"overrides of move\.lock"):
        open_report("results.json", bots=mine).variant.match(0)
    with pytest.raises(pbgames.Error, match="no longer plays as it was recorded"):
        open_report("results.json", bots="heuristic").base.match(0)
    again = open_report("results.json", DEARER, mine)
    assert again.variant.match(1).state == report.variant.match(1).state


def test_a_game_that_a_corrected_rule_changes_says_how_and_its_figures_stand():
    report = simulate(GAME.variant(overrides=DEARER), games=2)
    report.save("results.json")
    again = open_report("results.json", {"move.lock": lambda standard, state, area: 99})
    assert again.summary == report.summary
    with pytest.raises(pbgames.Error, match=r"as it was recorded\. It.*less often.*figures stand"):
        again.match(0)
    with pytest.raises(pbgames.Error, match=r"It now fails at decision \d+.*move\.lock raised"):
        open_report("results.json", {"move.lock": lambda standard, state, area: 1 // 0}).match(0)


def test_the_frozen_sample_opens():
    report = open_report(SAMPLE)
    assert report.games == 4 and "actions_per_turn 3 → 2" in report.summary


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.update(version=2), "Upgrade pbgames"),
        (lambda data: data.update(format="pbgames match"), "is a pbgames match file"),
        (lambda data: data["runs"].pop(), "needs bots and 2 runs"),
        (lambda data: data["runs"][1]["rows"].pop(), "same seeds"),
        (lambda data: data["runs"][0]["rows"][1]["scores"].pop(), "Game 1 of run 0"),
        (lambda data: data["runs"][0]["rows"][0].update(rounds="x"), r"rows\[0\]\.rounds"),
    ],
)
def test_a_damaged_file_is_named(damage, message):
    data = json.loads(SAMPLE.read_text("utf-8"))
    damage(data)
    Path("bad.json").write_text(json.dumps(data))
    with pytest.raises(pbgames.Error, match=rf"bad\.json: .*{message}"):
        open_report("bad.json")


def test_csv_keeps_numbers_and_disarms_formulas():
    pack = {"corporations": {"cosmos": {"name": "=SUM(A1)"}}, "medals": {"lifepod": 1}}
    game = pbgames.load("planet-unknown", pack=pack, corporations="cosmos", max_rounds=1)
    overrides = {"score.planet": lambda standard, state, seat: -100}
    simulate(game.variant(overrides=overrides), games=1, bots="random").to_csv("games.csv")
    [row] = csv.DictReader(Path("games.csv").read_text("utf-8").splitlines())
    assert (row["corporation of Red"], row["score from: planet"]) == ("'=SUM(A1)", "-100")


def playtest(line):
    return cli.main(["playtest", *line.split(), "--workers=1", "--games=4"])


def test_the_command_gives_what_python_gives(capsys):
    assert playtest("meepleship --change actions_per_turn=2 --save two.json") == 0
    expected = compare(GAME, GAME.variant(actions_per_turn=2), games=4).summary
    assert playtest("two.json --csv two.csv") == 0
    assert capsys.readouterr().out == f"{expected}\n" * 2
    assert len(Path("two.csv").read_text().splitlines()) == 1 + 2 * 4
    Path("mine.py").write_text("overrides = {'move.lock': lambda standard, state, area: 0}")
    playtest("meepleship --overrides mine.py --set players=3")
    playtest("meepleship --sweep invasion_clock=false,true --bots random,heuristic")
    said = capsys.readouterr().out
    assert "move.lock overridden" in said and "Against invasion_clock=False" in said


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("meeplship", "Did you mean 'meepleship'"),
        ("meepleship --set players=many", "from 1 to 4, not 'many'"),
        ("meepleship --save nowhere/x.json", "a folder that exists"),
        ("meepleship --change players=3 --sweep players=1,2", "Either compare"),
        ("meepleship --sweep players=1,2 --sweep players=3,4", "swept twice"),
        ("meepleship --save x.json --csv ./x.json", "would replace the results"),
    ],
)
def test_the_command_names_bad_input(line, message, capsys):
    assert playtest(line) == 1 and message in capsys.readouterr().err

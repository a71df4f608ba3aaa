import openpyxl
import pytest

import pbgames
from pbgames import Error
from pbgames.bots import play_out
from pbgames.cli import main
from pbgames.playtest import compare_people
from pbgames.playtest.played import Played, Reader

PU = pbgames.load("planet-unknown")
SHIP = pbgames.load("meepleship")
FEW = {"games": 12, "bots": ["random", "heuristic"], "progress": False}
CLEAN = 'players,scores,winner,rounds,notes\n"Ada, Ben","41, 38",Ada,12,close\n3,30 50 50,3,11,\n'
GAMES = [
    Played(2, (41, 38), (0,), 12, (0, 1), "close"),
    Played(3, (30, 50, 50), (2,), 11, (0, 1, 2)),
]


def read(tmp_path, text, game=PU):
    (tmp_path / "games.csv").write_text(text, "utf-8")
    return list(Reader(game).games_in(tmp_path / "games.csv"))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN + "Total,,,23,\n",
        "Game night\n\nDate;NOTES;Rounds;Winner;Scores;Players\n"
        "1/2;close;12.0;ADA;41-38;Ada and Ben\n"
        ";;;;;\n8/2;;11;3;30, 50, 50;3\n",
        "player 1\tplayer 2\tplayer 3\tscore 1\tscore 2\tscore 3\twinner\trounds\tnotes\n"
        "Ada\tBen\t\t41\t38\t\t\t12\tclose\nA\tB\tC\t30\t50\t50\tC\t11\t\n",
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(tmp_path, text):
    assert read(tmp_path, text) == GAMES


def test_a_workbook_and_rows_in_a_cell_are_read_alike(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Players", "Scores", "Winner", "Rounds", "Notes"])
    book.active.append(["Ada, Ben", "41, 38", "Ada", 12, "close"])
    book.save(tmp_path / "games.xlsx")
    row = {"players": 3, "scores": [30, 50, 50], "winner": 3, "rounds": 11}
    assert list(Reader(PU).games_in([tmp_path / "games.xlsx", row])) == GAMES


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"41, 38"', "41.38", "Cell B2: Expected whole numbers"),
        ('"41, 38"', "41", "Cell B2: There are 2 players and 1 scores"),
        (",Ada,", ",Adda,", "Cell C2: .*Did you mean 'ada'"),
        (",12,", ",a dozen,", "Cell D2: Expected a number of rounds"),
        ("\n3,", "\n9,", "Cell A3: The option players"),
        ("rounds", "runds", "Cell D1: .*Did you mean 'rounds'"),
    ],
)
def test_a_slip_in_a_sheet_names_its_cell(tmp_path, old, new, why):
    with pytest.raises(Error, match=why):
        read(tmp_path, CLEAN.replace(old, new))


def test_the_figures_are_the_groups_own_and_say_how_little_they_show():
    rows = [{"players": 2, "scores": s, "rounds": 12, "notes": "<b>"} for s in ([40, 30], [20, 50])]
    report = compare_people(PU, rows, **FEW)
    assert {name: found["people"].estimate for name, found in report.figures.items()} == {
        "score": 35,
        "rounds": 12,
        "winning margin": 20,
        "first seat wins": 0.5,
    }
    # (1.96 + 0.84) squared, times a quarter, over a tenth squared.
    assert "That is few" in report.summary and "about 200 games" in report.summary
    assert "<b>" not in report._repr_html_().split("Game 1")[1]


@pytest.mark.parametrize("bot", FEW["bots"])
def test_a_group_that_plays_as_a_bot_does_is_matched_with_it(bot, tmp_path):
    for seed in range(4):
        play_out(match := PU.new_match(seed), bot)
        match.save(tmp_path / f"{seed}.json")
    PU.new_match(9).save(tmp_path / "begun.json")
    report = compare_people(PU, tmp_path, **FEW)
    assert (report.games, report.closest, report.possible) == (4, bot, (bot,))
    assert "begun.json is left out: it is not finished" in report.summary


def test_a_group_unlike_every_bot_is_told_so():
    rows = [{"players": 2, "scores": [200 + n, 210]} for n in range(5)]
    assert "clearly differs from it in score" in compare_people(PU, rows, **FEW)._repr_html_()


def test_a_team_wins_or_loses_together(tmp_path, capsys):
    assert [g.winners for g in read(tmp_path, "players,winner\n2,Won\n2,lost", SHIP)] == [
        (0, 1),
        (),
    ]
    flags = ["--games=4", "--workers=1", "--bots=novice,heuristic"]
    assert main(["people", "meepleship", str(tmp_path / "games.csv"), *flags]) == 0
    assert "team wins  50%" in capsys.readouterr().out
    with pytest.raises(Error, match="write won or lost"):
        read(tmp_path, "players,winner\n2,Ada", SHIP)

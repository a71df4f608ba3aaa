"""The `pbgames` command on a narrow console, with its output redirected, and on large files."""

import io
import json
import os
import sys
import tomllib
from pathlib import Path

import pytest

import pbgames
from pbgames import cli
from pbgames.playtest import open_report

COMPARE = "playtest meepleship --change actions_per_turn=2 --games 1 --workers 1 --save two.json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_command_prints_on_a_console_that_lacks_its_letters(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    for line in ("pack meepleship игра-é.toml", "check игра-é.toml", COMPARE):
        assert cli.main(line.split()) == 0
    said = console.buffer.getvalue().decode("cp1252")
    assert r"\u0430-é.toml: OK" in said and "actions_per_turn 3 -> 2" in said


def test_results_are_saved_though_nobody_reads_the_summary(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", buffering=1) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        cli.main(COMPARE.split())
    assert open_report("two.json").games == 1


def test_a_redirected_pack_is_written_to_its_usual_file_too_and_says_so(monkeypatch, capsys):
    with Path("log").open("w") as log, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", log)
        assert cli.main(["pack", "meepleship"]) == 0
    assert "redirected output. Also wrote meepleship.toml" in capsys.readouterr().err
    for name in ("log", "meepleship.toml"):
        assert pbgames.load("meepleship", pack=name).pack == pbgames.load("meepleship").pack


def test_a_pack_never_replaces_a_file_in_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("mine.toml").write_text("mine")
    assert cli.main(["pack", "meepleship", "~/mine.toml"]) == 1
    assert Path("mine.toml").read_text() == "mine"


def test_check_parses_a_file_once_and_an_oversized_one_never(monkeypatch, capsys):
    game = pbgames.load("meepleship", overrides={"move.lock": lambda standard, state, area: 0})
    game.new_match(1).save("match.json")
    Path("pack.toml").write_text('game = "meepleship"')
    Path("large.toml").write_text("# " + "x" * 2_000_000)
    Path("large.json").write_text('{"format": "pbgames position"' + " " * 5_000_000 + "}")
    parsed = []
    for module in (json, tomllib):

        def loads(text, real=module.loads, **how):
            parsed.append(text)
            return real(text, **how)

        monkeypatch.setattr(module, "loads", loads)
    times = {"match.json": 1, "pack.toml": 1, "large.toml": 0, "large.json": 0}
    cli.main(["check", *times])
    assert {name: parsed.count(Path(name).read_text("utf-8")) for name in times} == times
    said = capsys.readouterr()
    assert said.out.count(": OK") == 2 and said.err.count("is too large") == 2


def test_review_writes_its_files_and_opens_them_again(tmp_path, capsys):
    saved, page = str(tmp_path / "review.json"), tmp_path / "review.html"
    how = ["--set", "max_rounds=2", "--games", "24", "--second", "random", "--workers", "1"]
    assert cli.main(["review", "meepleship", *how, "--save", saved, "--html", str(page)]) == 0
    first = capsys.readouterr()
    assert "never reach an ending" in " ".join(first.out.split()) and "Found: " in first.err
    assert "never reach an ending" in page.read_text("utf-8")
    assert cli.main(["review", saved, "--tables"]) == cli.main(["check", saved]) == 0
    assert capsys.readouterr().out.startswith(first.out)
    assert cli.main(["review", saved, "--html", saved]) == 1


def test_tune_saves_the_pack_and_says_whether_it_met_the_targets(tmp_path, capsys):
    (own := tmp_path / "own.py").write_text("measures = {'m': lambda s: s.game.pack.invasion.mars}")
    how = ["--set", "max_rounds=1", "--games", "200", "--workers", "1", "--measures", str(own)]
    tune = ["tune", "meepleship", *how, "--vary", "invasion.mars=5..8", "--bots", "random"]
    assert cli.main([*tune, "--target", "m=7..", "--save-pack", str(tmp_path / "best.toml")]) == 0
    assert pbgames.load("meepleship", pack=tmp_path / "best.toml").pack.invasion.mars == 7
    assert cli.main([*tune, "--target", "m=20"]) == 3
    assert "no setting met the targets" in capsys.readouterr().out
    assert cli.main(tune) == 1 and "--target" in capsys.readouterr().err


def test_a_duel_and_a_sweep_begin_from_a_saved_position(tmp_path, capsys):
    match = pbgames.load("escape-velocity", max_rounds=2).new_match(1)
    pbgames.bots.play_out(match, rounds=1)
    match.save(start := str(tmp_path / "start.json"))
    how = ["--set", "max_rounds=2", "--start", start, "--games", "2", "--workers", "1"]
    assert cli.main(["duel", "escape-velocity", "expert", "random", *how]) == 0
    assert "expert against random" in capsys.readouterr().out
    assert (
        cli.main(["playtest", "escape-velocity", *how, "--sweep", "equipment.drill-rig.level=1,2"])
        == 0
    )
    assert "given position, in round 2" in " ".join(capsys.readouterr().out.split())

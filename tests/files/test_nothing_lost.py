import os
import signal
import subprocess
import sys

import pytest

import pbgames
from pbgames.bots import play_out

KILLED_IN_MID_SAVE = """
import os, signal, sys, pbgames
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
pbgames.load("meepleship").new_match(2).save(sys.argv[1])
"""


@pytest.fixture
def saved(tmp_path):
    match = pbgames.load("meepleship").new_match(1)
    play_out(match, rounds=2)
    match.save(tmp_path / "game.json")
    return match, tmp_path / "game.json"


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="It needs POSIX signals.")
def test_a_kill_in_mid_save_leaves_the_old_file_whole(saved):
    match, path = saved
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_MID_SAVE, path])
    assert killed.returncode == -signal.SIGKILL
    assert pbgames.open_match(path).state == match.state
    assert len(list(path.parent.glob(".*.tmp"))) == 1
    match.save(path)
    assert [file.name for file in path.parent.iterdir()] == ["game.json"]


def test_a_read_only_file_is_refused(saved):
    match, path = saved
    path.write_text("keep me")
    path.chmod(0o444)
    with pytest.raises(pbgames.Error, match="read-only"):
        match.save(path)
    assert path.read_text() == "keep me"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="It needs POSIX files.")
def test_a_pipe_and_a_looping_link_are_refused(saved):
    match, path = saved
    os.mkfifo(pipe := path.with_name("pipe"))
    (loop := path.with_name("loop")).symlink_to("loop")
    for odd in (pipe, loop):
        with pytest.raises(pbgames.Error, match="Cannot write"):
            match.save(odd)
    assert pipe.is_fifo() and loop.is_symlink()


def test_a_file_that_windows_holds_for_a_moment_is_saved_all_the_same(saved, monkeypatch):
    match, path = saved
    refusals, replace = [PermissionError(13, "Access is denied")], os.replace
    refusals[0].winerror = 5

    def refuse_once(*names):
        if refusals:
            raise refusals.pop()
        replace(*names)

    monkeypatch.setattr(os, "replace", refuse_once)
    match.undo()
    match.save(path)
    assert not refusals and pbgames.open_match(path).state == match.state


def test_a_position_keeps_its_options_and_names_its_overrides(tmp_path):
    overrides = {"fight.destroyed": lambda standard, state, roll: 1}
    game = pbgames.load("meepleship", players=3, pack={"tech": {"start": 4}}, overrides=overrides)
    game.initial_state().save(tmp_path / "p.json")
    with pytest.raises(pbgames.Error, match=r"overrides of fight\.destroyed"):
        pbgames.open_position(tmp_path / "p.json")
    opened = pbgames.open_position(tmp_path / "p.json", overrides)
    assert (opened.game.options, opened.game.pack) == (game.options, game.pack)
    assert opened.scores() == (4, 4, 4)

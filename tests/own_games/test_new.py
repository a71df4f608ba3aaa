"""`pbgames new` writes a package that installs, registers itself and passes its own tests."""

import subprocess
import sys
import zipfile

import pytest

import pbgames
from pbgames import cli


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_package_builds_is_found_and_passes_its_tests(tmp_path, monkeypatch):
    assert cli.main(["new", "Lucky Stars"]) == 0
    for command in (["hatchling", "build", "-t", "wheel"], ["pytest", "-q"]):
        subprocess.run([sys.executable, "-m", *command], cwd="lucky-stars", check=True)
    zipfile.ZipFile(next(tmp_path.glob("lucky-stars/dist/*.whl"))).extractall("site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert pbgames.games()[-1] == "lucky-stars"
    game = pbgames.load("lucky-stars", goal=30)
    assert game.rules["goal"].text == "The first to bank 30 points wins."
    assert cli.main(["playtest", "lucky-stars", "--games", "5", "--workers", "1"]) == 0

    del sys.modules["lucky_stars"]
    (tmp_path / "site/lucky_stars/__init__.py").write_text("1 / 0")
    with pytest.raises(pbgames.Error, match=r"lucky-stars cannot be loaded.*ZeroDivision"):
        pbgames.load("lucky-stars")
    assert len(pbgames.catalogue.working_games()) == 4


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("taken", "already something called"),
        ("meepleship", "one of the kit's own"),
        ("random", "already knows the name"),
        ("7 wonders", "small letters"),
        (".", "small letters"),
    ],
)
def test_a_name_that_would_not_do_writes_nothing(name, message, capsys, tmp_path):
    (tmp_path / "taken").mkdir()
    assert cli.main(["new", name]) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]

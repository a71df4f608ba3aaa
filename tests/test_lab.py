"""`pbgames lab`, the wheel that it comes in, and the notebooks that it sets out."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest

from pbgames import cli, lab
from tests.browser.lab import running_lab

DATA = (".toml", ".json", ".js", ".css", ".html")
ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(p for p in (ROOT / "notebooks").rglob("*.ipynb") if "checkpoint" not in p.name)


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    (folder / "game").mkdir(parents=True)
    for name in ("start.ipynb", "game/play.ipynb"):
        (folder / name).write_text("first release")
    monkeypatch.setattr(lab, "shipped_notebooks", lambda: folder)
    return folder


def test_an_upgrade_replaces_untouched_notebooks_and_keeps_edited_ones(shipped, tmp_path):
    work = tmp_path / "my work"
    lab.copy_notebooks(work)
    (work / "start.ipynb").write_text("my edit")
    assert len(lab.copy_notebooks(work)) == 1
    for notebook in shipped.rglob("*.ipynb"):
        notebook.write_text("second release")
    assert "Kept your" in lab.copy_notebooks(work)[1]
    assert (work / "start.ipynb").read_text() == "my edit"
    assert (work / "game/play.ipynb").read_text() == "second release"


def test_a_file_that_was_there_first_is_kept(shipped, tmp_path):
    (tmp_path / "start.ipynb").write_text("mine")
    (tmp_path / lab.LEDGER).write_text("damaged")
    lab.copy_notebooks(tmp_path)
    assert (tmp_path / "start.ipynb").read_text() == "mine"


def test_a_folder_that_cannot_be_made_gets_a_clear_error(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["lab", str(tmp_path / "file")]) == 1
    assert "Cannot copy the notebooks" in capsys.readouterr().err


def test_the_server_has_a_token_and_our_folder_whatever_the_users_settings_say(tmp_path):
    (theirs := tmp_path / "theirs").mkdir()
    folders = dict.fromkeys(("root_dir", "preferred_dir"), str(theirs))
    lax = {
        "IdentityProvider": {"token": ""},
        "ServerApp": {"ip": "localhost", "notebook_dir": str(theirs), **folders},
        "ContentsManager": folders,
        "FileContentsManager": folders,
    }
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with running_lab(tmp_path, token=None, config=lax) as address:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(f"{address}/api/contents")
        printed = re.search(
            r"http://127\.0\.0\.1:\d+/lab\S*token=(\w+)", (tmp_path / "lab.log").read_text()
        )
        assert (
            lab.START in direct.open(f"{address}/api/contents?token={printed[1]}").read().decode()
        )


def test_the_wheel_holds_the_notebooks_and_every_data_file(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    names = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    assert {f"pbgames/{path.relative_to(ROOT).as_posix()}" for path in NOTEBOOKS} <= names
    for base, package in ((ROOT, "pbgames"), (ROOT / "widgets", "pbwidgets")):
        data = [p for p in (base / package).rglob("*") if p.suffix in DATA]
        assert {path.relative_to(base).as_posix() for path in data} <= names


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_notebook_is_stored_run_with_no_widget_to_fail_before_it_is_run_again(path):
    text = path.read_text("utf-8")
    code = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in code)
    assert "vnd.jupyter.widget" not in text
    assert re.search(r"assert not .*errors", "".join(code[-1]["source"]))

"""Install the kit into a clean environment outside the checkout, and see its notebooks work.

    python -m tests.installs wheel|git [--python PATH]
    python -m tests.installs conda [--conda micromamba]

Every notebook is run there, and `pbgames lab` is opened in a browser to play a move.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from conftest import LONG_RUN, SHORT_RUN
from tests.browser.lab import QUIET, Notebook, find_browser, running_lab

ROOT = Path(__file__).parent.parent.resolve()
WHERE = "import pbgames, platform; print('Python', platform.python_version(), pbgames.__file__)"


def run(*command, **more):
    subprocess.run(list(map(str, command)), check=True, **more)


def install(way, home, python, conda):
    if way == "conda":
        run("git", "clone", "--quiet", ROOT, home / "clone")
        create = ["env", "create", "--yes", "--quiet", "--prefix", home / "env"]
        run(conda, *create, "--file", "environment.yml", cwd=home / "clone")
        return home / "env/bin/python"
    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home, cwd=ROOT)
        source = next(home.glob("*.whl"))
    run(python, "-m", "venv", home / "env")
    run(home / "env/bin/python", "-m", "pip", "install", "--quiet", source)
    return home / "env/bin/python"


def shorten(path):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = LONG_RUN.sub(SHORT_RUN, cell.source)
    nbformat.write(notebook, path)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("way", choices=["wheel", "git", "conda"])
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--conda", default="conda")
    asked = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder)
        python = install(asked.way, home, asked.python, asked.conda)
        os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
        run(python, "-c", WHERE, cwd=home)
        with running_lab(home, python=python) as address:
            browser = playwright.chromium.launch(
                executable_path=find_browser(playwright), args=QUIET
            )
            notebook = Notebook(browser, address, home / "work")
            notebook.open("start-here.ipynb")
            notebook.run_all()
            notebook.act(lambda: notebook.click("station 2"))
            notebook.close()
            assert not notebook.problems, notebook.problems
        notebooks = sorted(p for p in (home / "work").rglob("*.ipynb") if "checkp" not in p.name)
        for path in notebooks:
            shorten(path)
        run(python, "-m", "jupyter", "execute", *notebooks, cwd=home)
        print(f"{asked.way}: a move was played by mouse, and {len(notebooks)} notebooks ran.")


if __name__ == "__main__":
    main()

"""`pbgames new`."""

import argparse
import importlib.util
import keyword
import os
import shlex
from importlib import resources
from string import Template
from typing import Any

from pbgames.catalogue import check_id, games
from pbgames.core.data.files import as_path, write_text
from pbgames.core.errors import Error

# Each template, and where it goes.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "game.py": "$module/__init__.py",
    "test_game.py": "tests/test_game.py",
}


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "new",
        help="start a game of your own",
        description="Write an installable package with a small working game and its tests.",
    )
    command.add_argument("name", metavar="NAME", help="its folder, such as lucky-stars")
    return command


def run(arguments: argparse.Namespace) -> int:
    asked = as_path(arguments.name)
    words = asked.name.lower().replace("_", " ").replace("-", " ").split()
    game_id, module = "-".join(words), "_".join(words)
    check_id(game_id)
    folder = asked.with_name(game_id)
    if os.path.lexists(folder):
        raise Error(f"There is already something called {folder}. Choose another name.")
    if keyword.iskeyword(module) or importlib.util.find_spec(module) or game_id in games():
        raise Error(f"Python already knows the name {module}. Try {game_id}-game.")
    title = " ".join(words).title()
    names = {"id": game_id, "module": module, "title": title}
    templates = resources.files("pbgames.commands") / "templates"
    for template, place in _FILES.items():
        path = folder / Template(place).substitute(names)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Error(f"Cannot make {path.parent}: {error.strerror}.") from None
        text = (templates / f"{template}.txt").read_text("utf-8")
        write_text(path, Template(text).substitute(names))
    install = f"python -m pip install --editable {shlex.quote(str(folder.resolve()))}"
    print(f"Wrote {folder}. Its rules are in {folder / module / '__init__.py'}. Install it with")
    print(f'    {install}\nThen pbgames.load("{game_id}") finds it. Its README says more.')
    return 0

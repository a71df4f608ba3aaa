"""`pbgames pack`."""

import argparse
import contextlib
import os
import stat
import sys
from pathlib import Path
from typing import Any

from pbgames.catalogue import games, load
from pbgames.core.errors import Error
from pbgames.core.files import write_text
from pbgames.core.packs import built_in_text


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "pack",
        help="write a game's components to a file that you can edit",
        description="Write a game's built-in pack, with its comments. No file is ever replaced.",
    )
    command.add_argument("game", metavar="GAME", help=", ".join(games()))
    command.add_argument(
        "file", nargs="?", metavar="FILE", help="default: GAME.toml; - is the standard output"
    )
    return command


def run(arguments: argparse.Namespace) -> int:
    game = load(arguments.game)
    text = built_in_text(game.package)
    if arguments.file == "-" or (arguments.file is None and _output_is_a_file()):
        sys.stdout.buffer.write(text.encode())
        return 0
    path = Path(arguments.file or f"{game.id}.toml")
    if path.exists():
        raise Error(f"There is already a file called {path}. Name another: pbgames pack GAME FILE")
    write_text(path, text)
    print(f'Wrote {path}. Edit it, then play with pbgames.load("{game.id}", pack="{path}").')
    return 0


def _output_is_a_file() -> bool:
    """As in `pbgames pack meepleship > my.toml`."""
    with contextlib.suppress(OSError, ValueError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False

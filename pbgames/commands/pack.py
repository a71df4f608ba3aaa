"""`pbgames pack`."""

import argparse
import contextlib
import os
import stat
import sys
from typing import Any

from pbgames import designs
from pbgames.catalogue import games, load
from pbgames.core.data.files import as_path, write_text
from pbgames.core.designs.design import is_design
from pbgames.core.errors import Error
from pbgames.core.play.game import Game
from pbgames.core.rulebook.drafts import edit_pack


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "pack",
        help="write a game's components to a file that you can edit",
        description="Write a pack, as commented TOML or a spreadsheet. No file is ever replaced.",
    )
    about = f"{', '.join(games())}, or a design's folder"
    command.add_argument("game", metavar="GAME", help=about)
    about = "a .toml or an .xlsx (default: GAME.toml); - is the standard output"
    command.add_argument("file", nargs="?", metavar="FILE", help=about)
    return command


def run(arguments: argparse.Namespace) -> int:
    game = _game_named(arguments.game)
    draft, name = edit_pack(game), arguments.file or f"{game.id}.toml"
    if name == "-":
        sys.stdout.buffer.write(draft._as_toml().encode())
    elif arguments.file is None and _output_is_a_file():
        _write_both(name, draft._as_toml())
    elif not os.path.lexists(as_path(name)):
        draft.save(name)
        path = as_path(name).as_posix()
        print(f'Wrote {path}. Edit it, then play with pbgames.load("{game.id}", pack="{path}").')
    else:
        raise Error(f"There is already a file called {name}. Name another: pbgames pack GAME FILE")
    return 0


def _game_named(name: str) -> Game:
    """A design's components need none of its code."""
    if name in games() or not is_design(name):
        return load(name)
    design = designs.read(name)
    return load(design.head.game, pack=design.pack)


def _write_new(name: str, text: str) -> bool:
    """Whether it was written: no file is ever replaced."""
    if os.path.lexists(as_path(name)):
        return False
    write_text(name, text)
    return True


def _write_both(name: str, text: str) -> None:
    """`> my.toml` wants the pack there, and `> log` wants the usual file. They look alike."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()
    try:
        also = f"Also wrote {name}." if _write_new(name, text) else f"{name} exists already."
    except Error as error:
        also = str(error)
    # A TOML comment, since `2>&1` would put it into the pack.
    print(f"# pbgames: The pack went to the redirected output. {also}", file=sys.stderr)


def _output_is_a_file() -> bool:
    with contextlib.suppress(OSError, ValueError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False

"""The `pbgames` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pbgames import lab
from pbgames.core.errors import Error


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pbgames", description="Space board games in Jupyter.")
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        description="Copy the notebooks to a working folder, keeping any that you have changed, "
        "and open them in JupyterLab on this computer only.",
    )
    command.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("pbgames-notebooks"),
        metavar="DIR",
        help="the working folder (default: %(default)s)",
    )
    command.add_argument("--port", type=_port, help="the port to try first (default: 8888)")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    arguments = parser.parse_args(argv)
    try:
        for note in lab.copy_notebooks(arguments.folder):
            print(note, flush=True)
        lab.start(arguments.folder, arguments.port, browser=not arguments.no_browser)
    except Error as error:
        print(f"pbgames: {error}", file=sys.stderr)
        return 1
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 65535, not {text!r}")
    return int(text)

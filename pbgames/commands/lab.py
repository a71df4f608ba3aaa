"""`pbgames lab`."""

import argparse
from pathlib import Path
from typing import Any

from pbgames import lab
from pbgames.commands.arguments import port


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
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
    command.add_argument("--port", type=port, help="the port to try first (default: 8888)")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    return command


def run(arguments: argparse.Namespace) -> int:
    for note in lab.copy_notebooks(arguments.folder):
        print(note, flush=True)
    lab.start(arguments.folder, arguments.port, browser=not arguments.no_browser)
    return 0

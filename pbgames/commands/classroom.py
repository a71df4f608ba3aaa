"""`pbgames class`."""

import argparse
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

from pbgames.commands import arguments as given
from pbgames.core.data.files import as_path

_PLAIN_HTTP = (
    "Warning: other computers can reach this class, and its traffic is plain HTTP. Anyone who can "
    "listen in on the network could read it or take someone's place. Use it on a trusted network."
)


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "class",
        help="serve lessons and tables to a class's browsers",
        description="Start a class, or carry on with the one in the folder. Learners need only a "
        "browser.",
    )
    add = command.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        default=Path("pbgames-class"),
        metavar="DIR",
        help="where progress, courses and games are kept (default: %(default)s)",
    )
    add("--port", type=given.port, default=8866, help="the port to listen on (%(default)s)")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets other computers in (%(default)s)")
    add("--no-browser", action="store_true", help="only print the teacher's link")
    given.add_code(command)
    return command


def run(arguments: argparse.Namespace) -> int:
    from pbgames.classroom.serving import server

    # A slip in one of these files shows now, and not on every page.
    given.overrides(arguments.overrides)
    given.mods(arguments.mods)
    folder = as_path(arguments.folder).resolve()

    def ready(teachers: str, joining: str) -> None:
        if not server.is_loopback(arguments.host):
            print(_PLAIN_HTTP, file=sys.stderr, flush=True)
        print(f"The class is kept in {folder}")
        print(f"Teacher's link (keep it to yourself): {teachers}")
        print(f"Learners join at: {joining}")
        print("Press Ctrl+C to stop. The same command carries on where you left off.", flush=True)
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[teachers], daemon=True).start()

    code_files = _whole_path(arguments.overrides), _whole_path(arguments.mods)
    server.serve(folder, arguments.host, arguments.port, code_files, ready)
    return 0


def _whole_path(name: str | None) -> str | None:
    return name and str(as_path(name).resolve())

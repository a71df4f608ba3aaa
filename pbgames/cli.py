"""The `pbgames` command. Each module of `pbgames.commands` adds one subcommand."""

import argparse
import sys
from collections.abc import Sequence

from pbgames.commands import check, lab, pack, playtest
from pbgames.core.errors import Error

COMMANDS = (lab, pack, check, playtest)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pbgames", description="Space board games in Jupyter.")
    commands = parser.add_subparsers(dest="command", required=True)
    for command in COMMANDS:
        command.add_to(commands).set_defaults(run=command.run)
    arguments = parser.parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except Error as error:
        print(f"pbgames: {error}", file=sys.stderr)
        return 1
    return status

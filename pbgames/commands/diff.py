"""`pbgames diff`."""

import argparse
from typing import Any

from pbgames import catalogue, designs


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "diff",
        help="say in words what differs between two designs",
        description="Compare two designs, or one with the book. No design's code is run.",
    )
    command.add_argument("old", nargs="?", metavar="OLD", help="a design, or a game's id")
    command.add_argument("new", metavar="NEW", help="a design's folder")
    return command


def run(arguments: argparse.Namespace) -> int:
    old = arguments.old or designs.read(arguments.new).head.game
    sides = (catalogue.load(x) if x in catalogue.games() else x for x in (old, arguments.new))
    print(designs.diff(*sides))
    return 0

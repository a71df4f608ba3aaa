"""`pbgames people`."""

import argparse
from typing import Any

from pbgames.commands import arguments as given
from pbgames.playtest import people


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "people",
        help="put people's games beside the bots'",
        description="Report on games that people have played, and say which bot is most like them.",
    )
    add = command.add_argument
    given.add_game(command)
    add(
        "played", nargs="+", metavar="FILE", help="a .csv or .xlsx, a match, or a folder of matches"
    )
    add("--games", type=int, default=people.GAMES, help="for each bot (%(default)s)")
    add("--bots", help="those to try, as A,B (random, novice, heuristic and expert)")
    given.add_rules(command)
    given.add_playing(command)
    return command


def run(arguments: argparse.Namespace) -> int:
    game = given.game(arguments)
    with given.playing(arguments, game) as how:
        print(people.compare_people(game, arguments.played, **how))
    return 0

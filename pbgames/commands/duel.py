"""`pbgames duel`."""

import argparse
from typing import Any

from pbgames.commands import arguments as given
from pbgames.playtest import duel
from pbgames.playtest.running import GAMES


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "duel",
        help="play one bot against another",
        description="The first bot plays each seed from every seat, with the second in the others.",
    )
    add = command.add_argument
    given.add_game(command)
    for name in ("first", "second"):
        add(name, metavar=name.upper(), help="a bot: a name or a trained .json")
    given.add_rules(command)
    add("--games", type=int, default=GAMES, help="in all (%(default)s)")
    given.add_questions(command)
    given.add_playing(command)
    return command


def run(arguments: argparse.Namespace) -> int:
    game = given.game(arguments)
    with given.playing(arguments, game) as how:
        found = duel(game, given.bots(arguments.first), given.bots(arguments.second), **how)
    print(found.summary)
    return given.INTERRUPTED if found.cancelled else 0

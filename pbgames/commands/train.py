"""`pbgames train`."""

import argparse
import os
import sys
from typing import Any

from pbgames.commands import arguments as given
from pbgames.core.data.files import as_path
from pbgames.core.errors import Error
from pbgames.playtest import training


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "train",
        help="refit a bot's weights to a variant, by self-play",
        description="Train a bot, say what it gained on fresh seeds, and save it as JSON.",
    )
    add = command.add_argument
    given.add_game(command)
    add("save", metavar="FILE", help="a new file for the bot")
    given.add_rules(command)
    add("--start", default="expert", help="heuristic, untrained or a saved .json (%(default)s)")
    add("--games", type=int, default=training.GAMES, help="in all (%(default)s)")
    given.add_playing(command)
    return command


def run(arguments: argparse.Namespace) -> int:
    given.check_target(arguments.save)
    if os.path.lexists(as_path(arguments.save)) and arguments.save != arguments.start:
        raise Error(
            f"There is already a file called {arguments.save}. Name another, or train that bot "
            f"further with --start {arguments.save}."
        )
    game = given.game(arguments)
    start = given.bot(arguments.start)
    how = {name: getattr(arguments, name) for name in ("games", "seed", "workers")}
    with given.cluster(arguments.dask) as client:
        bot = training.train(game, start=start, client=client, progress=sys.stderr.isatty(), **how)
    bot.save(arguments.save)
    print(bot.summary)
    return 0

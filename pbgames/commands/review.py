"""`pbgames review`."""

import argparse
import sys
from typing import Any

from pbgames.commands import arguments as given
from pbgames.playtest import Finding, Review, open_review, review

_EXAMPLES = """examples:
  pbgames review escape-velocity --set players=3 --html review.html
  pbgames review meepleship --mods siege.py --save siege.json
  pbgames review siege.json --tables

Ctrl+C stops the review, and reports and saves what it has found."""


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "review",
        help="look for what is wrong with a design",
        description="Look for unfair seats, strong cards, dominant actions, loops and dead rules.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = command.add_argument
    given.add_game(command, ", or a saved .json")
    given.add_rules(command)
    add("--games", type=int, help="of ordinary play; it plays about four times as many in all")
    add("--bots", help="the bot in every seat: a name or a trained .json")
    add("--second", help="the bot that checks each finding")
    given.add_playing(command)
    add("--tables", action="store_true", help="print all that was measured after the summary")
    add("--save", metavar="FILE", help="write the review as JSON")
    add("--html", metavar="FILE", help="write a page with charts, which works offline")
    return command


def run(arguments: argparse.Namespace) -> int:
    source = arguments.game if given.is_json(arguments.game) else None
    given.check_targets(arguments.save, arguments.html, source)
    found = open_review(source) if source else _reviewed(arguments)
    with given.writing((arguments.save, found.save), (arguments.html, found.to_html)):
        print(found.summary)
        for title, frame in found.tables.items() if arguments.tables else ():
            print(f"\n{title}\n{frame.to_string(float_format='{:.2f}'.format)}")
    return given.INTERRUPTED if found.cancelled and not source else 0


def _reviewed(arguments: argparse.Namespace) -> Review:
    game = given.game(arguments)
    with given.playing(arguments, game) as how:
        if arguments.second:
            how["second"] = given.bots(arguments.second)
        return review(game, found=_tell, **how)


def _tell(finding: Finding) -> None:
    from tqdm import tqdm

    tqdm.write(f"Found: {finding.text}", file=sys.stderr)

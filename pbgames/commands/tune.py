"""`pbgames tune`."""

import argparse
from typing import Any

from pbgames import edit_pack
from pbgames.commands import arguments as given
from pbgames.core.errors import Error
from pbgames.playtest import find_planets, tune
from pbgames.playtest.settings import spelt
from pbgames.playtest.typed import target_in

NOT_MET = 3
_EXAMPLES = """examples:
  pbgames tune meepleship --set invasion_clock=true --vary tech_to_board=6..14 \\
      --vary invasion.mars=4..8 --target "team wins=70%" --target rounds=12..16
  pbgames tune living-planet --planets --bots expert,novice

The exit status is 3 if no setting met the targets. Ctrl+C reports the best so far."""


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "tune",
        help="search for the rules that meet a target",
        description="Search options and pack values for the smallest change that meets targets.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = command.add_argument
    given.add_game(command)
    given.add_rules(command)
    add("--vary", **given.VALUES, help="an option or a path in the pack; may be repeated")
    add("--target", action="append", default=[], metavar="MEASURE=A..B", help="may be repeated")
    add("--planets", action="store_true", help="search SAGS planets for a close and fair one")
    add("--games", type=int, help="in all (4000, or 2000 for planets)")
    add("--bots", help="one for all seats, or A,B for each; a name or a trained .json")
    given.add_questions(command)
    given.add_playing(command)
    add("--tables", action="store_true", help="print every setting that was tried")
    add("--save", metavar="FILE", help="write the best setting's report, for `pbgames playtest`")
    add("--save-pack", metavar="FILE", help="write the best setting's components")
    return command


def run(arguments: argparse.Namespace) -> int:
    given.check_targets(arguments.save, arguments.save_pack)
    if arguments.planets == bool(arguments.vary):
        raise Error("Give either --vary, with a --target, or else --planets.")
    if arguments.vary and not arguments.target:
        raise Error('Say what to aim at, as in --target "team wins=60%".')
    game, axes = given.game(arguments), given.axes(arguments.vary)
    targets = dict(map(_target, arguments.target))
    if len(targets) < len(arguments.target):
        raise Error("A measure has two targets. Give it one range: --target MEASURE=A..B")
    with given.playing(arguments, game) as how:
        if arguments.planets:
            found = find_planets(game, targets=targets or None, **how)
        else:
            found = tune(game, axes, targets, **how)
    files = (
        (arguments.save if found.report.games else None, found.report.save),
        (arguments.save_pack, lambda path: edit_pack(found.best).save(path)),
    )
    with given.writing(*files):
        print(found.summary)
        if arguments.save and not found.report.games:
            print(f"Nothing was confirmed, so {arguments.save} was not written.")
        options = found.best.options.describe()
        flags = [f"--set {n}={spelt(value)}" for n, value in found.values.items() if n in options]
        if arguments.save_pack and flags:
            print(f"A pack holds no options. To play these rules, add: {' '.join(flags)}")
        if arguments.tables:
            print(f"\n{found.frame().to_string(index=False, float_format='{:.2f}'.format)}")
    return given.INTERRUPTED if found.cancelled else 0 if found.met else NOT_MET


def _target(text: str) -> tuple[str, Any]:
    name, equals, wanted = text.rpartition("=")
    if not equals:
        raise Error(f'A target is a measure and its value, as in "rounds=12..16", not {text!r}.')
    return name.strip(), target_in(wanted)

"""`pbgames playtest`."""

import argparse
import sys
from typing import Any

from pbgames.commands import arguments as given
from pbgames.core.errors import Error
from pbgames.core.matches.headers import Code
from pbgames.core.words import series
from pbgames.designs import open_design
from pbgames.playtest import compare, open_report, simulate, sweep
from pbgames.playtest.reports import Comparison, Findings
from pbgames.playtest.running import GAMES, How

_OF_A_NEW_RUN = (
    *("set", "pack", "change", "change_pack", "change_design", "overrides", "mods", "sweep"),
    *("measures", "start", "dask"),
)
_EXAMPLES = """examples:
  pbgames playtest meepleship --set players=3
  pbgames playtest meepleship --change actions_per_turn=2 --games 1000 --save two.json
  pbgames playtest meepleship --sweep fight_bonus=0,10,20 --sweep invasion.mars=4..8
  pbgames playtest two.json --csv two.csv

Ctrl+C stops the run, and reports and saves the games that have finished."""


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "playtest",
        help="let bots play many games, and report on a rule change",
        description="Measure a game, compare it with a variant, or sweep options and pack values.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = command.add_argument
    given.add_game(command, ", or a saved .json")
    add("--set", **given.PAIRS, help="an option for every game; may be repeated")
    add("--pack", metavar="FILE", help="components for every game")
    add("--change", **given.PAIRS, help="compare with a variant that has this option")
    add("--change-pack", metavar="FILE", help="compare with a variant that has these components")
    add("--change-design", metavar="DIR", help="compare with this design")
    add("--overrides", metavar="FILE", help="compare with the dict `overrides` in this Python file")
    add("--mods", metavar="FILE", help="compare with every Mod in this Python file")
    add("--sweep", **given.VALUES, help="try each value of an option, or of a path in the pack")
    add("--games", type=int, default=GAMES, help="of each variant (%(default)s)")
    add("--bots", help="one for all seats, or A,B for each; a name or a trained .json")
    given.add_questions(command)
    given.add_playing(command)
    add("--tables", action="store_true", help="print every measure after the summary")
    add("--save", metavar="FILE", help="write the results as JSON")
    add("--csv", metavar="FILE", help="write a row for each game")
    return command


def run(arguments: argparse.Namespace) -> int:
    saved = given.is_json(arguments.game)
    given.check_targets(arguments.save, arguments.csv, arguments.game if saved else None)
    findings = _opened(arguments) if saved else _experiment(arguments)
    with given.writing((arguments.save, findings.save), (arguments.csv, findings.to_csv)):
        _print(findings, arguments.tables)
    return given.INTERRUPTED if findings.cancelled and not saved else 0


def _opened(arguments: argparse.Namespace) -> Findings:
    if unused := [f"--{n.replace('_', '-')}" for n in _OF_A_NEW_RUN if getattr(arguments, n)]:
        note = f"{arguments.game} is shown as it was played, without {series(unused, 'or')}."
        print(f"pbgames: {note}", file=sys.stderr)
    findings: Findings = open_report(arguments.game)
    return findings


def _print(findings: Findings, tables: bool) -> None:
    print(findings.summary)
    if tables:
        for report in findings._reports:
            print(f"\n{report.label}\n{report.measures}")
            for name, curve in report.curves.items():
                print(f"\n{name}, by round\n{curve}")
        if isinstance(findings, Comparison):
            print(f"\ndifferences\n{findings.differences}")


def _experiment(arguments: argparse.Namespace) -> Findings:
    game = given.named_game(arguments, Code(), pack=arguments.pack, **given.options(arguments.set))
    flags = ("change", "change_pack", "change_design", "overrides", "mods")
    changed = any(getattr(arguments, flag) for flag in flags)
    if changed and arguments.sweep:
        raise Error("Either compare with a variant or --sweep. --set changes every game.")
    with given.playing(arguments, game) as how:
        if arguments.sweep:
            axes = given.axes(arguments.sweep)
            for name in axes.keys() & How.__annotations__.keys() - game.options.describe().keys():
                raise Error(f"{name} is not an option of the game, so it cannot be swept.")
            return sweep(game, axes, **how)
        if not changed:
            return simulate(game, **how)
        overrides, options = given.overrides(arguments.overrides), given.options(arguments.change)
        pack, mods = arguments.change_pack, given.mods(arguments.mods)
        variant = game
        if arguments.change_design:
            variant = open_design(arguments.change_design, arguments.run_code)
            variant = variant.variant(**given.options(arguments.set))
        variant = variant.variant(pack=pack, overrides=overrides, mods=mods, **options)
        return compare(game, variant, **how)

"""`pbgames playtest`."""

import argparse
import os
import sys
from typing import Any

from pbgames import catalogue
from pbgames.bots.weighted import open_bot
from pbgames.commands import arguments as given
from pbgames.core.data.files import as_path
from pbgames.core.errors import Error
from pbgames.core.words import series
from pbgames.playtest import compare, open_report, simulate, sweep
from pbgames.playtest.reports import Comparison, Findings
from pbgames.playtest.running import GAMES

INTERRUPTED = 130
_OF_A_NEW_RUN = ("set", "pack", "change", "change_pack", "overrides", "mods", "sweep", "dask")
_EXAMPLES = """examples:
  pbgames playtest meepleship --set players=3
  pbgames playtest meepleship --change actions_per_turn=2 --games 1000 --save two.json
  pbgames playtest meepleship --sweep fight_bonus=0,10,20 --sweep invasion_clock=false,true
  pbgames playtest two.json --csv two.csv

Ctrl+C stops the run, and reports and saves the games that have finished."""


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "playtest",
        help="let bots play many games, and report on a rule change",
        description="Measure a game, compare it with a variant, or sweep one or two options.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = command.add_argument
    add("game", metavar="GAME", help=f"{', '.join(catalogue.games())}, or a saved .json")
    add("--set", **given.PAIRS, help="an option for every game; may be repeated")
    add("--pack", metavar="FILE", help="components for every game")
    add("--change", **given.PAIRS, help="compare with a variant that has this option")
    add("--change-pack", metavar="FILE", help="compare with a variant that has these components")
    add("--overrides", metavar="FILE", help="compare with the dict `overrides` in this Python file")
    add("--mods", metavar="FILE", help="compare with every Mod in this Python file")
    add("--sweep", **given.PAIRS | {"metavar": "OPTION=A,B"}, help="try each value; at most twice")
    add("--games", type=int, default=GAMES, help="of each variant (%(default)s)")
    add("--bots", help="one for all seats, or A,B for each; a name or a trained .json")
    given.add_playing(command)
    add("--tables", action="store_true", help="print every measure after the summary")
    add("--save", metavar="FILE", help="write the results as JSON")
    add("--csv", metavar="FILE", help="write a row for each game")
    return command


def run(arguments: argparse.Namespace) -> int:
    saved = given.is_json(arguments.game)
    _check_targets(arguments.save, arguments.csv, arguments.game if saved else None)
    findings = _opened(arguments) if saved else _experiment(arguments)
    # The files come first, since printing can fail. Each is tried, and the summary still shows.
    failures = []
    for path, write in ((arguments.save, findings.save), (arguments.csv, findings.to_csv)):
        try:
            if path:
                write(path)
        except Error as error:
            failures.append(str(error))
    _print(findings, arguments.tables)
    if failures:
        raise Error(" ".join(failures))
    return INTERRUPTED if findings.cancelled and not saved else 0


def _check_targets(save: str | None, csv: str | None, source: str | None) -> None:
    for name in filter(None, (save, csv)):
        given.check_target(name)
    results = [os.path.realpath(as_path(name)) for name in (save, source) if name]
    if csv and os.path.realpath(as_path(csv)) in results:
        raise Error(f"The CSV would replace the results in {csv}. Name another file.")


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
        if isinstance(findings, Comparison):
            print(f"\ndifferences\n{findings.differences}")


def _experiment(arguments: argparse.Namespace) -> Findings:
    game = catalogue.load(arguments.game, pack=arguments.pack, **given.options(arguments.set))
    changed = arguments.change or arguments.change_pack or arguments.overrides or arguments.mods
    if changed and arguments.sweep:
        raise Error("Either compare with a variant or --sweep. --set changes every game.")
    how: Any = {name: getattr(arguments, name) for name in ("games", "seed", "workers")}
    how["progress"] = sys.stderr.isatty()
    if arguments.bots is not None:
        names = arguments.bots.split(",")
        bots = [open_bot(name) if given.is_json(name) else name for name in names]
        how["bots"] = bots[0] if len(bots) == 1 else bots
    with given.cluster(arguments.dask) as how["client"]:
        if arguments.sweep:
            axes = {name: given.values(text) for name, text in arguments.sweep}
            if len(axes) < len(arguments.sweep):
                raise Error("An option is swept twice. List its values once: --sweep OPTION=A,B")
            for name in axes.keys() & how.keys():
                raise Error(f"{name} is not an option of the game, so it cannot be swept.")
            return sweep(game, **axes, **how)
        if not changed:
            return simulate(game, **how)
        overrides, options = given.overrides(arguments.overrides), given.options(arguments.change)
        pack, mods = arguments.change_pack, given.mods(arguments.mods)
        variant = game.variant(pack=pack, overrides=overrides, mods=mods, **options)
        return compare(game, variant, **how)

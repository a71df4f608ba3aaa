"""`pbgames playtest`."""

import argparse
import contextlib
import importlib
import json
import os
import sys
from typing import Any

from pbgames import catalogue
from pbgames.core.data.files import as_path, read_text
from pbgames.core.errors import Error
from pbgames.core.matches.headers import NOT_OPTIONS
from pbgames.core.mods.mod import Mod
from pbgames.core.words import series
from pbgames.playtest import compare, experiments, open_report, simulate, sweep
from pbgames.playtest.reports import Comparison, Findings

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
    pairs: Any = {"type": _pair, "action": "append", "default": [], "metavar": "OPTION=VALUE"}
    add("--set", **pairs, help="an option for every game; may be repeated")
    add("--pack", metavar="FILE", help="components for every game")
    add("--change", **pairs, help="compare with a variant that has this option")
    add("--change-pack", metavar="FILE", help="compare with a variant that has these components")
    add("--overrides", metavar="FILE", help="compare with the dict `overrides` in this Python file")
    add("--mods", metavar="FILE", help="compare with every Mod in this Python file")
    add("--sweep", **pairs | {"metavar": "OPTION=A,B"}, help="try each value; at most twice")
    add("--games", type=int, default=experiments.GAMES, help="of each variant (%(default)s)")
    add("--bots", help="one for all seats, or A,B for each (the game's own)")
    add("--seed", type=int, default=1, help="the same seed gives the same games (%(default)s)")
    add("--workers", type=int, default=-1, help="processes to use (all cores)")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    add("--tables", action="store_true", help="print every measure after the summary")
    add("--save", metavar="FILE", help="write the results as JSON")
    add("--csv", metavar="FILE", help="write a row for each game")
    return command


def run(arguments: argparse.Namespace) -> int:
    saved = arguments.game.lower().endswith(".json")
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
    """Before a long run, not after it."""
    for name in filter(None, (save, csv)):
        path = as_path(name)
        if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (never raises)
            raise Error(f"Cannot write {name}: name a file in a folder that exists.")
        if not os.access(path if os.path.lexists(path) else path.parent, os.W_OK):
            raise Error(f"Cannot write {name}: it is protected.")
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
    game = catalogue.load(arguments.game, pack=arguments.pack, **_options(arguments.set))
    changed = arguments.change or arguments.change_pack or arguments.overrides or arguments.mods
    if changed and arguments.sweep:
        raise Error("Either compare with a variant or --sweep. --set changes every game.")
    how: Any = {name: getattr(arguments, name) for name in ("games", "seed", "workers")}
    how["progress"] = sys.stderr.isatty()
    if arguments.bots is not None:
        bots = arguments.bots.split(",")
        how["bots"] = bots[0] if len(bots) == 1 else bots
    with _cluster(arguments.dask) as how["client"]:
        if arguments.sweep:
            axes = {name: _values(text) for name, text in arguments.sweep}
            if len(axes) < len(arguments.sweep):
                raise Error("An option is swept twice. List its values once: --sweep OPTION=A,B")
            for name in axes.keys() & how.keys():
                raise Error(f"{name} is not an option of the game, so it cannot be swept.")
            return sweep(game, **axes, **how)
        if not changed:
            return simulate(game, **how)
        overrides, options = _overrides(arguments.overrides), _options(arguments.change)
        pack, mods = arguments.change_pack, _mods(arguments.mods)
        variant = game.variant(pack=pack, overrides=overrides, mods=mods, **options)
        return compare(game, variant, **how)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or name in NOT_OPTIONS:
        raise argparse.ArgumentTypeError(f"expected an option and its value, not {text!r}")
    return name.strip().replace("-", "_"), value.strip()


def _options(pairs: list[tuple[str, str]]) -> dict[str, Any]:
    return {name: _value(text) for name, text in pairs}


def _value(text: str) -> Any:
    """JSON if it is that; otherwise a word, or a list of words with commas between."""
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except (ValueError, RecursionError):
        return [_value(word) for word in text.split(",")] if "," in text else text


def _values(text: str) -> list[Any]:
    value = _value(text)
    return value if isinstance(value, list) else [value]


def _names_in(path: str) -> dict[str, Any]:
    source, names = read_text(path), {"__name__": "__overrides__"}
    try:
        exec(compile(source, path, "exec"), names)
    except Exception as error:
        raise Error(f"{path} raised {error!r}.") from None
    return names


def _mods(path: str | None) -> list[Mod]:
    if path is None:
        return []
    if not (mods := [each for each in _names_in(path).values() if isinstance(each, Mod)]):
        raise Error(f"{path} must define a pbgames.Mod.")
    return list(dict.fromkeys(mods))


def _overrides(path: str | None) -> Any:
    if path is None:
        return None
    if "overrides" not in (names := _names_in(path)):
        raise Error(f"{path} must define overrides, a dict from rule ids to functions.")
    return names["overrides"]


def _cluster(address: str | None) -> contextlib.AbstractContextManager[Any]:
    if address is None:
        return contextlib.nullcontext()
    try:
        client = importlib.import_module("distributed").Client(address)
    except ImportError:
        raise Error('--dask needs Dask. Install it with: pip install "pbgames[dask]"') from None
    except (OSError, ValueError) as error:
        raise Error(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    return contextlib.closing(client)

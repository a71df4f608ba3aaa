"""What the commands that play games take: options, files of rules, workers and targets."""

import argparse
import contextlib
import importlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from pbgames import catalogue, designs
from pbgames.bots.weighted import open_bot
from pbgames.core.data import sources
from pbgames.core.data.files import as_path, read_text
from pbgames.core.errors import Error
from pbgames.core.matches.headers import NOT_OPTIONS, Code
from pbgames.core.mods.mod import Mod
from pbgames.core.play.game import Game
from pbgames.opening import open_file
from pbgames.playtest.typed import value_in, values_in

INTERRUPTED = 130


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or name in NOT_OPTIONS:
        raise argparse.ArgumentTypeError(f"expected an option and its value, not {text!r}")
    # A path in the pack may have hyphens of its own.
    return name.strip() if "." in name else name.strip().replace("-", "_"), value.strip()


PAIRS: Any = {"type": _pair, "action": "append", "default": [], "metavar": "OPTION=VALUE"}
VALUES: Any = PAIRS | {"metavar": "OPTION=A,B"}


def add_rules(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--set", **PAIRS, help="an option of the game; may be repeated")
    add("--pack", metavar="FILE", help="components")
    add_code(command)


def add_code(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--overrides", metavar="FILE", help="a Python file with the dict `overrides`")
    add("--mods", metavar="FILE", help="a Python file with a Mod or several")


def add_questions(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--measures", metavar="FILE", help="a Python file with the dict `measures`")
    add("--start", metavar="FILE", help="a saved position or match for every game to begin from")


def add_playing(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", type=int, default=1, help="the same seed gives the same games (%(default)s)")
    add("--workers", type=int, default=-1, help="processes to use (all cores)")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 65535, not {text!r}")
    return int(text)


def is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def check_target(name: str) -> None:
    """Before a long run, not after it."""
    path = as_path(name)
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (never raises)
        raise Error(f"Cannot write {name}: name a file in a folder that exists.")
    if not os.access(path if os.path.lexists(path) else path.parent, os.W_OK):
        raise Error(f"Cannot write {name}: it is protected.")


def check_targets(first: str | None, second: str | None, source: str | None = None) -> None:
    """Two files to write, and the one that the first may replace."""
    for name in filter(None, (first, second)):
        check_target(name)
    results = [os.path.realpath(as_path(name)) for name in (first, source) if name]
    if second and os.path.realpath(as_path(second)) in results:
        raise Error(f"That would replace the results in {second}. Name another file.")


@contextlib.contextmanager
def writing(*files: tuple[str | None, Callable[[str], object]]) -> Iterator[None]:
    """The files come first, since printing can fail. Each is tried, and the summary still shows."""
    failures = []
    for path, write in files:
        try:
            if path:
                write(path)
        except Error as error:
            failures.append(str(error))
    yield
    if failures:
        raise Error(" ".join(failures))


def game(arguments: argparse.Namespace) -> Game:
    """The one that the flags of `add_rules` describe."""
    code = Code(overrides(arguments.overrides), mods(arguments.mods))
    return named_game(arguments, code, pack=arguments.pack, **options(arguments.set))


def add_game(command: argparse.ArgumentParser, more: str = "") -> None:
    command.add_argument(
        "game", metavar="GAME", help=f"{', '.join(catalogue.games())}, or a design's folder{more}"
    )
    command.add_argument("--run-code", action="store_true", help="run the design's Python files")


def named_game(arguments: argparse.Namespace, code: Code, /, **changes: Any) -> Game:
    """The game or the design that GAME names, with these changes."""
    name, changes = arguments.game, changes | code._asdict()
    if name in catalogue.games() or not os.path.isdir(name):  # noqa: PTH112 (never raises)
        return catalogue.load(name, **changes)
    design = designs.open_design(name, arguments.run_code, **code._asdict())
    return design.variant(**changes)


@contextlib.contextmanager
def playing(arguments: argparse.Namespace, game: Game) -> Iterator[Any]:
    """An experiment's arguments, from whichever of their flags the command has."""
    flags = {name: value for name, value in vars(arguments).items() if value is not None}
    how: dict[str, Any] = {
        name: flags[name] for name in ("games", "seed", "workers") if name in flags
    }
    how["progress"] = sys.stderr.isatty()
    if "bots" in flags:
        how["bots"] = bots(arguments.bots)
    if "measures" in flags:
        how["measures"] = _defined(arguments.measures, "measures", "names to functions")
    if "start" in flags:
        how["start"] = open_file(as_path(arguments.start), game)
    with cluster(arguments.dask) as how["client"]:
        yield how


def bot(name: str) -> Any:
    return open_bot(name) if is_json(name) else name


def bots(text: str) -> Any:
    listed = list(map(bot, text.split(",")))
    return listed[0] if len(listed) == 1 else listed


def options(pairs: list[tuple[str, str]]) -> dict[str, Any]:
    return {name: value_in(text) for name, text in pairs}


def axes(pairs: list[tuple[str, str]]) -> dict[str, list[Any]]:
    listed = {name: values_in(text) for name, text in pairs}
    if len(listed) < len(pairs):
        raise Error("An option is swept twice. List its values once, as in OPTION=A,B")
    return listed


def _names_in(path: str) -> dict[str, Any]:
    return sources.run(read_text(path), path, file=path)


def mods(path: str | None) -> list[Mod]:
    if path is None:
        return []
    if not (found := [each for each in _names_in(path).values() if isinstance(each, Mod)]):
        raise Error(f"{path} must define a pbgames.Mod.")
    return list(dict.fromkeys(found))


def overrides(path: str | None) -> Any:
    return None if path is None else _defined(path, "overrides", "rule ids to functions")


def _defined(path: str, name: str, what: str) -> Any:
    if name not in (names := _names_in(path)):
        raise Error(f"{path} must define {name}, a dict from {what}.")
    return names[name]


def cluster(address: str | None) -> contextlib.AbstractContextManager[Any]:
    if address is None:
        return contextlib.nullcontext()
    try:
        client = importlib.import_module("distributed").Client(address)
    except ImportError:
        raise Error('--dask needs Dask. Install it with: pip install "pbgames[dask]"') from None
    except (OSError, ValueError) as error:
        raise Error(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    return contextlib.closing(client)

"""What the commands that play games take: options, files of rules, workers and targets."""

import argparse
import contextlib
import importlib
import json
import os
from typing import Any

from pbgames.core.data.files import as_path, read_text
from pbgames.core.errors import Error
from pbgames.core.matches.headers import NOT_OPTIONS
from pbgames.core.mods.mod import Mod


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or name in NOT_OPTIONS:
        raise argparse.ArgumentTypeError(f"expected an option and its value, not {text!r}")
    return name.strip().replace("-", "_"), value.strip()


PAIRS: Any = {"type": _pair, "action": "append", "default": [], "metavar": "OPTION=VALUE"}


def add_playing(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", type=int, default=1, help="the same seed gives the same games (%(default)s)")
    add("--workers", type=int, default=-1, help="processes to use (all cores)")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def check_target(name: str) -> None:
    """Before a long run, not after it."""
    path = as_path(name)
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (never raises)
        raise Error(f"Cannot write {name}: name a file in a folder that exists.")
    if not os.access(path if os.path.lexists(path) else path.parent, os.W_OK):
        raise Error(f"Cannot write {name}: it is protected.")


def options(pairs: list[tuple[str, str]]) -> dict[str, Any]:
    return {name: _value(text) for name, text in pairs}


def _value(text: str) -> Any:
    """JSON if it is that; otherwise a word, or a list of words with commas between."""
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except (ValueError, RecursionError):
        return [_value(word) for word in text.split(",")] if "," in text else text


def values(text: str) -> list[Any]:
    value = _value(text)
    return value if isinstance(value, list) else [value]


def _names_in(path: str) -> dict[str, Any]:
    source, names = read_text(path), {"__name__": "__overrides__"}
    try:
        exec(compile(source, path, "exec"), names)
    except Exception as error:
        raise Error(f"{path} raised {error!r}.") from None
    return names


def mods(path: str | None) -> list[Mod]:
    if path is None:
        return []
    if not (found := [each for each in _names_in(path).values() if isinstance(each, Mod)]):
        raise Error(f"{path} must define a pbgames.Mod.")
    return list(dict.fromkeys(found))


def overrides(path: str | None) -> Any:
    if path is None:
        return None
    if "overrides" not in (names := _names_in(path)):
        raise Error(f"{path} must define overrides, a dict from rule ids to functions.")
    return names["overrides"]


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

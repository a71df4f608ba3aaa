"""The `pbgames` command. Each module of `pbgames.commands` adds one subcommand."""

import argparse
import codecs
import io
import os
import sys
from collections.abc import Sequence

from pbgames.commands import (
    check,
    classroom,
    diff,
    duel,
    lab,
    new,
    pack,
    people,
    playtest,
    review,
    train,
    tune,
)
from pbgames.commands.arguments import INTERRUPTED
from pbgames.core.errors import Error

COMMANDS = (lab, classroom, pack, check, diff, playtest, people, review, tune, duel, train, new)
_PLAIN = str.maketrans({"→": "->", "…": "...", "“": '"', "”": '"'})


def main(argv: Sequence[str] | None = None) -> int:
    _print_any_letter()
    parser = argparse.ArgumentParser(prog="pbgames", description="Space board games in Jupyter.")
    commands = parser.add_subparsers(dest="command", required=True)
    for command in COMMANDS:
        command.add_to(commands).set_defaults(run=command.run)
    arguments = parser.parse_args(argv)
    try:
        status: int = arguments.run(arguments)
        print(end="", flush=True)
    except Error as error:
        print(f"pbgames: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader has gone, as with `| head`. Python flushes again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _print_any_letter() -> None:
    """A console or a pipe may have a small alphabet, as Windows-1252 is."""
    codecs.register_error("pbgames", _spelt_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pbgames")


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    """Our own signs in ASCII, and other letters by their numbers."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end].translate(_PLAIN)
    return letters.encode("ascii", "backslashreplace").decode(), error.end

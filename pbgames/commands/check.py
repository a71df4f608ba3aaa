"""`pbgames check`."""

import argparse
import contextlib
import itertools
import json
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pbgames import designs
from pbgames.bots.weighted import open_bot
from pbgames.catalogue import load, open_match, open_position, working_games
from pbgames.core.data import documents
from pbgames.core.data.files import read_text
from pbgames.core.data.sheets import is_workbook
from pbgames.core.data.spelling import fold, spelt_as
from pbgames.core.designs.design import HEAD
from pbgames.core.errors import Error, unknown, within
from pbgames.core.matches import position_files, saves
from pbgames.core.rulebook import packs
from pbgames.core.rulebook.hooks import Override
from pbgames.core.words import count, series
from pbgames.lessons import attempts
from pbgames.lessons.course_files import CourseFile, open_course

# What a JSON file says of itself is found without parsing it, which is left to its own reader.
_FORMAT = re.compile(r'"\s*format\s*"\s*:\s*"(\s*pbgames[^"]*)"', re.IGNORECASE)
_OVERRIDES = re.compile(r'"\s*overrides\s*"\s*:\s*(\[[^][{}]*\])', re.IGNORECASE)
_MODS = re.compile(r'"\s*mods\s*"\s*:\s*\[([^][{}]+)\]', re.IGNORECASE)


def add_to(commands: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        "check",
        help="check packs, designs, matches, courses and any other file of ours",
        description="Open each file as pbgames would, and say what is wrong with it.",
    )
    command.add_argument("files", nargs="+", metavar="FILE")
    command.add_argument("--game", help="the game of a pack that does not name its own")
    return command


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            print(f"{path}: OK, {check(path, arguments.game)}.")
        except Error as error:
            print(f"pbgames: {error}", file=sys.stderr)
            status = 1
    return status


def check(path: str, game: str | None = None) -> str:
    """What the file is, if it is sound."""
    if is_workbook(path):
        return _workbook(path, game)
    if os.path.isdir(path) or Path(path).name == HEAD:  # noqa: PTH112 (never raises)
        return _design(path)
    with _unlogged():  # A warning about the encoding comes once, from the file's own reader.
        text = read_text(path)
    if not text.lstrip().startswith("{") and not path.lower().endswith(".json"):
        return _pack(path, game)
    if (named := _FORMAT.search(text)) and (reader := _READERS.get(fold(named[1]))):
        return reader(path, text)
    return _other_json(path)


@contextlib.contextmanager
def _unlogged() -> Iterator[None]:
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _other_json(path: str) -> str:
    text = read_text(path, position_files.LARGEST)
    with within(path):
        data = documents.parse(text, "one of our files")
        kind = documents.kind_of(data)
        if not kind and spelt_as("game", data) in data:
            return _bare_position(data)
        if kind not in _READERS:
            raise Error(unknown("format", kind, _READERS))
    return _READERS[kind](path, text)  # Its format was written with escapes.


def _pack(path: str, game: str | None) -> str:
    text = read_text(path, packs.LARGEST)
    with within(path):
        data = packs.parse(text)
        game = game or data.get(spelt_as("game", data)) or _likeliest_game(data)
        standard = load(game)
        pack = packs.from_parsed(data, standard.pack_type, standard.package)
        standard.variant(pack=pack)
        # Nothing reads a scenario until it is played, so each of the user's own is set up.
        built_in = getattr(standard.pack, "scenarios", {})
        for name, scenario in getattr(pack, "scenarios", {}).items():
            if scenario != built_in.get(name):
                with within(f"At scenarios.{name}"):
                    for players in scenario.players:
                        standard.variant(pack=pack, scenario=name, players=players).new_match(0)
    return f"a pack for {standard.title}"


def _workbook(path: str, game: str | None) -> str:
    from pbgames.core.components.workbook_reading import game_named_in

    if not (game := game or game_named_in(path)):
        raise Error(f"Which game is {path} for? Its sheet called about has gone, so give --game.")
    return f"a pack for {load(game, pack=path).title}"


def _design(path: str) -> str:
    design = designs.read(path)
    if not (design.head.mods or design.head.overrides):
        return f"a design of {designs.open_design(path).title}"
    about = f"a design of {load(design.head.game).title}, whose code has not been run"
    return ". ".join([about, *(line.removesuffix(".") for line in design.not_kept)])


def _likeliest_game(data: dict[str, Any]) -> str:
    sections = {fold(key) for key in data} - set(packs.Pack.__struct_fields__)
    keys = {game.id: game.pack_type.__struct_fields__ for game in working_games()}
    fits = [game for game in keys if sections <= set(keys[game])]
    if not fits:  # A section is misspelt, which the nearest game will point out.
        known = [(key, game) for game in keys for key in keys[game]]
        votes = Counter(game for key, game in known if get_close_matches(key, sections, 1, 0.8))
        fits = [game for game, found in votes.items() if found == max(votes.values())]
    if len(fits) != 1:
        raise Error('Which game is this pack for? Begin it with game = "...", or give --game.')
    return fits[0]


def _stand_ins(text: str) -> dict[str, Override]:
    """The standard rules, in place of the overrides that a file names."""
    named = []
    if found := _OVERRIDES.search(text):
        with contextlib.suppress(ValueError):  # The file's reader says what is wrong.
            named = json.loads(found[1])
    rules = [rule for rule in named if isinstance(rule, str)]
    return dict.fromkeys(rules, lambda standard, *args: standard(*args))


def _under_mods(path: str, text: str, kind: str, version: int) -> str | None:
    """Only a mod's code can say whether its fields and its steps are sound."""
    if not (found := _MODS.search(text)):
        return None
    documents.read(path, f"pbgames {kind}", version)
    names = series(re.findall(r'"(.*?)"', found[1]))
    return f"a {kind} that can be checked no further without the mods it names: {names}"


def _match(path: str, text: str) -> str:
    if about := _under_mods(path, text, "match", saves.VERSION):
        return about
    match = open_match(path, _stand_ins(text))
    about = f"a match of {match.game.title} with {count(len(match.root.walk()) - 1, 'step')}"
    if match.game.overrides:
        return f"{about}, which needs its overrides to be opened"
    changed = count(len(match.differences), "step")
    return f"{about}; the rules now differ at {changed}" if match.differences else about


def _position(path: str, text: str) -> str:
    if about := _under_mods(path, text, "position", position_files.VERSION):
        return about
    state = open_position(path, _stand_ins(text))
    return f"a position of {state.game.title}, {state.standing()}"


def _bare_position(data: dict[str, Any]) -> str:
    """`state.to_dict()` holds no options, so each number of players and each scenario is tried."""
    game = load(data[spelt_as("game", data)])
    described = game.options.describe()
    counts = [game.options.players, *(n for n in range(1, 7) if n in described["players"].choices)]
    scenarios = [{"scenario": name} for name in getattr(game.pack, "scenarios", ())]
    problems: dict[str, None] = {}
    for more, players in itertools.product([{}, *scenarios], counts):
        try:
            state = game.variant(players=players, **more).state_from_dict(data)
            return f"a position of {game.title}, {state.standing()}"
        except Error as error:
            problems.update({} if more else {str(error): None})
    # A wrong number of players has much the same message each time. The fault's stands out.
    starts = [problem[:20] for problem in problems]
    found = min(problems, key=lambda problem: starts.count(problem[:20]))
    raise Error(f"{found} This is under the standard options: state.save() would store its own.")


def _playtest(path: str, _: object) -> str:
    from pbgames.playtest import records

    return f"a playtest of {count(len(records.read(path).runs[0].rows), 'game')}"


def _review(path: str, _: object) -> str:
    from pbgames.playtest import open_review

    return f"a review with {count(len(open_review(path).findings), 'finding')}"


def _bot(path: str, _: object) -> str:
    return f"a bot with {count(len(open_bot(path).weights), 'weight')}"


def _course(path: str, text: str) -> str:
    """It runs no code of the file's, so an exercise that has some is only read."""
    file = CourseFile.read(path)
    about = f"a course of {count(len(file.exercises), 'exercise')}"
    if file.code or any(variant.mods or variant.overrides for variant in file.variants):
        return f"{about}, which can be checked no further without running code"
    for exercise in open_course(path).values():
        with within(path):
            attempts.check(exercise)
    return about


def _campaign(path: str, _: object) -> str:
    from pbgames.living_planet import Campaign

    return f"a campaign with {count(len(Campaign(path).results), 'result')}"


def _scenario(path: str, text: str) -> str:
    from pbgames.living_planet.components.sags import blueprint

    if about := _under_mods(path, text, "scenario", blueprint.VERSION):
        return about
    return f"the SAGS scenario {blueprint.Blueprint.open(path).code}"


_READERS: dict[str, Callable[[str, str], str]] = {
    saves.FORMAT: _match,
    position_files.FORMAT: _position,
    "pbgames playtest": _playtest,
    "pbgames review": _review,
    "pbgames bot": _bot,
    "pbgames course": _course,
    "pbgames campaign": _campaign,
    "pbgames scenario": _scenario,
}

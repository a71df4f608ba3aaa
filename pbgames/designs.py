"""Opening a design, and comparing two."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

import msgspec

from pbgames import catalogue
from pbgames.core.data.files import FilePath
from pbgames.core.designs import code, comparing, design
from pbgames.core.designs.comparing import Diff
from pbgames.core.designs.design import OVERRIDES, Design, file_of_mod
from pbgames.core.errors import Error, within
from pbgames.core.matches.headers import NOT_OPTIONS, Code
from pbgames.core.mods.in_force import Mods, listed
from pbgames.core.play.game import Game
from pbgames.core.rulebook.hooks import Override
from pbgames.core.words import series


class HoldsCode(Error):
    """A design was opened without leave to run its code."""


def open_design(
    folder: FilePath,
    run_code: bool = False,
    *,
    overrides: Mapping[str, Override] | None = None,
    mods: Mods = None,
) -> Game:
    """The variant that `game.save` wrote. Its mods and overrides are run only with `run_code`.

    Any that you pass take the place of the design's own, and stand in for those that it lacks.
    """
    found = read(folder)
    given = Code(overrides, mods).named(found.head.overrides, found.head.mods)
    supplied = {*(given.overrides or ()), *(mod.id for mod in listed(given.mods))}
    coded = {**found.head.mods, **found.head.overrides}
    if missing := [name for name in coded if coded[name].not_kept and name not in supplied]:
        raise Error(
            f"{folder} lacks the source of {series(missing)}, so pass it with mods= or overrides=. "
            f"{coded[missing[0]].not_kept}"
        )
    needed = {file_of_mod(mod) for mod in found.head.mods if mod not in supplied}
    needed |= {OVERRIDES for rule in found.head.overrides if rule not in supplied}
    if needed and run_code is not True:
        raise HoldsCode(
            f"{folder} holds Python code, in {series(sorted(needed))}, which can do anything that "
            "you can. If you trust it, give open_design run_code=True, or a command --run-code."
        )
    with within(str(folder)):
        own = code_in({name: found.sources[name] for name in needed})
        return _game_of(found, own.joined(given))


def as_game(given: Game | FilePath) -> Game:
    """What a widget is given: a game, or the folder of a design that holds no code."""
    if isinstance(given, Game):
        return given
    if isinstance(given, str | os.PathLike) and given not in catalogue.games():
        return open_design(given)
    raise Error(f"Expected a game, as pbgames.load gives, or a design's folder, not {given!r}.")


def read(folder: FilePath) -> Design:
    return design.read(folder, catalogue._engine)


def designs_in(folder: Path) -> list[Path]:
    return sorted(file.parent for file in folder.glob(f"*/{design.HEAD}"))


def code_in(sources: Mapping[str, str]) -> Code:
    """Run a design's Python files."""
    files = {name: text for name, text in sources.items() if name != OVERRIDES}
    mods = [code.mod_in(text, Path(name).stem, name) for name, text in files.items()]
    has_overrides = OVERRIDES in sources
    return Code(code.overrides_in(sources[OVERRIDES], OVERRIDES) if has_overrides else {}, mods)


def _game_of(found: Design, written: Code) -> Game:
    head = found.head
    if reserved := NOT_OPTIONS & head.options.keys():
        raise Error(f"There is no option {min(reserved)!r}.")
    by_id, overrides = {mod.id: mod for mod in listed(written.mods)}, written.overrides
    mods = [by_id[mod] for mod in head.mods]
    game = catalogue.load(
        head.game, pack=found.pack, overrides=overrides, mods=mods, **head.options
    )
    game.name, game.notes = found.name, found.notes
    return game


def diff(old: Game | FilePath, new: Game | FilePath) -> Diff:
    """What differs, in words. Each is a game or a design's folder, whose code is not run."""
    one, other = (design.design_of(x) if isinstance(x, Game) else read(x) for x in (old, new))
    if one.head.game != other.head.game:
        raise Error(f"{one.head.game} and {other.head.game} are not variants of one game.")
    kind = type(old) if isinstance(old, Game) else catalogue._engine(one.head.game)
    usual = {name: option.default for name, option in kind.options_type.describe().items()}
    return comparing.between(one, other, json.loads(msgspec.json.encode(usual)))

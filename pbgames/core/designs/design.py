"""A design as data, from a game or from a folder. Nothing here runs a folder's code."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import msgspec

from pbgames.core.data import documents
from pbgames.core.data.files import MEGABYTE, FilePath, as_path, read_text, write_bytes, write_text
from pbgames.core.data.records import Record, checked
from pbgames.core.designs import code, pack_differences
from pbgames.core.errors import Error, within
from pbgames.core.mods.mod import Mod
from pbgames.core.rulebook import packs
from pbgames.core.rulebook.drafts import plain_pack

if TYPE_CHECKING:
    from pbgames.core.play.game import Game

FORMAT = "pbgames design"
VERSION = 1
HEAD, PACK, NOTES, OVERRIDES = "design.json", "pack.toml", "notes.md", "overrides.py"
PREVIOUS = "previous"  # The folder in which a save leaves the design that it replaces.
_LARGEST = 2 * MEGABYTE  # Of each file.
_ModId = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9-]*$")]


class Coded(Record, frozen=True, omit_defaults=True):
    """A mod or an override: its rules in words, and why its source is missing, if it is."""

    rules: dict[str, str]
    not_kept: str = ""


class Head(Record, frozen=True, omit_defaults=True, kw_only=True):
    game: str
    options: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    mods: dict[_ModId, Coded] = {}  # noqa: RUF012
    overrides: dict[str, Coded] = {}  # noqa: RUF012
    removed: list[tuple[str, ...]] = []  # noqa: RUF012
    order: list[tuple[tuple[str, ...], tuple[str, ...]]] = []  # noqa: RUF012


class Design(NamedTuple):
    """`pack` is the whole of it. `sources` has the text of each Python file, by its name."""

    name: str
    notes: str
    head: Head
    pack: dict[str, Any]
    sources: dict[str, str]

    @property
    def not_kept(self) -> list[str]:
        parts = {"mod": self.head.mods, "override of": self.head.overrides}
        return [
            f"The source of the {kind} {name} is not kept. {coded.not_kept}"
            for kind, named in parts.items()
            for name, coded in named.items()
            if coded.not_kept
        ]


def file_of_mod(mod_id: str) -> str:
    return f"mods/{mod_id}.py"


def is_design(path: object) -> bool:
    return (
        isinstance(path, str | Path) and "\0" not in str(path) and (as_path(path) / HEAD).is_file()
    )


def design_of(game: Game) -> Design:
    sources: dict[str, str] = {}
    kept: dict[str, Any] = {}
    mods, overrides = {}, {}
    for mod in game.mods:
        rules = _in_words(mod)
        try:
            sources[file_of_mod(mod.id)] = code.source_of_mod(mod)
            mods[mod.id] = Coded(rules)
        except Error as error:
            mods[mod.id] = Coded(rules, str(error))
    for rule, override in game._own_overrides.items():
        rules = {rule: f"{game.rules[rule].title}: {game.rules[rule].text}"}
        try:
            sources[OVERRIDES] = code.source_of_overrides({**kept, rule: override})
            overrides[rule], kept[rule] = Coded(rules), override
        except Error as error:
            overrides[rule] = Coded(rules, str(error))
    options = json.loads(msgspec.json.encode(game.options.to_dict()))
    head = Head(game=game.id, options=options, mods=mods, overrides=overrides)
    return Design(game.name, game.notes, head, plain_pack(game._own_pack), sources)


def _in_words(mod: Mod) -> dict[str, str]:
    words = {}
    for kind, name, title, details, _ in mod._components.values():
        facts = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in details.items())
        if facts:
            words[f"{kind} {name}"] = f"{title}: {kind.capitalize()} ({facts})."
    for key, rule in mod._rules.items():
        words[key] = f"{rule.rule.title}: {rule.text}"
    return words


def write(game: Game, path: FilePath, notes: str | None) -> None:
    import tomlkit

    folder, design = as_path(path), design_of(game)
    if notes is not None and not isinstance(notes, str):
        raise Error(f"notes must be text, not {notes!r:.60}.")
    changed, removed, order = pack_differences.between(_standard_pack(type(game)), design.pack)
    head = msgspec.to_builtins(msgspec.structs.replace(design.head, removed=removed, order=order))
    files = dict(design.sources)
    if changed:
        files[PACK] = tomlkit.dumps({"game": game.id, **changed})
    if notes is not None or not (folder / NOTES).exists():
        files[NOTES] = ((design.notes if notes is None else notes).rstrip() + "\n").lstrip("\n")
    whole = {"format": FORMAT, "version": VERSION, **head}
    files[HEAD] = json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    there = _head_in(folder) if is_design(folder) else None
    if there and there.game != game.id:
        raise Error(f"{folder} holds a design of {there.game}. Name another folder.")
    _replace_files(folder, _files_of(there) if there else [], files)
    for line in design.not_kept:
        logging.getLogger("pbgames").warning("%s: %s", path, line)


def _replace_files(folder: Path, former: list[str], files: dict[str, str]) -> None:
    """Files of the user's own in a design's folder are left alone."""
    try:
        taken = [name for name in files if name not in former and (folder / name).exists()]
        if taken := [name for name in taken if not (name == NOTES and former)]:
            raise Error(f"{folder / taken[0]} is no part of a design. Name another folder.")
        if former:
            _set_aside(folder, [*former, NOTES], files)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_text(folder / name, text)
        for name in {*former} - {*files}:
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot save a design in {folder}: {error.strerror}.") from None


def _set_aside(folder: Path, names: list[str], coming: dict[str, str]) -> None:
    """Someone may have edited these files by hand. A save that changes nothing keeps the last."""
    there = {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}
    after = {name: text.encode() for name, text in coming.items()}
    if there == {NOTES: there.get(NOTES), **after}:
        return
    aside = folder / PREVIOUS
    for name in _files_of(_head_in(aside)) if is_design(aside) else ():
        (aside / name).unlink(missing_ok=True)
    for name, content in there.items():
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        write_bytes(aside / name, content)


def _files_of(head: Head) -> list[str]:
    return [HEAD, PACK, *_source_files(head)]


def _source_files(head: Head) -> list[str]:
    mods = [file_of_mod(mod) for mod, coded in head.mods.items() if not coded.not_kept]
    return mods + [OVERRIDES] * any(not coded.not_kept for coded in head.overrides.values())


def _head_in(folder: Path) -> Head:
    data = documents.read(folder / HEAD, FORMAT, VERSION, _LARGEST)
    with within(str(folder / HEAD)):
        return checked(data, Head)


def read(path: FilePath, engine: Callable[[str], type[Game]]) -> Design:
    folder = as_path(path)
    folder = folder.parent if folder.name == HEAD else folder
    if not is_design(folder):
        raise Error(f"{path} is not a design: that is a folder with a file {HEAD} in it.")
    head, changed = _head_in(folder), {}
    if (folder / PACK).exists():
        text = read_text(folder / PACK, packs.LARGEST)
        with within(str(folder / PACK)):
            changed = packs.parse(text)
    with within(str(folder / HEAD)):
        kind = engine(head.game)
    differences = pack_differences.Differences(changed, head.removed, head.order)
    # A whole pack, put there by hand, stands as it is.
    is_whole = changed.get("complete") is True
    pack = changed if is_whole else pack_differences.applied(_standard_pack(kind), differences)
    if kind.package:
        with within(str(folder / PACK)):
            pack = plain_pack(packs.from_parsed(pack, kind.pack_type, kind.package))
    notes = read_text(folder / NOTES, _LARGEST).strip() if (folder / NOTES).exists() else ""
    sources = {name: read_text(folder / name, _LARGEST) for name in _source_files(head)}
    head = msgspec.structs.replace(head, game=kind.id)
    return Design(folder.resolve().name, notes, head, pack, sources)


def _standard_pack(kind: type[Game]) -> dict[str, Any]:
    if not kind.package:
        return dict(plain_pack(packs.empty_pack(None, kind.id)))
    return dict(plain_pack(packs.load_pack(None, kind.pack_type, kind.package)))

"""A pack that is being edited: its history, whether it makes a game, and whose each entry is."""

import contextlib
import copy
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pbgames import Error, Game
from pbgames.core.components import outline
from pbgames.core.data import documents
from pbgames.core.data.diffs import part_at
from pbgames.core.data.files import write_text
from pbgames.core.rulebook.drafts import edit_pack, plain_pack
from pbwidgets.boards.edits import Data

_FORMAT, _VERSION = "pbgames unfinished pack", 1
Place = tuple[str, ...]


class Version(NamedTuple):
    """`game` is the latest that the edits have made. `problem` says why this pack makes none.

    The entries that are `vouched` for have a basis that the user chose, which an edit leaves alone.
    """

    pack: Data
    game: Game
    problem: str = ""
    vouched: frozenset[Place] = frozenset()


class Drafting:
    """An edit may leave the pack unsound, since a new room needs a door before it is a ship."""

    def __init__(self, game: Game) -> None:
        self.given = game
        self._versions = [Version(dict(edit_pack(game)), game)]
        self._undone: list[Version] = []
        self._sections = outline.sections(game.pack_type, game.package)

    @property
    def now(self) -> Version:
        return self._versions[-1]

    @property
    def first(self) -> Data:
        return self._versions[0].pack

    @property
    def can_undo(self) -> bool:
        return len(self._versions) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._versions.pop())

    def redo(self) -> None:
        if self._undone:
            self._versions.append(self._undone.pop())

    def change(self, edit: Callable[[Data], None]) -> bool:
        """Whether this has made one of the game's own entries a stand-in."""
        before = self.now
        pack = copy.deepcopy(before.pack)
        edit(pack)
        pack, vouched, has_marked = plain_pack(pack), set(before.vouched), False
        for place in self._places(pack):
            old, new = part_at(before.pack, place), part_at(pack, place)
            first = part_at(self.first, place)
            if new == old or not old or not first:
                continue
            if new == first:
                vouched.discard(place)
            elif new.get("basis") != old.get("basis"):
                vouched.add(place)
            elif "basis" in new and place not in vouched:
                is_as_it_was = {**new, "basis": first["basis"]} == first
                new["basis"] = first["basis"] if is_as_it_was else "stand-in"
                has_marked |= new["basis"] == "stand-in" != old["basis"]
        if pack != before.pack:
            self._take(pack, frozenset(vouched))
        return has_marked

    def _places(self, pack: Data) -> Iterator[Place]:
        for name, section in self._sections.items():
            if section.key:
                yield from ((name, key) for key in pack.get(name, ()))
            elif isinstance(pack.get(name), dict):
                yield (name,)

    def _take(self, pack: Data, vouched: frozenset[Place]) -> None:
        try:
            game, problem = self.given.variant(pack=pack), ""
            game.new_match(0)
        except Error as error:
            game, problem = self.now.game, str(error).removeprefix("The pack: ")
        # Most sections are as they were, and the versions share those.
        former = self.now.pack
        pack = {key: former[key] if former.get(key) == part else part for key, part in pack.items()}
        self._versions.append(Version(pack, game, problem, vouched))
        self._undone.clear()

    def with_mods(self) -> Data:
        """The pack as it would be played."""
        pack: Data = plain_pack(self.now.pack)
        game: Any = self.given
        if game.mods:
            with contextlib.suppress(Error, LookupError):
                game._in_force.add_components(pack, game._component_kinds)
        return dict(plain_pack(pack))

    def changed_places(self) -> list[Place]:
        places = dict.fromkeys([*self._places(self.now.pack), *self._places(self.first)])
        return [p for p in places if part_at(self.now.pack, p) != part_at(self.first, p)]

    def save(self, path: Path) -> None:
        """It may not be a sound pack yet, so it has a format of its own."""
        data = {"vouched": sorted(self.now.vouched), "pack": self.now.pack}
        write_text(path, documents.lay_out(_FORMAT, _VERSION, data, opened="pack"))

    def resume(self, path: Path) -> None:
        data = documents.read(path, _FORMAT, _VERSION)
        self._take(data["pack"], frozenset(map(tuple, data["vouched"])))

    def open(self, path: Path) -> None:
        self._take(plain_pack(self.given.variant(pack=path)._own_pack), frozenset())

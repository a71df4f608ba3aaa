"""Choosing the rules for a table or an exercise, from what is in the class's folder."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

import pbgames
from pbgames import Game, Match, State
from pbgames.classroom.shelves import Shelves
from pbgames.core.mods.in_force import listed
from pbgames.designs import designs_in
from pbgames.opening import open_file
from pbwidgets.table.parts import Guard, offer, set_visible
from pbwidgets.table.setup import RulesForm, field_row

_FILES = "Any pack, position or match in the class's folder is listed here."


class VariantForm(RulesForm):
    """`start` is the position to begin from, if a saved one is chosen."""

    def __init__(
        self, shelves: Shelves, guard: Guard, go: str, pressed: Callable[[], None]
    ) -> None:
        super().__init__(guard, go, pressed)
        self.start: State | None = None
        self._shelves, self._folder = shelves, shelves.folder
        self._designs = designs_in(self._folder)
        self._files = w.Dropdown()
        self._quiet.observe(self._files, guard(self._open))
        self._mods = {mod: w.Checkbox(indent=False) for mod in listed(shelves.code.mods)}
        self._overrides = w.Checkbox(indent=False)
        overrides = field_row("Overrides", ", ".join(shelves.code.overrides or ()), self._overrides)
        set_visible(overrides, bool(shelves.code.overrides))
        mods = [field_row("Mod", mod.id, box) for mod, box in self._mods.items()]
        self.widget.children += (field_row("From a file", _FILES, self._files), *mods, overrides)

    def show(self) -> None:
        shelves = self._shelves
        files = [(path.name, str(path)) for path in shelves.variants()]
        with self._quiet:
            offer(self._files, [("none", ""), *files])
        if not self._games.options:
            is_a_game = shelves.chosen in shelves.games
            self.offer(pbgames.load(shelves.chosen if is_a_game else next(iter(shelves.games))))
        if self._designs != (designs := designs_in(self._folder)):
            self._designs = designs
            self.offer(self._game)

    def rules(self) -> Game:
        mods = [mod for mod, box in self._mods.items() if box.value]
        overrides = self._shelves.code.overrides if self._overrides.value else None
        game = super().rules()
        return game.variant(mods=mods, overrides=overrides) if mods or overrides else game

    def _switch_game(self, _: object) -> None:
        self._forget_file()
        super()._switch_game(_)

    def _forget_file(self) -> None:
        self.start = None
        with self._quiet:
            self._files.value = ""

    def _open(self, name: str) -> None:
        self.start = None
        try:
            if name.endswith(".json"):
                opened = open_file(Path(name), self._shelves.code)
                self.start = opened.state if isinstance(opened, Match) else opened
                self.offer(self.start.game)
            else:
                self.offer(pbgames.load(self._game.id, pack=name or None))
        except pbgames.Error:
            self._forget_file()
            self.offer(pbgames.load(self._game.id))
            raise

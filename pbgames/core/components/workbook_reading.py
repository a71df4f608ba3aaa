"""Reading a pack from a spreadsheet as people save it. An error names the sheet and the cell."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, TypeVar

from pbgames.core.components import cells, outline, workbooks
from pbgames.core.components.outline import Section, Slot
from pbgames.core.components.workbooks import ID, SETTING, SETTINGS, VALUE, heading
from pbgames.core.data.diffs import Path, part_at, set_part
from pbgames.core.data.documents import check_version
from pbgames.core.data.files import FilePath
from pbgames.core.data.sheets import Cell, Grid, Line, key_of, lines_under_header, read_workbook
from pbgames.core.data.spelling import fold, spelt_as, tidied
from pbgames.core.errors import Error, unknown, within
from pbgames.core.rulebook import packs
from pbgames.core.rulebook.drafts import plain_pack

if TYPE_CHECKING:
    from pbgames.core.play.game import Game

T = TypeVar("T")
_MOST_SUSPECTS = 30
_REMARKS = ("note", "notes", "comment", "comments", workbooks.HELP)


def game_named_in(path: FilePath) -> str | None:
    return _about(read_workbook(path, packs.LARGEST)).get("game")


def made_from(path: FilePath, engine: type[Game], make: Callable[[dict[str, Any]], T]) -> T:
    """`make` is given the pack's data. If it objects, the cell to blame is looked for."""
    sheets = read_workbook(path, packs.LARGEST)
    with within(str(path)):
        reader = _Reader(engine)
        reader.read(sheets)
        try:
            return make(reader.data)
        except Error as error:
            problem = str(error).removeprefix("The pack: ")
    make(reader.standard)  # The fault may be an option's, and not the file's.
    raise Error(f"{path}: {reader.blame(problem, make)}{problem}")


def _about(sheets: dict[str, Grid]) -> dict[str, str]:
    grid = next((grid for name, grid in sheets.items() if fold(name) == workbooks.ABOUT), {})
    pairs = (list(row.values()) for row in grid.values() if len(row) == 2)
    return {fold(name.text): value.text for name, value in pairs}


class _Reader:
    """A sheet that is missing leaves its section as the game has it."""

    def __init__(self, engine: type[Game]) -> None:
        self._game = engine.id
        self._sections = outline.sections(engine.pack_type, engine.package)
        self.standard = plain_pack(packs.load_pack(None, engine.pack_type, engine.package))
        self.data: dict[str, Any] = copy.deepcopy(self.standard)
        self._places: dict[Path, str] = {}

    def read(self, sheets: dict[str, Grid]) -> None:
        about = _about(sheets)
        if spelt_as(game := about.get("game", self._game), [self._game]) != self._game:
            raise Error(f"This pack is for {game!r}, not {self._game!r}.")
        version = about.get("version", "1")
        check_version(int(version) if version.isdecimal() else version, packs.VERSION, "pack")
        known = [*(name for name, section in self._sections.items() if section.key), SETTINGS]
        if not any(key_of(name) in known for name in sheets):
            raise Error(f"It has none of this game's sheets: {', '.join(known)}.")
        for name, grid in sheets.items():
            if key_of(name) == SETTINGS:
                self._read_settings(name, grid)
            elif key_of(name) in known:
                self._read_components(name, grid, self._sections[key_of(name)])
            elif _is_meant_for_us(name, grid, known):
                raise Error(f"{unknown('sheet', name, known)} To have it ignored, begin it with #.")

    def _read_components(self, name: str, grid: Grid, section: Section) -> None:
        columns = {key_of(heading(slot.path)) for slot in outline.every_slot(section.entry)}
        entries: dict[str, Any] = {}
        self._places[section.name,] = f"Sheet {name}"
        for line in lines_under_header(name, grid, [ID, *sorted(columns)], _REMARKS):
            if not (key := line.pop(ID)).text:
                raise Error(f"{key.place}: This row needs an id.")
            if fold(key.text) in map(fold, entries):
                raise Error(f"{key.place}: The id {key.text!r} is used twice.")
            own = spelt_as(key.text, self.standard.get(section.name, ()))
            self._places[section.name, own] = key.place
            entries[own] = self._entry(section, line, (section.name, own))
        self.data[section.name] = entries

    def _entry(self, section: Section, line: Line, place: Path) -> dict[str, Any]:
        entry: dict[str, Any] = {}
        nowhere = Cell("", self._places[place])
        for slot in outline.slots(section.entry, None):
            if slot.picks:  # It says which other columns apply.
                self._fill(entry, slot, line.get(key_of(heading(slot.path)), nowhere), place)
        for slot in outline.slots(section.entry, copy.deepcopy(entry)):
            self._fill(entry, slot, line.pop(key_of(heading(slot.path)), nowhere), place)
        for column, cell in line.items():
            if cell.text:
                raise Error(f"{cell.place}: This kind of component has no {column}. Empty it.")
        return entry

    def _read_settings(self, name: str, grid: Grid) -> None:
        slots = {
            key_of(heading(slot.path)): slot
            for key, section in self._sections.items()
            if not section.key
            for slot in outline.slots(section.entry, self.standard.get(key), (key,))
        }
        for line in lines_under_header(name, grid, [SETTING, VALUE], _REMARKS, needed=2):
            setting = line[SETTING]
            if not (slot := slots.get(key_of(setting.text))):
                known = [heading(slot.path) for slot in slots.values()]
                raise Error(f"{setting.place}: {unknown('setting', setting.text, known)}")
            if slot.path in self._places:
                raise Error(f"{setting.place}: The setting {setting.text} is given twice.")
            self._fill(self.data, slot, line[VALUE], ())

    def _fill(self, data: dict[str, Any], slot: Slot, cell: Cell, under: Path) -> None:
        self._places[*under, *slot.path] = cell.place
        with within(cell.place):
            if not cell.text and slot.path[-1] == "basis":
                cell = cell._replace(text="stand-in")  # Nobody has vouched for it.
            if not cell.text and slot.is_required:
                raise Error(f"{heading(slot.path)} is needed: {cells.describe(slot.shape)}.")
            value = tidied(cells.value_of(cell.text, slot.shape)) if cell.text else slot.default
        set_part(data, slot.path, value)

    def blame(self, problem: str, make: Callable[[dict[str, Any]], object]) -> str:
        """The cell that the problem names, or else the change without which it goes away."""
        if named := re.match(r"At (\S+):", problem):
            steps = fold(re.sub(r"\[\d+\]", "", named[1])).split(".")
            places = {fold(heading(path)): place for path, place in self._places.items()}
            for length in range(len(steps), 1, -1):
                if place := places.get(".".join(steps[:length])):
                    return f"{place}: "
        words = set(re.findall(r"[\w-]+", fold(problem)))
        suspects = sorted(self._changes(), key=lambda path: -len(words & {*map(str, path)}))
        for path in suspects[:_MOST_SUSPECTS]:
            trial = copy.deepcopy(self.data)
            set_part(trial, path, part_at(self.standard, path))
            try:
                make(trial)
            except Error as error:
                if str(error).endswith(problem):
                    continue
            return f"{self._places.get(path) or self._places[path[:1]]}: "
        return ""

    def _changes(self) -> Iterator[Path]:
        """Each cell that differs from the game's own, and each row that is new or has gone."""
        for path in self._places:
            is_row = len(path) == 2 and self._sections[str(path[0])].key
            was, now = part_at(self.standard, path), part_at(self.data, path)
            if len(path) == 1 and isinstance(was, dict):
                yield from ((*path, key) for key in was if key not in now)
            elif (is_row and was is None) or (
                not is_row and was != now and part_at(self.standard, path[:2]) is not None
            ):
                yield path


def _is_meant_for_us(name: str, grid: Grid, known: Collection[str]) -> bool:
    """A sheet of a designer's own sums is left alone, but a renamed sheet of cards is not."""
    if name.startswith("#") or fold(name) in (workbooks.ABOUT, workbooks.CHOICES):
        return False
    has_header = any({ID, "basis"} <= {fold(c.text) for c in row.values()} for row in grid.values())
    return has_header or bool(get_close_matches(key_of(name), known, cutoff=0.8))

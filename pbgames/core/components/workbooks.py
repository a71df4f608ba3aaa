"""Writing a pack as a spreadsheet: a sheet for each kind of component, and one of settings."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.exceptions import IllegalCharacterError
from openpyxl.worksheet.datavalidation import DataValidation

from pbgames.core.components import cells, outline
from pbgames.core.components.outline import Section, Slot
from pbgames.core.data.diffs import Path, part_at
from pbgames.core.data.files import FilePath, write_bytes
from pbgames.core.errors import Error
from pbgames.core.rulebook.drafts import plain_pack
from pbgames.core.rulebook.packs import VERSION
from pbgames.core.words import capital

if TYPE_CHECKING:
    from pbgames.core.play.game import Game

ABOUT, SETTINGS, CHOICES = "about", "settings", "choices"
ID, SETTING, VALUE, HELP = "id", "setting", "value", "help"
_HEADER_ROW = 3
_SPARE_ROWS = 200  # So many new rows get the lists of choices too.
_ADVICE = (
    "Each sheet is one kind of component, with a row for each. Add, change or delete rows.",
    f"An empty cell means the usual value. Type {cells.NOTHING} for an empty list.",
    "You may reorder columns, and add one called notes, or any whose heading begins with #.",
    "Set a row's basis to stand-in if you invent it, or to book if you copy it from your own box.",
    "Check this file with: pbgames check FILE",
)


def heading(path: Path) -> str:
    """A component may have a key called id, besides the id that it goes by."""
    return "its_id" if path == (ID,) else ".".join(map(str, path))


def write(game: Game, path: FilePath) -> None:
    book, data = _Book(), plain_pack(game._own_pack)
    sections = outline.sections(game.pack_type, game.package).values()
    try:
        book.add_about(game)
        for section in sections:
            if section.key:
                book.add_components(section, data.get(section.name, {}))
        book.add_settings([section for section in sections if not section.key], data)
    except IllegalCharacterError:
        raise Error("The pack has a control character, which no spreadsheet can hold.") from None
    write_bytes(path, book.finished())


class _Book:
    def __init__(self) -> None:
        self._book = Workbook()
        self._book.remove(self._book.worksheets[0])
        self._choices = self._book.create_sheet(CHOICES)
        self._lists: dict[str, str] = {}

    def finished(self) -> bytes:
        self._book.move_sheet(CHOICES, len(self._book.worksheets) - 1)
        self._choices.sheet_state = "hidden"
        file = io.BytesIO()
        self._book.save(file)
        return file.getvalue()

    def add_about(self, game: Game) -> None:
        sheet = self._book.create_sheet(ABOUT)
        rows: list[list[object]] = [[f"The components of {game.title}"]]
        rows += [["game", game.id], ["version", VERSION], []]
        rows += [[line] for line in _ADVICE]
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                _put(sheet.cell(number, column), value).alignment = Alignment(horizontal="left")
        sheet["A1"].font = Font(bold=True, size=14)

    def add_components(self, section: Section, entries: dict[str, Any]) -> None:
        columns: dict[Path, list[Slot]] = {}
        for slot in outline.every_slot(section.entry):
            columns.setdefault(slot.path, []).append(slot)
        paths = sorted(columns, key=lambda path: (path != ("name",), path == ("basis",)))
        helps = ["Its own short name", *(_help(section, columns[path]) for path in paths)]
        about = f"{section.title}. {section.about}"
        sheet = self._sheet(section.name, about, [ID, *map(heading, paths)], helps)
        for row, (key, entry) in enumerate(entries.items(), _HEADER_ROW + 1):
            _put(sheet.cell(row, 1), int(key) if key.isdecimal() else key)
            for slot in outline.slots(section.entry, entry):
                _put(sheet.cell(row, paths.index(slot.path) + 2), _shown(entry, slot))
        rows = _HEADER_ROW + 1, _HEADER_ROW + len(entries) + _SPARE_ROWS
        for column, path in enumerate(paths, 2):
            letter = get_column_letter(column)
            self._offer(sheet, f"{letter}{rows[0]}:{letter}{rows[1]}", columns[path])
        _fit(sheet)

    def add_settings(self, sections: Sequence[Section], data: dict[str, Any]) -> None:
        sheet = self._sheet(SETTINGS, "The game's other numbers.", [SETTING, VALUE, HELP], [])
        row = _HEADER_ROW
        for section in sections:
            own = outline.slots(section.entry, data.get(section.name), (section.name,))
            for index, slot in enumerate(own):
                row += 1
                about = _help(section, [slot._replace(path=slot.path[1:])])
                about = about if index else f"{about} {section.about}"
                for column, value in enumerate((heading(slot.path), _shown(data, slot), about), 1):
                    _put(sheet.cell(row, column), value)
                self._offer(sheet, f"B{row}", [slot])
        _fit(sheet)

    def _sheet(self, name: str, about: str, headings: list[str], helps: list[str]) -> Any:
        sheet = self._book.create_sheet(name)
        _put(sheet.cell(1, 1), about).alignment = Alignment(wrap_text=False)
        for column, text in enumerate(helps, 1):
            _put(sheet.cell(2, column), text).font = Font(size=9, color="555555")
        for column, text in enumerate(headings, 1):
            cell = _put(sheet.cell(_HEADER_ROW, column), text)
            cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", "27335A")
        sheet.row_dimensions[2].height = 62 if helps else None
        sheet.freeze_panes = sheet.cell(_HEADER_ROW + 1, 2).coordinate
        return sheet

    def _offer(self, sheet: Any, place: str, slots: Sequence[Slot]) -> None:
        listed = [cells.choices(slot.shape) for slot in slots]
        if not all(listed):
            return
        choices = list(dict.fromkeys(choice for each in listed for choice in each))
        if repr(choices) not in self._lists:
            column = len(self._lists) + 1
            for row, choice in enumerate(choices, 1):
                _put(self._choices.cell(row, column), choice)
            letter = get_column_letter(column)
            self._lists[repr(choices)] = f"{CHOICES}!${letter}$1:${letter}${len(choices)}"
        rule = DataValidation("list", self._lists[repr(choices)], allow_blank=True)
        rule.add(place)
        sheet.add_data_validation(rule)


def _shown(data: Any, slot: Slot) -> Any:
    value = part_at(data, slot.path)
    if value is None or (value == slot.default and value in ([], {}, "")):
        return None
    return value if isinstance(value, int | float) else cells.text_of(value, slot.shape)


def _help(section: Section, slots: Sequence[Slot]) -> str:
    kinds = " or ".join(dict.fromkeys(cells.describe(slot.shape) for slot in slots))
    note = section.notes.get(str(slots[0].path[0]), "") if slots[0].path else ""
    return f"{capital(kinds)}. {note}".strip()


def _put(cell: Any, value: Any) -> Any:
    cell.value = value
    cell.alignment = Alignment(vertical="top", wrap_text=True)
    if isinstance(value, str):
        # So that it is no formula, and becomes neither that nor a date when it is edited.
        cell.data_type, cell.number_format = "s", "@"
        cell.quotePrefix = value.startswith(("=", "+", "-", "@"))
    return cell


def _fit(sheet: Any) -> None:
    for column in sheet.iter_cols(min_row=_HEADER_ROW):
        lines = (line for cell in column for line in str(cell.value or "").splitlines())
        width = min(max(14, *map(len, lines)) + 2, 70)
        sheet.column_dimensions[column[0].column_letter].width = width

"""Spreadsheets: reading them as people save them, and writing CSV that is safe to open in one."""

import csv
import datetime
import io
import os
import re
import warnings
import zipfile
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from pbgames.core.data.files import MEGABYTE, FilePath, read_bytes, read_text
from pbgames.core.data.spelling import fold
from pbgames.core.errors import Error, unknown
from pbgames.core.words import series

_FORMULA = ("=", "+", "-", "@")
_LARGEST_UNPACKED = 30 * MEGABYTE
_ROWS_ABOVE_HEADER = 30


class Cell(NamedTuple):
    """`place` is for messages. A cell with a `problem` is an error only if it is needed."""

    text: str
    place: str
    problem: str = ""


Grid: TypeAlias = dict[int, dict[int, Cell]]  # The cells that are not empty, by row and column.
Line: TypeAlias = dict[str, Cell]  # One row, by heading.


def is_workbook(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and str(path).lower().endswith(".xlsx")


def key_of(heading: str) -> str:
    """What the spellings of one heading have in common."""
    return re.sub(r"[\s._:-]+", "_", fold(heading)).strip("_")


def read_workbook(path: FilePath, largest: int) -> dict[str, Grid]:
    import openpyxl

    file = io.BytesIO(read_bytes(path, largest))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > _LARGEST_UNPACKED:
            raise Error(f"{path} is too large: unpacked, it is over 30 MB.")
        with warnings.catch_warnings(action="ignore"):  # Of Excel's features that it passes over.
            values, formulas = (openpyxl.load_workbook(file, data_only=x) for x in (True, False))
    except Error:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Error(f"{path} is not a workbook that can be read. Save it again as .xlsx.") from None
    return {sheet.title: _grid(sheet, formulas[sheet.title]) for sheet in values.worksheets}


def _grid(sheet: Any, formulas: Any) -> Grid:
    # Only the cells that exist: one stray format can make a sheet a million rows long.
    sources = dict(sheet._cells)
    for merged in sheet.merged_cells.ranges:
        for row in range(merged.min_row, merged.max_row + 1):
            sources[row, merged.min_col] = merged.start_cell
    grid: Grid = {}
    for (row, column), source in sorted(sources.items()):
        value, problem = source.value, ""
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            problem = (
                "The spreadsheet has made this a date. Format the cell as text, and retype it."
            )
        elif source.data_type == "e":
            problem = f"Its formula gives {value}."
        elif value is None and source.data_type == "n" and formulas.cell(row, column).value:
            value, problem = "=", "Its formula has no result yet. Save the file from a spreadsheet."
        text = f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
        if text.strip():
            place = _place(sheet.title, row, column)
            grid.setdefault(row, {})[column] = Cell(text.strip(), place, problem)
    return grid


def read_csv(path: FilePath, largest: int) -> Grid:
    text = re.sub(r"\Asep=.\n", "\n", read_text(path, largest))

    def grid(delimiter: str) -> Grid:
        found: Grid = {}
        for row, texts in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter), 1):
            for column, each in enumerate(texts, 1):
                if each.strip():
                    cell = Cell(each.strip(), _place("", row, column))
                    found.setdefault(row, {})[column] = cell
        return found

    def words(found: Grid) -> int:
        """The header is a row of single words, and only the right delimiter parts them."""
        rows = list(found.values())[:_ROWS_ABOVE_HEADER]
        counts = (sum(c.text.replace(" ", "").isalpha() for c in row.values()) for row in rows)
        return next((number for number in counts if number > 1), 0)

    try:
        return max(map(grid, ",;\t"), key=words)
    except csv.Error as error:
        raise Error(f"{path} is not CSV that can be read: {error}.") from None


def _place(sheet: str, row: int, column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"Sheet {sheet}, cell {letters}{row}" if sheet else f"Cell {letters}{row}"


def lines_under_header(
    sheet: str, grid: Grid, known: Sequence[str], ignored: Container[str], needed: int = 1
) -> Iterator[Line]:
    """Each row, with a cell for each heading. The first `needed` of those `known` must be there."""

    def headings_in(row: int) -> set[str]:
        return {key_of(cell.text) for cell in grid[row].values()} & set(known)

    top = max(list(grid)[:_ROWS_ABOVE_HEADER], key=lambda row: len(headings_in(row)), default=0)
    if not top or not headings_in(top) or not headings_in(top) >= set(known[:needed]):
        where = f"Sheet {sheet}" if sheet else "It"
        raise Error(f"{where} needs a row of headings, with {series(known[: needed or 5])}.")
    columns: dict[str, int] = {}
    for column, cell in grid[top].items():
        if cell.text.startswith("#") or (name := key_of(cell.text)) in ignored:
            continue
        if name not in known:
            hint = "To have a column ignored, begin its heading with #."
            raise Error(f"{cell.place}: {unknown('column', cell.text, known)} {hint}")
        if columns.setdefault(name, column) != column:
            raise Error(f"{cell.place}: The column {cell.text} is there twice.")
    for row, own in grid.items():
        is_remark = next(iter(own.values())).text.startswith("#") and len(own) == 1
        if row <= top or is_remark or headings_in(row) == set(columns):
            continue
        for column in own.keys() - grid[top].keys():
            raise Error(f"{own[column].place}: This column has no heading.")
        line = {name: own.get(at, Cell("", _place(sheet, row, at))) for name, at in columns.items()}
        for cell in line.values():
            if cell.problem:
                raise Error(f"{cell.place}: {cell.problem}")
        if any(cell.text for cell in line.values()):
            yield line


def csv_of(lines: Sequence[Mapping[str, Any]]) -> str:
    names = list(dict.fromkeys(name for line in lines for name in line))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, names))
    writer.writerows([_inert(line.get(name)) for name in names] for line in lines)
    return text.getvalue()


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if not isinstance(cell, str):
        return cell
    cell = cell.replace("\r", " ")
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA) or cell.startswith("\t") else cell

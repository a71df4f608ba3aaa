"""A planet's printed board, from the rows of characters in a pack or in a notebook cell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pbgames.core.errors import Error, within
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.planet import Line, PlanetBoard
from pbgames.planet_unknown.components.planet_rules import RULE_BY_LETTER
from pbgames.planet_unknown.options import plain_id

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.pack import PlanetEntry

HOLE = "H"
SQUARES = ".~o" + "".join(RULE_BY_LETTER)
_AS_PRINTED = {ord(letter.swapcase()): letter for letter in HOLE + SQUARES}


def squeezed(text: str) -> str:
    """Without its blanks, which mean nothing in a row of squares or in a tile's name."""
    return "".join(text.split())


def split_rows(text: str) -> list[str]:
    """Rows typed as one string: side by side, or one to a line with any blanks between squares."""
    words, lines = text.split(), [line for line in map(squeezed, text.splitlines()) if line]
    side_by_side = len(set(map(len, words))) == 1 and len(words[0]) > 1
    return words if side_by_side or len(lines) < 2 else lines


def _tidy_rows(rows: Sequence[str]) -> list[str]:
    """No two kinds of printed square differ only in letter case, so either case will do."""
    return [squeezed(row).translate(_AS_PRINTED) for row in rows]


def new_planet(
    name: str,
    rows: str | Sequence[str],
    *,
    row_medals: Sequence[int] | None = None,
    column_medals: Sequence[int] | None = None,
) -> dict[str, Any]:
    """A pack that adds a planet: `load("planet-unknown", pack=it, planets=name)`.

    In `rows`: '#' no square, '.' land, '~' ice, 'o' a lifepod, 'H' a hole. '=' ring, 'x' core,
    'G' city, '!' toxic and '+' current each bring their rule. Unless medals are given, a line is
    worth 1 for up to 8 squares, 2 for up to 10, and 3 for more, as on the standard planet.
    """
    lines = split_rows(rows) if isinstance(rows, str) else rows
    if not isinstance(name, str) or not name.strip():
        raise Error(f"A planet needs a name, not {name!r}.")
    if not isinstance(lines, Sequence) or not lines or not all(isinstance(r, str) for r in lines):
        raise Error("A planet needs rows of characters: a list of them, or one string.")
    lines = _tidy_rows(lines)
    _check_rows(lines, len(lines), len(lines[0]))

    def medals(line: Sequence[str]) -> int:
        squares = sum(letter in SQUARES for letter in line)
        return (squares > 0) + (squares > 8) + (squares > 10)

    rules = dict.fromkeys(RULE_BY_LETTER[x] for x in "".join(lines) if x in RULE_BY_LETTER)
    entry = {
        "name": name,
        "complexity": 1 + len(rules),
        "rows": lines,
        "row_medals": row_medals or [medals(line) for line in lines],
        "column_medals": column_medals or [medals(line) for line in zip(*lines, strict=True)],
        "abilities": [{"ability": rule().tag} for rule in rules],
        "basis": "stand-in",
    }
    return {"planets": {plain_id(name): entry}}


def _check_rows(rows: Sequence[str], height: int, width: int) -> None:
    if max(height, width) > grid.SIZE:
        raise Error(f"A planet is at most {grid.SIZE} squares each way.")
    if len(rows) != height:
        raise Error(f"Its medals call for {height} rows of {width} characters, not {len(rows)}.")
    for number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise Error(f"Row {number} must have {width} characters, not {len(row)}.")
        if strange := set(row) - {"#", HOLE, *SQUARES}:
            allowed = " ".join(f"#{HOLE}{SQUARES}")
            raise Error(f"Row {number} has {min(strange)!r}. Use only {allowed}")
    if not grid.marked(rows, SQUARES):
        raise Error("A planet needs at least one square.")


def read_board(id: str, entry: PlanetEntry) -> PlanetBoard:
    rows, far = _tidy_rows(entry.rows), grid.SIZE - 1
    with within(f"planets.{id}"):
        _check_rows(rows, len(entry.row_medals), len(entry.column_medals))
    squares = grid.marked(rows, SQUARES)
    return PlanetBoard(
        id=id,
        name=entry.name,
        complexity=entry.complexity,
        abilities=entry.abilities,
        marks=tuple((x, mask) for x in (HOLE, *RULE_BY_LETTER) if (mask := grid.marked(rows, x))),
        squares=squares,
        ice=grid.marked(rows, "~"),
        edge=_edge(rows, squares),
        lifepods=grid.marked(rows, "o@"),
        rows=tuple(
            Line(str(r + 1), squares & grid.box(r, 0, r, far), medals)
            for r, medals in enumerate(entry.row_medals)
        ),
        columns=tuple(
            Line(grid.COLUMNS[c], squares & grid.box(0, c, far, c), medals)
            for c, medals in enumerate(entry.column_medals)
        ),
    )


def _edge(rows: Sequence[str], squares: int) -> int:
    """The squares on the outer boundary. Holes, and gaps that the planet encloses, make none."""
    bottom, right = len(rows) - 1, len(rows[0]) - 1
    frame = grid.box(0, 0, bottom, right) & ~grid.box(1, 1, bottom - 1, right - 1)
    gaps = grid.marked(rows, "#")
    return squares & (frame | grid.neighbours(grid.area_of(gaps & frame, gaps)))

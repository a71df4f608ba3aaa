"""A planet's printed board, and editing its squares and medals by pointing."""

import functools
import itertools
import math
from collections.abc import Hashable, Sequence

from pbgames import Error
from pbgames.core.data.records import converted
from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.pack import PlanetEntry
from pbgames.planet_unknown.components.planet import Planet, PlanetBoard
from pbgames.planet_unknown.components.planet_boards import HOLE, SQUARES, read_board, squeezed
from pbgames.planet_unknown.components.planet_rules import RULE_BY_LETTER, Chasm
from pbwidgets.boards.artists import Artist, Piece
from pbwidgets.boards.base import Field
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.planet_unknown.frame import Frame, frame_for
from pbwidgets.boards.planet_unknown.planet import draw_planet
from pbwidgets.boards.planet_unknown.workshop.legend import draw_legend, rules_of
from pbwidgets.boards.planet_unknown.workshop.shapes import SQUARE_WIDTH
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

_GRID = Box(115, 20, 484, 484)
_BESIDE, _BELOW = Box(625, 40, 220, 450), Box(127, 514, 460, 170)
_OFF, _LAND, _LIFEPOD, _CURRENT, _BOTH = "#", ".", "o", "+", "@"
_PLAIN = {"Land": _LAND, "Ice": "~", "Lifepod": _LIFEPOD, "Hole": HOLE, "No square": _OFF}
_SPECIAL = {"Ring": "=", "Core": "x", "City": "G", "Toxic": "!", "Current": _CURRENT}
_NAMES = {letter: name.lower() for name, letter in (_PLAIN | _SPECIAL).items()}
_NAMES[_BOTH] = "current with a lifepod"
_IN_EITHER_CASE = {letter.lower(): letter for letter in _NAMES}
_MEDALS, _SIZE, _CHASM = "Medals", "Size", "Chasm"
_WORTHS = tuple((str(medals), medals) for medals in (*range(1, 10), 0))
_CHANGES = (("Add one after it", "after"), ("Add one before it", "before"), ("Remove it", "remove"))


class PlanetSheet:
    def __init__(self, artist: Artist, key: str) -> None:
        self._artist, self._key = artist, key
        self._entry = _squared(artist.pack["planets"][key])

    @functools.cached_property
    def _board(self) -> PlanetBoard:
        return read_board(self._key, converted(self._entry, PlanetEntry))

    @property
    def _frame(self) -> Frame:
        return frame_for(self._board, _GRID)

    def draw(self, scene: Scene, legend: Box = _BESIDE) -> Box:
        board = self._board
        draw_planet(scene, self._frame, Planet(board, lifepods=board.lifepods))
        for chasm in (each for each in board.abilities if isinstance(each, Chasm)):
            for one, other in chasm.crossings:  # On a real table, nothing else says where they are.
                x, y = self._frame.centre(((one[0] + other[0]) / 2, (one[1] + other[1]) / 2))
                angle, size = math.atan2(other[0] - one[0], other[1] - one[1]), self._frame.size
                scene["pieces"].stamp("box", x, y, size * 0.7, p.TEXT, p.INK, height=7, angle=angle)
        rules = rules_of(self._artist.game, "planets", self._key, board.abilities)
        draw_legend(scene["pieces"], legend, self._entry, rules)
        return _GRID

    def pieces(self) -> Sequence[Piece]:
        self.draw(scene := Scene(self._artist.layers), _BELOW)
        bottom = max(label.y for label in scene["pieces"].labels) + 20
        view = _GRID._replace(height=bottom - _GRID.top).inset(-3)
        seats = sum(board.id == self._key for board in self._artist.game.planets)
        width = view.width / self._frame.size * SQUARE_WIDTH
        return [Piece(scene, view, width, max(seats, 1), is_board=True)]

    def draw_to_edit(self, scene: Scene) -> None:
        self.draw(scene)
        frame, on_lines = self._frame, self._artist.tool in (_MEDALS, _SIZE)
        first = frame.box((0, 0))
        scene.preview("square").box(first, p.fade(p.LIT, 0.3), p.LIT, stroke=2, radius=3)
        for row, column in itertools.product(range(frame.rows), range(frame.columns)):
            square, letter = Square(row, column), self._entry["rows"][row][column]
            box, title = frame.box(square), f"{square}: {_NAMES[letter]}"
            if letter == _OFF:
                scene["tiles"].box(box.inset(2), None, p.fade(p.MUTED, 0.3), radius=3)
            if not on_lines:
                shift = box.left - first.left, box.top - first.top
                target = Target("square", square)
                scene.spot(box, target, title=title, caption=title, preview="square", shift=shift)
        for index, (line, medal, _) in enumerate(frame.line_ends if on_lines else ()):
            if index < frame.rows:
                kind, box = "row", frame.box((index, 0))
                box = box._replace(width=medal.right + 2 - box.left)
            else:
                kind, box = "column", frame.box((0, index - frame.rows))
                box = box._replace(height=medal.bottom + 2 - box.top)
            # Rows and columns cross, so each answers only at its medal.
            title = f"{kind.title()} {line.label}: {count(line.medals, 'medal')}"
            scene.preview(str(line)).box(box, p.fade(p.LIT, 0.2), p.LIT, stroke=2)
            scene["lights"].box(medal.inset(-2), None, p.LIT, stroke=1.5, radius=13)
            target = Target(kind, line.label)
            scene.spot(
                medal.inset(-2), target, title=title, caption=title, preview=str(line), lit=True
            )

    def tools(self) -> Sequence[Tool]:
        again = "Click a square. A second click makes it land."
        tools = [
            Tool(name, again if letter != _LAND else "Click a square.", self._paint)
            for name, letter in _PLAIN.items()
        ]
        special = Field("special", "Square", tuple(_SPECIAL.items()))
        medals, change = Field("medals", "Worth", _WORTHS), Field("line", "Change", _CHANGES)
        tools += [
            Tool("Special", f"{again} The planet gains its rule.", self._paint, (special,)),
            Tool(_MEDALS, "Click the medal of a row or a column.", self._award, (medals,)),
            Tool(_SIZE, "Click the medal of a row or a column.", self._resize, (change,)),
        ]
        if _chasm(self._entry):
            tools.append(
                Tool(_CHASM, "In any row, click the first square east of the chasm.", self._split)
            )
        return tools

    def _opened(self, data: Data) -> Data:
        entry: Data = _squared(data["planets"][self._key])
        data["planets"][self._key] = entry
        return entry

    def _paint(self, data: Data, target: Hashable) -> None:
        row, column = clicked(target, "a square", "square").which
        entry, artist = self._opened(data), self._artist
        letters, before = list(entry["rows"][row]), _rules_needed(entry)
        brush = _PLAIN.get(artist.tool) or artist.picked["special"]
        letters[column] = _painted(letters[column], brush)
        entry["rows"][row] = "".join(letters)
        _settle(entry, before)

    def _award(self, data: Data, target: Hashable) -> None:
        kind, index = _line(target)
        self._opened(data)[f"{kind}_medals"][index] = self._artist.picked["medals"]

    def _resize(self, data: Data, target: Hashable) -> None:
        (kind, index), entry = _line(target), self._opened(data)
        change, before = self._artist.picked["line"], _rules_needed(entry)
        medals = entry[f"{kind}_medals"]
        lines = entry["rows"] if kind == "row" else _transposed(entry["rows"])
        if change == "remove":
            del lines[index], medals[index]
        elif len(lines) == grid.SIZE:
            raise Error(f"A planet is at most {grid.SIZE} squares each way.")
        else:
            bare = "".join(_OFF if letter == _OFF else _LAND for letter in lines[index])
            lines.insert(index + (change == "after"), bare)
            medals.insert(index, medals[index])
        entry["rows"] = lines if kind == "row" else _transposed(lines)
        _settle(entry, before)

    def _split(self, data: Data, target: Hashable) -> None:
        (row, column), entry = clicked(target, "a square", "square").which, self._opened(data)
        east = _chasm(entry).setdefault("east", [])
        east += [column] * (len(entry["rows"]) - len(east))
        east[row] = column


def _squared(entry: Data) -> Data:
    """A copy whose rows and medals make a rectangle, whatever has been typed in the form."""
    rows = [squeezed(row).lower()[: grid.SIZE] for row in entry["rows"][: grid.SIZE]]
    width = max(map(len, rows), default=0)
    return {
        **entry,
        "rows": ["".join(_IN_EITHER_CASE.get(x, _OFF) for x in r.ljust(width)) for r in rows],
        "row_medals": [*entry["row_medals"], *[0] * len(rows)][: len(rows)],
        "column_medals": [*entry["column_medals"], *[0] * width][:width],
    }


def _painted(was: str, brush: str) -> str:
    """A lifepod and a current can share a square, so each comes and goes alone."""
    pair = {_LIFEPOD, _CURRENT}
    if {was, brush} == pair:
        return _BOTH
    if was == _BOTH and brush in pair:
        return (pair - {brush}).pop()
    return _LAND if was == brush else brush


def _rules_needed(entry: Data) -> set[str]:
    return {RULE_BY_LETTER[x]().tag for x in "".join(entry["rows"]) if x in RULE_BY_LETTER}


def _settle(entry: Data, needed_before: set[str]) -> None:
    """A rule comes with its first special square, and goes with its last."""
    if not grid.marked(entry["rows"], SQUARES):
        raise Error("A planet needs at least one square.")
    needed = _rules_needed(entry)
    kept = [a for a in entry.get("abilities", ()) if a["ability"] not in needed_before - needed]
    lacking = needed - needed_before - {ability["ability"] for ability in kept}
    entry["abilities"] = [*kept, *({"ability": tag} for tag in sorted(lacking))]


def _chasm(entry: Data) -> Data:
    return next((each for each in entry.get("abilities", ()) if each["ability"] == "chasm"), {})


def _line(target: Hashable) -> tuple[str, int]:
    kind, label, *_ = clicked(target, "the medal of a row or a column", "row", "column")
    return kind, int(label) - 1 if kind == "row" else grid.COLUMNS.index(label)


def _transposed(lines: Sequence[str]) -> list[str]:
    return ["".join(letters) for letters in zip(*lines, strict=True)]

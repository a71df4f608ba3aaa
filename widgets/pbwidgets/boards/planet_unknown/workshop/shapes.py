"""A shape, the tiles that it makes, and editing its squares, icons and meteor by pointing."""

import itertools
import math
from collections.abc import Hashable, Iterator, Sequence

from pbgames import Error
from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet_boards import squeezed
from pbgames.planet_unknown.components.terrain import BY_LETTER
from pbgames.planet_unknown.components.tiles import LONGEST_TILE, Cell
from pbgames.planet_unknown.options import plain_id
from pbwidgets.boards.artists import Artist, Piece
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene

SQUARE_WIDTH = 14  # Millimetres: ours, so that a planet of 12 by 12 fits on one page.
_ALONE, _BESIDE = Box(220, 30, 520, 470), Box(490, 70, 440, 420)
_GRID = Box(36, 70, 420, 420)
_PRINTED = 40  # The side of a square in a piece's own scene.
_BRUSHES = {"First terrain": "x", "Second terrain": "y"}
_NAMES = {"x": "first terrain", "y": "second terrain", "X": "first icon", "Y": "second icon"}

Letters = dict[Square, str]


class ShapeSheet:
    """On the grid, the artist holds where the shape's corner lies, so that no edit shifts it."""

    def __init__(self, artist: Artist, key: str) -> None:
        self._artist, self._key = artist, key
        entry = artist.pack["shapes"][key]
        rows = squeezed(entry["rows"]).split("/")[:LONGEST_TILE]
        self._letters = {
            Square(row, column): letter
            for row, line in enumerate(rows)
            for column, letter in enumerate(line[:LONGEST_TILE])
            if letter in _NAMES
        }
        self._meteor = Square(*entry["meteor"])
        pairs = (squeezed(pair).casefold() for pair in artist.pack["tiles"]["pairs"])
        self._pairs = [pair for pair in pairs if len(pair) == 2 and {*pair} <= BY_LETTER.keys()]

    @property
    def size(self) -> str:
        """Large or small, by its ring of the station. It is blank for a shape that is left out."""
        station = self._artist.pack["station"]
        for size, ring in (("large", "outer"), ("small", "inner")):
            if plain_id(self._key) in map(plain_id, station[ring]):
                return size
        return ""

    def tiles(self) -> Iterator[list[Cell]]:
        letters, meteor = _moved(self._letters, self._meteor, Square(0, 0))
        for pair in self._pairs:
            yield _cells(letters, pair, None)
            yield _cells(letters, pair, meteor)

    def draw(self, scene: Scene, box: Box = _ALONE) -> Box:
        tiles, (rows, columns) = list(self.tiles()), _extent(self._letters)

        def side(across: int) -> float:
            down = math.ceil(len(tiles) / across) or 1
            return min(box.width / across / (columns + 1), box.height / down / (rows + 1))

        across = max((2, 4, 6, 8, 12), key=side)  # Even, so that a tile is beside its twin.
        size = int(min(side(across), 56))
        places = box.split(across, math.ceil(len(tiles) / across) or 1)
        for cells, place in zip(tiles, places, strict=False):
            left, top = place.x - columns * size / 2, place.y - rows * size / 2
            _draw_tile(scene["tiles"], cells, left, top, size)
        return box

    def pieces(self) -> Sequence[Piece]:
        rows, columns = _extent(self._letters)
        view, pieces = Box(0, 0, columns * _PRINTED, rows * _PRINTED), []
        for cells in self.tiles() if self.size else ():
            scene = Scene(self._artist.layers)
            _draw_tile(scene["tiles"], cells, 0, 0, _PRINTED)
            pieces.append(Piece(scene, view, columns * SQUARE_WIDTH))
        return pieces

    def draw_to_edit(self, scene: Scene) -> None:
        self.draw(scene, _BESIDE)
        (letters, meteor), layer = self._on_grid(), scene["tiles"]
        pair, boxes = next(iter(self._pairs), "ce"), _GRID.split(LONGEST_TILE, LONGEST_TILE)
        first, second = (BY_LETTER[letter] for letter in pair)
        made = f"It makes {count(2 * len(self._pairs), f'{self.size} tile')}"
        note = made if self.size else "To play with it, give it a slot of the station"
        layer.text(f"With {first} first and {second} second", _GRID.x, 44, p.LARGE, p.MUTED)
        layer.text(note, _BESIDE.x, 44, p.LARGE, p.MUTED)
        _draw_tile(layer, _cells(letters, pair, meteor), _GRID.left, _GRID.top, boxes[0].width)
        scene.preview("square").box(boxes[0], p.fade(p.LIT, 0.25), p.LIT, stroke=2)
        for at, box in zip(itertools.product(range(LONGEST_TILE), repeat=2), boxes, strict=True):
            square = Square(*at)
            scene["ground"].box(box.inset(2), p.PANEL, p.LINE)
            title = f"{square}: {_NAMES.get(letters.get(square, ''), 'empty')}"
            title += ", with the meteor" * (square == meteor)
            shift, target = (box.left - _GRID.left, box.top - _GRID.top), Target("square", square)
            scene.spot(box, target, title=title, caption=title, preview="square", shift=shift)

    def tools(self) -> Sequence[Tool]:
        return [
            *(Tool(name, "Click a square, to give it this.", self._paint) for name in _BRUSHES),
            Tool("Icon", "Click the square that has its terrain's icon.", self._move_icon),
            Tool("Meteor", "Click the square that has the meteor.", self._move_meteor),
            Tool("Erase", "Click a square, to take it off the tile.", self._erase),
        ]

    def _on_grid(self) -> tuple[Letters, Square]:
        spare = [LONGEST_TILE - length for length in _extent(self._letters)]
        corner = self._artist.held or [room // 2 for room in spare]
        return _moved(self._letters, self._meteor, Square(*map(min, corner, spare)))

    def _paint(self, data: Data, target: Hashable) -> None:
        (letters, meteor), brush = self._on_grid(), _BRUSHES[self._artist.tool]
        square = clicked(target, "a square", "square").which
        if letters.get(square, "").lower() != brush:
            self._store(data, {**letters, square: brush}, meteor)

    def _move_icon(self, data: Data, target: Hashable) -> None:
        (letters, meteor), square = self._on_grid(), self._own_square(target)
        icon = letters[square].upper()
        letters = {
            at: letter.lower() if letter == icon else letter for at, letter in letters.items()
        }
        self._store(data, {**letters, square: icon}, meteor)

    def _move_meteor(self, data: Data, target: Hashable) -> None:
        self._store(data, self._on_grid()[0], self._own_square(target))

    def _erase(self, data: Data, target: Hashable) -> None:
        letters, meteor = self._on_grid()
        del letters[self._own_square(target)]
        if not letters:
            raise Error("A tile cannot lose its last square.")
        self._store(data, letters, meteor)

    def _own_square(self, target: Hashable) -> Square:
        square: Square = clicked(target, "a square", "square").which
        if square not in self._on_grid()[0]:
            raise Error("Click one of the tile's squares.")
        return square

    def _store(self, data: Data, letters: Letters, meteor: Square) -> None:
        """An icon or a meteor that has lost its square goes to another."""
        for terrain in _BRUSHES.values():
            own = [square for square, letter in letters.items() if letter.lower() == terrain]
            if own and terrain.upper() not in letters.values():
                letters[own[0]] = terrain.upper()
        self._artist.held = _corner(letters)
        letters, meteor = _moved(
            letters, meteor if meteor in letters else min(letters), Square(0, 0)
        )
        rows, columns = map(range, _extent(letters))
        lines = ("".join(letters.get(Square(r, c), ".") for c in columns) for r in rows)
        data["shapes"][self._key].update(rows="/".join(lines), meteor=list(meteor))


def _corner(letters: Letters) -> Square:
    top = min((square.row for square in letters), default=0)
    return Square(top, min((square.column for square in letters), default=0))


def _extent(letters: Letters) -> tuple[int, int]:
    """Rows and columns."""
    top, left = _corner(letters)
    bottom = max((square.row for square in letters), default=0)
    return bottom - top + 1, max((square.column for square in letters), default=0) - left + 1


def _moved(letters: Letters, meteor: Square, corner: Square) -> tuple[Letters, Square]:
    top, left = _corner(letters)

    def moved(square: Square) -> Square:
        return Square(square.row - top + corner.row, square.column - left + corner.column)

    return {moved(square): letter for square, letter in letters.items()}, moved(meteor)


def _cells(letters: Letters, pair: str, meteor: Square | None) -> list[Cell]:
    terrains = {"x": BY_LETTER[pair[0]], "y": BY_LETTER[pair[1]]}
    return [
        Cell(*square, terrains[letter.lower()], letter.isupper(), square == meteor)
        for square, letter in letters.items()
    ]


def _draw_tile(layer: Layer, cells: Sequence[Cell], left: float, top: float, size: float) -> None:
    art.cells_from(layer, cells, left, top, size)
    art.outline(layer, grid.mask_of(cell[:2] for cell in cells), left, top, size, p.INK, size / 16)

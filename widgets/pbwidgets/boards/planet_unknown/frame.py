"""Where a planet's squares, and the names and medals of its lines, lie on the stage."""

import functools

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.planet import Line, PlanetBoard
from pbwidgets.drawing.scene import Box
from pbwidgets.drawing.shapes import Point

_NAMES, _MEDALS = 21, 28  # The margins: above and to the left, below and to the right.
_LABELLED_FROM = 19  # Smaller squares leave no room for names and medals.
_LARGEST = 52


class Frame:
    """A printed planet fitted into a box."""

    def __init__(self, board: PlanetBoard, box: Box) -> None:
        self.board, self.squares = board, grid.squares_of(board.squares)
        self.rows, self.columns = len(board.rows), len(board.columns)
        margins = _NAMES + _MEDALS
        size = min((box.width - margins) / self.columns, (box.height - margins) / self.rows)
        self.labelled = size >= _LABELLED_FROM
        if not self.labelled:
            size = min(box.width / (self.columns + 0.6), box.height / (self.rows + 0.6))
        self.size = size = min(size, _LARGEST) * 4 // 1 / 4  # Round numbers are shorter to send.
        shift = (_MEDALS - _NAMES) / 2 if self.labelled else 0
        self.left = round(box.x - shift - self.columns * size / 2)
        self.top = round(box.y - shift - self.rows * size / 2)

    def centre(self, square: tuple[float, float]) -> Point:
        return self.left + (square[1] + 0.5) * self.size, self.top + (square[0] + 0.5) * self.size

    def box(self, square: tuple[float, float]) -> Box:
        x, y = self.centre(square)
        return Box(x - self.size / 2, y - self.size / 2, self.size, self.size)

    @functools.cached_property
    def line_ends(self) -> list[tuple[Line, Box, Point]]:
        """Each line, the box of its medal, and the place of its name."""
        right, bottom = self.left + self.columns * self.size, self.top + self.rows * self.size
        side = min(self.size - 1, 22)
        ends: list[tuple[Line, Box, Point]] = []
        for row, line in enumerate(self.board.rows):
            y = self.centre((row, 0))[1]
            ends.append((line, Box(right + 6, y - side / 2, side, side), (self.left - 14, y)))
        for column, line in enumerate(self.board.columns):
            x = self.centre((0, column))[0]
            ends.append((line, Box(x - side / 2, bottom + 6, side, side), (x, self.top - 14)))
        return ends


frame_for = functools.lru_cache(64)(Frame)

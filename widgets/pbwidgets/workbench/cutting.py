"""Laying pieces out on pages at true size, with cut marks. Every length is in millimetres."""

import itertools
import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from pbwidgets.boards.artists import Piece
from pbwidgets.drawing import palette
from pbwidgets.drawing.scene import Box
from pbwidgets.drawing.shapes import Outline
from pbwidgets.drawing.svg import elements, still_layers

SIZES = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
_MARGIN = 9  # Cut marks stand in it. Most printers reach to within 5.
_FOOT = 7
_MARK, _CLEAR = 3, 0.8  # A cut mark's length, and its distance from the pieces.
_RULER = 50


class Cut(NamedTuple):
    """One thing to cut out: a piece, or one sheet of a board that is larger than a page."""

    drawing: str  # Its id.
    view: Box
    width: float
    height: float
    label: str = ""


class Placed(NamedTuple):
    cut: Cut
    box: Box
    is_turned: bool


class Sheets:
    def __init__(self, size: str, shapes: Mapping[str, Outline]) -> None:
        self.width, self.height = SIZES[size]
        self._room = Box(
            _MARGIN, _MARGIN, self.width - 2 * _MARGIN, self.height - 2 * _MARGIN - _FOOT
        )
        self._shapes = shapes
        self._drawings: dict[str, str] = {}
        self._cuts: list[Cut] = []

    def add(self, piece: Piece, title: str) -> None:
        view, layers = piece.view, still_layers(piece.scene)
        body = "".join(part for layer in layers for part in elements(layer, self._shapes))
        if piece.is_board:
            body = f'<rect {_at(view)} fill="{palette.SPACE}"/>{body}'
        name = f"pb-{zlib.crc32(body.encode()):x}-{len(body)}"
        self._drawings[name] = body
        whole = Cut(name, view, piece.width, piece.width * view.height / view.width)
        self._cuts += list(self._split(whole, title)) * piece.copies

    def _split(self, whole: Cut, title: str) -> Iterator[Cut]:
        """Into as few sheets as will do, whichever way up they lie."""
        sides = self._room.width, self._room.height
        ways = [
            (math.ceil(whole.width / a), math.ceil(whole.height / b))
            for a, b in (sides, sides[::-1])
        ]
        columns, rows = min(ways, key=math.prod)
        for index, view in enumerate(whole.view.split(columns, rows)):
            row, column = divmod(index, columns)
            where = f"{title}: row {row + 1} of {rows}, part {column + 1} of {columns}"
            size = whole.width / columns, whole.height / rows
            yield Cut(whole.drawing, view, *size, where if columns * rows > 1 else "")

    def layout(self) -> list[list[list[Placed]]]:
        """For each page its blocks. A block's pieces are of one size, and share their cuts."""
        room, by_size = self._room, dict[tuple[float, float, bool], list[Cut]]()
        for cut in self._cuts:
            by_size.setdefault(
                (round(cut.width, 1), round(cut.height, 1), bool(cut.label)), []
            ).append(cut)
        pages: list[list[list[Placed]]] = []
        top = math.inf
        for cuts in by_size.values():
            sides = cuts[0].width, cuts[0].height
            width, height = max(sides, sides[::-1], key=self._on_a_page)
            columns = int(room.width / width + 1e-9)
            while cuts:
                if top + height > room.bottom + 1e-9:
                    pages.append([])
                    top = room.top
                rows = min(int((room.bottom - top) / height + 1e-9), math.ceil(len(cuts) / columns))
                left = room.x - columns * width / 2
                boxes = Box(left, top, columns * width, rows * height).split(columns, rows)
                turned = itertools.repeat((width, height) != sides)
                pages[-1].append(list(map(Placed, cuts, boxes, turned)))
                cuts, top = cuts[len(boxes) :], top + rows * height + _MARGIN
        return pages

    def _on_a_page(self, sides: tuple[float, float]) -> int:
        return int(self._room.width / sides[0] + 1e-9) * int(self._room.height / sides[1] + 1e-9)

    def html(self, pages: Sequence[list[list[Placed]]], total: int, foot: str) -> str:
        used = {each.cut.drawing for page in pages for block in page for each in block}
        drawings = "".join(f'<g id="{name}">{self._drawings[name]}</g>' for name in sorted(used))
        style = escape(f"font-family: {palette.FONT}; stroke-linejoin: round")
        parts = [
            f'<svg width="0" height="0" style="position: absolute"><defs>{drawings}</defs></svg>'
        ]
        for number, page in enumerate(pages, 1):
            labels = "; ".join(each.cut.label for block in page for each in block if each.cut.label)
            body = "".join(map(_block, page)) + self._foot(
                f"{foot} Page {number} of {total}.", labels
            )
            size = f'width="{self.width}mm" height="{self.height}mm"'
            parts.append(
                f'<svg class="pb-page" {size} viewBox="0 0 {self.width} {self.height}" role="img" '
                f'aria-label="Page {number}" style="{style}">{body}</svg>'
            )
        return "".join(parts)

    def _foot(self, text: str, labels: str) -> str:
        y, right = self.height - _MARGIN, self._room.right
        ruler = f"M{right - _RULER} {y - 1.5}v1.5h{_RULER}v-1.5"
        return (
            f'<g font-size="2.3" fill="#444"><text x="{_MARGIN}" y="{y}">{escape(text)}</text>'
            f'<text x="{_MARGIN}" y="{y + 3}" font-weight="bold">{escape(labels)}</text>'
            f'<text x="{right - _RULER / 2}" y="{y - 0.8}" text-anchor="middle">'
            f"Print at 100%: this is {_RULER} mm</text></g>"
            f'<path class="pb-ruler" d="{ruler}" fill="none" stroke="#000" stroke-width="0.2"/>'
        )


def _block(block: Sequence[Placed]) -> str:
    boxes = [each.box for each in block]
    xs = sorted({round(x, 2) for box in boxes for x in (box.left, box.right)})
    ys = sorted({round(y, 2) for box in boxes for y in (box.top, box.bottom)})
    marks = [f"M{x} {ys[0] - _CLEAR:.2f}v{-_MARK}M{x} {ys[-1] + _CLEAR:.2f}v{_MARK}" for x in xs]
    marks += [f"M{xs[0] - _CLEAR:.2f} {y}h{-_MARK}M{xs[-1] + _CLEAR:.2f} {y}h{_MARK}" for y in ys]
    path = f'<path class="pb-marks" d="{"".join(marks)}" stroke="#000" stroke-width="0.2"/>'
    return "".join(map(_piece, block)) + path


def _piece(placed: Placed) -> str:
    cut, box = placed.cut, placed.box
    upright = Box(box.x - cut.width / 2, box.y - cut.height / 2, cut.width, cut.height)
    view = " ".join(f"{side:.2f}" for side in cut.view)
    return (
        f'<g transform="rotate({90 * placed.is_turned} {box.x:.2f} {box.y:.2f})">'
        f'<svg class="pb-piece" {_at(upright)} viewBox="{view}">'
        f'<use href="#{cut.drawing}"/></svg></g>'
    )


def _at(box: Box) -> str:
    return f'x="{box.left:.2f}" y="{box.top:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'

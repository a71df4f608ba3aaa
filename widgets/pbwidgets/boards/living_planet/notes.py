"""An explanation beside the map, so that it hides nothing that the player is pointing at."""

from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer

LEFT, BOTTOM, WIDTH = 6, 510, 200
_LINE = 14


def draw(layer: Layer, text: str) -> None:
    lines = [line for part in text.splitlines() for line in wrap(part, WIDTH - 14, p.SMALL)]
    height = len(lines) * _LINE + 12
    box = Box(LEFT, BOTTOM - height, WIDTH, height)
    layer.box(box, p.PAPER)
    for row, line in enumerate(lines):
        layer.text(line, box.left + 8, box.top + 13 + row * _LINE, p.SMALL, p.INK, align="left")

"""An explanation beside the map, so that it hides nothing that the player is pointing at."""

import math

from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer

LEFT, BOTTOM, WIDTH = 6, 510, 200
KEY_ROW = 16  # A note covers whole rows of the key that lies under it.
_LINE = 14


def draw(layer: Layer, text: str) -> None:
    lines = [line for part in text.splitlines() for line in wrap(part, WIDTH - 14, p.SMALL)]
    height = math.ceil((len(lines) * _LINE + 8) / KEY_ROW) * KEY_ROW + 4
    box = Box(LEFT, BOTTOM - height, WIDTH, height)
    layer.box(box, p.PAPER)
    top = box.y - (len(lines) - 1) * _LINE / 2
    for row, line in enumerate(lines):
        layer.text(line, box.left + 8, top + row * _LINE, p.SMALL, p.INK, align="left")

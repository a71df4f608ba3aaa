"""An explanation beside the map, so that it hides nothing that the player is pointing at."""

import functools
from collections.abc import Mapping

from pbwidgets.boards.living_planet.layout import FORECAST, LEFT
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Scene

_LINE = 13.5


def draw(scene: Scene, texts: Mapping[str, str], floor: float) -> None:
    """A preview for each text."""
    scene.previews.update({name: _note(text, floor) for name, text in texts.items()})


@functools.lru_cache(256)
def _note(text: str, floor: float) -> Layer:
    """It lies over the forecast, down to `floor`. A long one covers the Leader board too."""
    lines = [line for part in text.splitlines() for line in wrap(part, LEFT.width - 12, p.SMALL)]
    height, layer = len(lines) * _LINE + 10, Layer()
    top = FORECAST.top if FORECAST.top + height <= floor else LEFT.top
    ground = Box(LEFT.left, top, LEFT.width, max(height, floor - top))
    layer.box(ground, p.PANEL)
    layer.box(ground._replace(height=height), p.PAPER)
    for row, line in enumerate(lines):
        layer.text(line, LEFT.left + 7, top + 5 + (row + 0.5) * _LINE, p.SMALL, p.INK, align="left")
    return layer

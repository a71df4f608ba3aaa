"""The night sky behind every board."""

from random import Random

from pbwidgets.drawing import palette
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import HEIGHT, WIDTH, Layer


@remembered(1)
def draw_stars(layer: Layer) -> None:
    rng = Random(1)
    for _ in range(110):
        x, y, size = rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT - 30), rng.uniform(0.8, 2.2)
        layer.stamp(
            "box", x, y, size, palette.fade(palette.TEXT, rng.uniform(0.08, 0.3)), angle=0.8
        )
